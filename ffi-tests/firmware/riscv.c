/* A 32-bit RISC-V processor in machine mode. Its clock is the count of retired instructions. */
#include "bare.h"
#include "board.h"
#include "semihosting.h"

#define WITH_CSR(text) ".option push; .option arch, +zicsr; " text "; .option pop"

__attribute__((naked, section(".vectors"))) void reset(void) {
  __asm__("la sp, stack_top; la t0, 1f; " WITH_CSR("csrw mtvec, t0") "; j start;"
          ".balign 4; 1: j fault");
}

/* The emulator knows the request by these three instructions, uncompressed and on one page. */
void semihost(uint32_t operation, const void *argument) {
  register uint32_t a0 __asm__("a0") = operation;
  register const void *a1 __asm__("a1") = argument;
  __asm__ volatile(
      ".balign 16; .option push; .option norvc; slli x0, x0, 0x1f; ebreak; srai x0, x0, 7;"
      ".option pop"
      : "+r"(a0)
      : "r"(a1)
      : "memory");
}

void spin(uint32_t turns) { __asm__ volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(turns)); }

void start_clock(void) {}

uint32_t board_clock(void) {
  uint32_t count;
  __asm__ volatile(WITH_CSR("csrr %0, minstret") : "=r"(count));
  return count;
}

uint32_t board_ticks_since(uint32_t reading) { return board_clock() - reading; }
