/* The PlayStation. Its log is in RAM after a mark, where emulators/libretro.c finds it. */
#include "../bare.h"
#include "../board.h"

#define COUNTER(n) REGISTER(0x1f801100 + 16 * (n))
#define COUNTER_MODE(n) REGISTER(0x1f801104 + 16 * (n))
#define GPU_CONTROL REGISTER(0x1f801814)

enum { CYCLES_A_LINE = 2153, CYCLES_A_TICK = 8, WRAP = CYCLES_A_TICK << 16 };

void board_print(const char *text) {
  static volatile char *end = (char *)0x80180000;
  if (end == (char *)0x80180000) {
    /* Backwards, so that the program itself doesn't hold the mark. */
    for (int i = 7; i >= 0; i--) *end++ = ":gol yM<"[i];
  }
  while (*text) *end++ = *text++;
  *end = 0;
}

/* Counter 1 counts the display's lines, once the GPU is reset, and counter 2 every eighth cycle. */
void start_clock(void) {
  GPU_CONTROL = 0;
  COUNTER_MODE(1) = 1 << 8;
  COUNTER_MODE(2) = 2 << 8;
}

uint32_t board_clock(void) { return COUNTER(1) << 16 | (COUNTER(2) & 0xffff); }

/* The lines say how often the finer counter has wrapped. */
uint32_t board_ticks_since(uint32_t reading) {
  const uint32_t now = board_clock(), fine = (uint16_t)(now - reading) * CYCLES_A_TICK;
  const uint32_t rough = (uint16_t)((now >> 16) - (reading >> 16)) * CYCLES_A_LINE;
  return fine + (rough + WRAP / 2 - fine) / WRAP * WRAP;
}
