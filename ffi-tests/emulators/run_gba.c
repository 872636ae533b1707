/* run_gba ROM [PROFILE]: prints a ROM's log, up to its exit. PROFILE gets the cycles spent at each address. */
#include "gba.h"

#include <mgba/core/timing.h>
#include <mgba/internal/arm/arm.h>
#include <stdio.h>

/* Bit 24 of an address tells fast RAM, at 0x03000000, from the cartridge, at 0x08000000. */
enum { CODE_BYTES = 1 << 20 };

static bool has_left;

static void hear(const char *line) {
  puts(line);
  has_left = strncmp(line, "exit ", 5) == 0;
}

static void profile(struct mCore *core, FILE *to) {
  static uint32_t cycles[2][CODE_BYTES / 2];
  const struct ARMCore *cpu = core->cpu;
  while (!has_left) {
    const uint32_t address = cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4);
    const uint32_t start = mTimingCurrentTime(core->timing);
    core->step(core);
    cycles[address >> 24 & 1][address % CODE_BYTES / 2] += mTimingCurrentTime(core->timing) - start;
  }
  for (uint32_t i = 0; i < CODE_BYTES; i++) {
    const uint32_t is_fast = i % 2, spent = cycles[is_fast][i / 2];
    if (spent) fprintf(to, "%08x %u\n", (is_fast ? 0x03000000 : 0x08000000) + i / 2 * 2, spent);
  }
}

int main(int count, char **arguments) {
  if (count < 2) return fputs("usage: run_gba ROM [PROFILE]\n", stderr), 2;
  struct mCore *core = start_gba(arguments[1], hear);
  if (count > 2) {
    FILE *file = fopen(arguments[2], "w");
    if (!file) return perror(arguments[2]), 1;
    profile(core, file);
  }
  while (!has_left) core->runFrame(core);
}
