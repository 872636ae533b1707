/* What a program needs from the machine that it runs on. hosted.c gives it through a C library, and
 * bare.c with the files for a processor or a console gives it with none. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_print(const char *text);

/* A reading of the board's clock, and the ticks since one. A hosted board has no clock: 0. */
uint32_t board_clock(void);
uint32_t board_ticks_since(uint32_t reading);

/* How many instructions some ticks stand for. */
uint64_t board_instructions(uint64_t ticks);

/* Memory that lasts until board_release. On a hosted board each piece is its own block of the heap,
 * so that Valgrind sees the library go past its end. */
void *board_take(uint32_t bytes);
void board_release(void);

/* Writes a line: a name, and a value in hexadecimal. */
static inline void report(const char *name, uint32_t value) {
  char text[] = " 0x00000000\n";
  for (int i = 10; i > 2; i--, value >>= 4) text[i] = "0123456789abcdef"[value & 15];
  board_print(name);
  board_print(text);
}

#endif
