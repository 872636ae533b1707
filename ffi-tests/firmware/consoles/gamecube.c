/* The GameCube in Dolphin, which logs what is sent to the serial port in its boot ROM's chip. */
#include "../bare.h"
#include "../board.h"

#define EXI_SELECT REGISTER(0xcc006800)
#define EXI_CONTROL REGISTER(0xcc00680c)
#define EXI_DATA REGISTER(0xcc006810)

enum { BOOT_ROM_AT_8_MHZ = 0x130, BUSY = 1, WRITE = 4, CYCLES_A_TICK = 12 };

/* It makes a stack, and turns on the FPU, rounding to nearest. */
__asm__(".text; .global reset\n"
        "reset: lis 1, 0x8170\n"
        "  mfmsr 3; ori 3, 3, 0x2000; mtmsr 3; isync\n"
        "  mtfsfi 6, 0; mtfsfi 7, 0\n"
        "  b start");

static void send(uint32_t data, uint32_t bytes) {
  EXI_DATA = data;
  EXI_CONTROL = (bytes - 1) << 4 | WRITE | BUSY;
  while (EXI_CONTROL & BUSY) {
  }
}

void board_print(const char *text) {
  for (; *text; text++) {
    EXI_SELECT = BOOT_ROM_AT_8_MHZ;
    send(0xa0010000, 4);
    send((uint32_t)(*text == '\n' ? '\r' : *text) << 24, 1);
    EXI_SELECT = 0;
  }
}

void start_clock(void) {}

uint32_t board_clock(void) {
  uint32_t time_base;
  __asm__ volatile("mftb %0" : "=r"(time_base));
  return time_base;
}

uint32_t board_ticks_since(uint32_t reading) { return (board_clock() - reading) * CYCLES_A_TICK; }
