/* Any Cortex-M. SysTick is its clock or, with PROFILE, samples the program counter. */
#include <stdbool.h>

#include "bare.h"
#include "board.h"
#include "semihosting.h"

#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)
#define SYSTICK_VALUE REGISTER(0xe000e018)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)

enum { ENABLE = 1, INTERRUPT = 2, PROCESSOR_CLOCK = 4, CLOCK_MASK = 0xffffff };

void reset(void) {
#ifdef __ARM_FP
  COPROCESSOR_ACCESS |= 0xfu << 20;
  __asm__ volatile("dsb; isb" : : : "memory");
#endif
  start();
}

void semihost(uint32_t operation, const void *argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void spin(uint32_t turns) {
  __asm__ volatile(".syntax unified; 1: subs %0, #1; bne 1b" : "+l"(turns) : : "cc");
}

#ifdef PROFILE

enum { TICKS_A_SAMPLE = 37, CODE_BYTES = 384 << 10 };

extern volatile bool is_stepping;
static uint32_t samples[CODE_BYTES / 2];

/* The seventh word of an exception's frame is where the processor was. */
__attribute__((used)) static void sample(const uint32_t *frame) {
  if (is_stepping && frame[6] < CODE_BYTES) samples[frame[6] / 2]++;
}

__attribute__((naked)) static void tick(void) { __asm__("mov r0, sp; ldr r1, =sample; bx r1"); }

void report_samples(void) {
  for (uint32_t i = 0; i < CODE_BYTES / 2; i++) {
    if (samples[i] == 0) continue;
    report("address", 2 * i);
    report("samples", samples[i]);
  }
}

void start_clock(void) {
  SYSTICK_RELOAD = TICKS_A_SAMPLE - 1;
  SYSTICK_CONTROL = ENABLE | INTERRUPT | PROCESSOR_CLOCK;
}

uint32_t board_clock(void) { return 0; }

#else

#define tick fault

void start_clock(void) {
  SYSTICK_RELOAD = CLOCK_MASK;
  SYSTICK_VALUE = 0;
  SYSTICK_CONTROL = ENABLE | PROCESSOR_CLOCK;
}

uint32_t board_clock(void) { return SYSTICK_VALUE; }

#endif

uint32_t board_ticks_since(uint32_t reading) { return (reading - board_clock()) & CLOCK_MASK; }

extern uint8_t stack_top[];

__attribute__((section(".vectors"), used)) static const struct {
  const void *stack;
  void (*handlers[15])(void);
} vectors = {stack_top, {reset, fault, fault, fault, fault, fault, [14] = tick}};
