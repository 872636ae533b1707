/* Between bare.c and the file for its processor. */
#ifndef BARE_H
#define BARE_H

#include <stdint.h>

/* Sets up memory, runs `main` and leaves the emulator. */
void start(void);

/* Says that the processor faulted, and leaves the emulator. */
void fault(void);

/* Asks the emulator for something, through semihosting. */
void semihost(uint32_t operation, const void *argument);

void start_clock(void);

/* Runs a loop of two instructions that many times. */
void spin(uint32_t turns);

/* Writes where the profiler found the processor. */
void report_samples(void);

#endif
