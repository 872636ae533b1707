/* The GBA in mGBA, which has registers for a log. The start-up and the linker script are the example game's. */
#include "../../../examples/gba/hardware.h"
#include "../bare.h"
#include "../board.h"

#define TIMER_COUNT(n) HALF_REGISTER(0x04000100 + 4 * (n))
#define TIMER_CONTROL(n) HALF_REGISTER(0x04000102 + 4 * (n))

enum { COUNT_OVERFLOWS = 1 << 2, RUN = 1 << 7 };

void board_print(const char *text) { log_text(text); }

void start_clock(void) {
  TIMER_CONTROL(3) = RUN | COUNT_OVERFLOWS;
  TIMER_CONTROL(2) = RUN;
}

uint32_t board_clock(void) {
  for (;;) {
    const uint32_t high = TIMER_COUNT(3), low = TIMER_COUNT(2);
    if (high == TIMER_COUNT(3)) return high << 16 | low;
  }
}

uint32_t board_ticks_since(uint32_t reading) { return board_clock() - reading; }
