/* The little of the Game Boy Advance that the game uses. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdint.h>

#define HALF_REGISTER(address) (*(volatile uint16_t *)(address))
#define WORD_REGISTER(address) (*(volatile uint32_t *)(address))

#define DISPLAY_CONTROL HALF_REGISTER(0x04000000)
#define SCAN_LINE HALF_REGISTER(0x04000006)
#define DMA_SOURCE WORD_REGISTER(0x040000d4)
#define DMA_TARGET WORD_REGISTER(0x040000d8)
#define DMA_CONTROL WORD_REGISTER(0x040000dc)
#define KEYS_UP HALF_REGISTER(0x04000130)
#define PALETTE ((volatile uint16_t *)0x05000000)

enum { KEY_A = 1, KEY_START = 1 << 3, KEY_RIGHT = 1 << 4, KEY_LEFT = 1 << 5, KEY_UP = 1 << 6, KEY_DOWN = 1 << 7 };
enum { WIDTH = 240, HEIGHT = 160 };

/* Adds to a line in mGBA's log, which a line feed sends. A console ignores these addresses. */
static inline void log_text(const char *text) {
  static int length;
  volatile char *const line = (char *)0x04fff600;
  HALF_REGISTER(0x04fff780) = 0xc0de;
  for (; *text; text++) {
    line[length++] = *text == '\n' ? 0 : *text;
    if (*text == '\n') HALF_REGISTER(0x04fff700) = 0x103, length = 0;
  }
}

#endif
