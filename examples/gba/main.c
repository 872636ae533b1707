/* A frame every third picture of the display: read the keys, play, draw and flip. */
#include "hardware.h"
#include "screen.h"
#include "view.h"

#define TIMER_COUNT HALF_REGISTER(0x04000100)
#define TIMER_CONTROL HALF_REGISTER(0x04000102)

enum { EVERY_64_CYCLES = 1 << 7 | 1, TICKS_A_PICTURE = 280896 / 64 };

/* Waits for the end of the third picture since the last frame, or of the next one if it is too late for that. */
static void await_frame(void) {
  while (TIMER_COUNT < 5 * TICKS_A_PICTURE / 2) {
  }
  while (SCAN_LINE != HEIGHT) {
  }
  TIMER_CONTROL = 0;
  TIMER_CONTROL = EVERY_64_CYCLES;
}

/* Says where the hero is, for whoever plays from a script. */
static void log_place(jostle_vec3 place) {
  const jostle_real parts[] = {place.x, place.y, place.z};
  char line[] = "at 00000000 00000000 00000000\n";
  for (int part = 0; part < 3; part++) {
    for (int i = 0; i < 8; i++) line[10 + 9 * part - i] = "0123456789abcdef"[(uint32_t)parts[part] >> 4 * i & 15];
  }
  log_text(line);
}

int main(void) {
  static game game;
  open_screen();
  set_colours();
  begin_game(&game);
  TIMER_CONTROL = EVERY_64_CYCLES;
  for (;;) {
    await_frame();
    flip();
    log_place(game.hero);
    const uint32_t keys = ~KEYS_UP;
    if (keys & KEY_START) begin_game(&game);
    if (!is_over(&game)) play(&game, keys);
    draw(&game);
  }
}
