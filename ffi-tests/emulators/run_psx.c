/* run_psx CORE PROGRAM: runs a PS-X EXE in Beetle's libretro core, and prints its log once it has exited. The BIOS
 * is in the present folder. The core doesn't show its RAM, so the log is found in a saved state. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Requests and a struct of libretro's. */
enum { GET_SYSTEM_DIRECTORY = 9, SET_PIXEL_FORMAT = 10, GET_SAVE_DIRECTORY = 31 };
typedef struct game_info {
  const char *path;
  const void *data;
  size_t size;
  const char *meta;
} game_info;

static void *core;

#define RETRO(type, name) (__extension__(type) dlsym(core, "retro_" #name))
#define GIVE(name, function) RETRO(void (*)(void (*)(void)), name)((void (*)(void))(function))

static bool answer(unsigned request, void *data) {
  const bool is_for_folder = request == GET_SYSTEM_DIRECTORY || request == GET_SAVE_DIRECTORY;
  if (is_for_folder) *(const char **)data = ".";
  return is_for_folder || request == SET_PIXEL_FORMAT;
}

/* Stands for the display, the speakers and the pads. */
static size_t nothing(void) { return 0; }

int main(int count, char **arguments) {
  if (count != 3) return fputs("usage: run_psx CORE PROGRAM\n", stderr), 2;
  if (!(core = dlopen(arguments[1], RTLD_NOW))) return fprintf(stderr, "%s\n", dlerror()), 1;
  GIVE(set_environment, answer);
  GIVE(set_video_refresh, nothing);
  GIVE(set_audio_sample, nothing);
  GIVE(set_audio_sample_batch, nothing);
  GIVE(set_input_poll, nothing);
  GIVE(set_input_state, nothing);
  RETRO(void (*)(void), init)();
  if (!RETRO(bool (*)(const game_info *), load_game)(&(game_info){.path = arguments[2]})) return 1;

  const size_t size = RETRO(size_t(*)(void), serialize_size)();
  char *state = calloc(size + 1, 1);
  for (;;) {
    for (int frame = 0; frame < 60; frame++) RETRO(void (*)(void), run)();
    RETRO(bool (*)(void *, size_t), serialize)(state, size);
    const char *mark = memmem(state, size, "<My log:", 8);
    if (mark && strstr(mark, "\nexit ") && mark[strlen(mark) - 1] == '\n') return fputs(mark + 8, stdout) < 0;
  }
}
