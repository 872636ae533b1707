/* A board with no C library: start-up and memory. The compiler expects the two memory
 * functions to exist. Jostle's archive has private ones, so these don't count in its figures. */
#include "bare.h"

#include <stddef.h>

#include "board.h"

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

void start(void) {
  memcpy(data_start, data_in_flash, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  start_clock();
  leave(main());
}

void fault(void) {
  board_print("the processor faulted\n");
  leave(1);
}

static uint64_t pool[24 << 10];
static size_t pool_used;

void *board_take(uint32_t bytes) {
  void *piece = pool + pool_used;
  pool_used += (bytes + 7) / 8;
  if (pool_used > sizeof pool / sizeof *pool) fault();
  return piece;
}

void board_release(void) { pool_used = 0; }
