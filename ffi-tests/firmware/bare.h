/* Between bare.c and the files for its machine. */
#ifndef BARE_H
#define BARE_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* Sets up memory, runs `main` and leaves. */
void start(void);

/* Says that the processor faulted, and leaves. */
void fault(void);

/* The machine gives these two. */
void start_clock(void);
void leave(int failed);

#endif
