/* A console can't exit. Its emulator is stopped when this line comes. */
#include "../bare.h"
#include "../board.h"

void leave(int failed) {
  report("exit", (uint32_t)failed);
  for (;;) {
  }
}
