/* The Nintendo 64 in Mupen64Plus, which shows what is sent to an IS-Viewer. It counts no true cycles. */
#include "../bare.h"
#include "../board.h"

#define VIEWER_LENGTH REGISTER(0xb3ff0014)
#define VIEWER_TEXT(word) REGISTER(0xb3ff0020 + 4 * (word))

/* It has the cartridge's interface copy the program to RAM, and turns on the FPU with 64-bit registers. A real
 * console would also need its RAM set up, and boot code that its lockout chip accepts. */
__asm__(".pushsection .boot, \"ax\"\n"
        "  li $8, 0xa4600000\n"
        "  li $9, 0x400; sw $9, 0($8)\n"
        "  li $9, 0x10001000; sw $9, 4($8)\n"
        "  la $9, last_offset; sw $9, 12($8)\n"
        "1: lw $9, 16($8); andi $9, 3; bnez $9, 1b\n"
        "  li $9, 0x34000000; mtc0 $9, $12\n"
        "  li $9, 1 << 24; ctc1 $9, $31\n"
        "  li $sp, 0x803fff00\n"
        "  la $8, start; jr $8\n"
        ".popsection");

/* The cartridge's bus takes only whole words. */
void board_print(const char *text) {
  static uint32_t length, word;
  for (; *text; text++) {
    word = word << 8 | (uint8_t)*text;
    VIEWER_TEXT(length / 4) = word << 8 * (3 - length % 4);
    length++;
    if (*text == '\n') VIEWER_LENGTH = length, length = 0;
  }
}

void start_clock(void) {}

uint32_t board_clock(void) { return 0; }

uint32_t board_ticks_since(uint32_t reading) { return reading; }
