/* A bare board in QEMU: output and leaving by semihosting, and the count of instructions. */
#include "semihosting.h"

#include "bare.h"
#include "board.h"
#include "stack.h"

enum { WRITE_TEXT = 0x04, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

void leave(int failed) {
#ifdef PROFILE
  report_samples();
#endif
  for (;;) semihost(EXIT, (const void *)(uintptr_t)(failed ? FAILED : FINISHED));
}

void board_print(const char *text) { semihost(WRITE_TEXT, text); }

/* Under `-icount`, the emulator's clock runs in proportion to the instructions. */
uint64_t board_instructions(uint64_t ticks) {
  const uint32_t turns = 2000000;
  uint32_t reading = board_clock();
  spin(turns);
  return ticks * 2 * turns / board_ticks_since(reading);
}

void report_depth(const char *name, uint32_t bytes, uint16_t *greatest) {
  if (bytes <= *greatest) return;
  *greatest = (uint16_t)bytes;
  report(name, bytes);
}
