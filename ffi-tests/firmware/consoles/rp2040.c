/* The RP2040 in rp2040js, which needs no boot ROM and no setting up of its UART. */
#include "../bare.h"
#include "../board.h"

#define UART_DATA REGISTER(0x40034000)
#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)
#define SYSTICK_VALUE REGISTER(0xe000e018)

enum { ENABLE = 1, PROCESSOR_CLOCK = 4, CLOCK_MASK = 0xffffff };

extern uint8_t stack_top[];

__attribute__((section(".vectors"), used)) static const struct {
  const void *stack;
  void (*handlers[3])(void);
} vectors = {stack_top, {start, fault, fault}};

void board_print(const char *text) {
  while (*text) UART_DATA = (uint8_t)*text++;
}

void start_clock(void) {
  SYSTICK_RELOAD = CLOCK_MASK;
  SYSTICK_VALUE = 0;
  SYSTICK_CONTROL = ENABLE | PROCESSOR_CLOCK;
}

uint32_t board_clock(void) { return SYSTICK_VALUE; }

uint32_t board_ticks_since(uint32_t reading) { return (reading - board_clock()) & CLOCK_MASK; }
