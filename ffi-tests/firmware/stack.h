/* CALL(function, arguments...) calls the library. On a bare board it also paints the stack below
 * the caller, and reports how deep the call went whenever that is a new greatest for its line. */
#ifndef STACK_H
#define STACK_H

#include <stdint.h>

#if defined(BARE) && !defined(PROFILE)

#ifdef __riscv
#define READ_STACK_POINTER "mv %0, sp"
#else
#define READ_STACK_POINTER "mov %0, sp"
#endif

/* Far over the budget, so that a call that breaks it is still measured. */
#define PAINTED_WORDS 3072
#define PAINT 0xc5ac7e11u

void report_depth(const char *name, uint32_t bytes, uint16_t *greatest);

/* These two are inlined, since a frame of their own would lie in the paint. */
__attribute__((always_inline)) static inline volatile uint32_t *paint(void) {
  volatile uint32_t *top;
  __asm__ volatile(READ_STACK_POINTER : "=r"(top) : : "memory");
  for (volatile uint32_t *word = top - PAINTED_WORDS; word < top; word++) *word = PAINT;
  return top;
}

__attribute__((always_inline)) static inline uint32_t depth(volatile uint32_t *top) {
  volatile uint32_t *word = top - PAINTED_WORDS;
  while (word < top && *word == PAINT) word++;
  return (uint32_t)(top - word) * sizeof *word;
}

#define MEASURED(name, expression)                              \
  __extension__({                                               \
    static uint16_t greatest;                                   \
    volatile uint32_t *top = paint();                           \
    __auto_type result = (expression);                          \
    report_depth("stack " name, depth(top), &greatest);         \
    result;                                                     \
  })

#else
#define MEASURED(name, expression) (expression)
#endif

#define CALL(function, ...) MEASURED(#function, function(__VA_ARGS__))

#endif
