/* Between semihosting.c and the file for its processor. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdint.h>

/* Asks the emulator for something. */
void semihost(uint32_t operation, const void *argument);

/* Runs a loop of two instructions that many times. */
void spin(uint32_t turns);

/* Writes where the profiler found the processor. */
void report_samples(void);

#endif
