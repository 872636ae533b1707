/* See screen.h. */
#include "screen.h"

#include "hardware.h"

enum { BITMAP_MODE = 4 | 1 << 10, SECOND_PAGE = 1 << 4, PAGE_BYTES = 0xa000, TALLEST = 512 };

#define FILL_HALVES 0x81000000u /* for the DMA: from a fixed source, and at once */

static volatile uint16_t *page;
/* The processor has no division. These are in Q16.16. */
static int32_t inverses[TALLEST];

void open_screen(void) {
  for (int i = 1; i < TALLEST; i++) inverses[i] = 65536 / i;
  DISPLAY_CONTROL = BITMAP_MODE;
  flip();
}

void flip(void) {
  DISPLAY_CONTROL ^= SECOND_PAGE;
  page = (uint16_t *)(0x06000000 + (DISPLAY_CONTROL & SECOND_PAGE ? 0 : PAGE_BYTES));
}

/* Video memory takes no single bytes, so an odd pixel at either end is merged with its neighbour. */
__attribute__((section(".iwram"), target("arm"))) void fill_trapezium(int top, int bottom, int left, int left_end,
                                                                      int right, int right_end, uint32_t colour) {
  if (bottom <= top || bottom - top >= TALLEST) return;
  const int32_t left_step = (left_end - left) * inverses[bottom - top];
  const int32_t right_step = (right_end - right) * inverses[bottom - top];
  const int first = top < 0 ? 0 : top, last = bottom > HEIGHT ? HEIGHT : bottom;
  int32_t from = left * 65536 + left_step * (first - top), to = right * 65536 + right_step * (first - top);
  const volatile uint32_t pair = colour * 0x101;
  volatile uint16_t *row = page + first * (WIDTH / 2);
  for (int y = first; y < last; y++, row += WIDTH / 2, from += left_step, to += right_step) {
    int x = from < 0 ? 0 : from >> 16;
    const int end = to >> 16 > WIDTH ? WIDTH : to >> 16;
    if (x >= end) continue;
    if (x & 1) row[x >> 1] = (uint16_t)((row[x >> 1] & 0xff) | colour << 8), x++;
    if (end & 1) row[end >> 1] = (uint16_t)((row[end >> 1] & 0xff00) | colour);
    if (end >> 1 <= x >> 1) continue;
    DMA_SOURCE = (uintptr_t)&pair;
    DMA_TARGET = (uintptr_t)(row + (x >> 1));
    DMA_CONTROL = FILL_HALVES | (uint32_t)((end >> 1) - (x >> 1));
  }
}
