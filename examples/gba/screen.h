/* Flat shapes on the hidden one of two pages, with a byte for each pixel. */
#ifndef SCREEN_H
#define SCREEN_H

#include <stdint.h>

void open_screen(void);

/* Shows the page that was drawn on. Call it between two pictures. */
void flip(void);

/* Fills the rows from `top` up to `bottom`, between a left and a right edge that each go straight from the first
 * of their places to the second. All of it may be off the screen. */
void fill_trapezium(int top, int bottom, int left, int left_end, int right, int right_end, uint32_t colour);

static inline void fill_rectangle(int left, int top, int right, int bottom, uint32_t colour) {
  fill_trapezium(top, bottom, left, left, right, right, colour);
}

#endif
