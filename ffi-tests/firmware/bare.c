/* A board with no C library: start-up, output and calibration. The compiler expects the two memory
 * functions to exist. Jostle's archive has private ones, so these don't count in its figures. */
#include "bare.h"

#include <stddef.h>

#include "board.h"
#include "stack.h"

enum { WRITE_TEXT = 0x04, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

extern uint8_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);

void *memcpy(void *to, const void *from, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
  return to;
}

void *memset(void *to, int byte, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)to)[i] = (uint8_t)byte;
  return to;
}

static void leave(uintptr_t reason) {
  for (;;) semihost(EXIT, (const void *)reason);
}

void start(void) {
  memcpy(data_start, data_in_flash, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  start_clock();
  int failed = main();
#ifdef PROFILE
  report_samples();
#endif
  leave(failed ? FAILED : FINISHED);
}

void fault(void) {
  board_print("the processor faulted\n");
  leave(FAILED);
}

void board_print(const char *text) { semihost(WRITE_TEXT, text); }

static uint64_t pool[32 << 10];
static size_t pool_used;

void *board_take(uint32_t bytes) {
  void *piece = pool + pool_used;
  pool_used += (bytes + 7) / 8;
  if (pool_used > sizeof pool / sizeof *pool) fault();
  return piece;
}

void board_release(void) { pool_used = 0; }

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
