/* A GBA in libmgba, with no display. */
#ifndef GBA_H
#define GBA_H

#include <mgba/flags.h>

#include <mgba/core/core.h>

/* Starts a ROM. `hear` is given each line of its log. A fault of the ROM's ends the program. */
struct mCore *start_gba(const char *path, void (*hear)(const char *line));

/* Writes the display as a PPM file. */
void save_picture(const char *path);

#endif
