/* A board with an operating system and a C library. */
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

void board_print(const char *text) { fputs(text, stdout); }

uint32_t board_clock(void) { return 0; }

uint32_t board_ticks_since(uint32_t reading) { return reading; }

uint64_t board_instructions(uint64_t ticks) { return ticks; }

static void *blocks[64];
static size_t block_count;

void *board_take(uint32_t bytes) {
  if (block_count == sizeof blocks / sizeof *blocks) abort();
  return blocks[block_count++] = malloc(bytes);
}

void board_release(void) {
  while (block_count > 0) free(blocks[--block_count]);
}

#ifdef FLUSH_TO_ZERO
/* As many game engines do: numbers too small to be normal are read and written as zero. */
__attribute__((constructor)) static void flush_to_zero(void) {
#if defined(__x86_64__)
  const unsigned flush = 1u << 15, read_as_zero = 1u << 6;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | flush | read_as_zero);
#elif defined(__aarch64__)
  uint64_t control;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control | 1u << 24));
#endif
  volatile float least_normal = 0x1p-126f;
  volatile union {
    float number;
    uint32_t bits;
  } half = {least_normal / 2};
  if (half.bits != 0) {
    puts("could not set flush-to-zero on this processor");
    exit(1);
  }
}
#endif
