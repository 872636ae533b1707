/* See gba.h. */
#include "gba.h"

#include <mgba/core/log.h>
#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 160 };

static color_t pixels[WIDTH * HEIGHT];
static void (*listener)(const char *line);

static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list values) {
  char line[512];
  (void)logger;
  vsnprintf(line, sizeof line, format, values);
  if (strcmp(mLogCategoryId(category), "gba.debug") == 0) {
    listener(line);
  } else if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) {
    fprintf(stderr, "mGBA: %s\n", line);
    exit(1);
  }
}

struct mCore *start_gba(const char *path, void (*hear)(const char *line)) {
  static struct mLogger logger = {.log = on_log};
  listener = hear;
  mLogSetDefaultLogger(&logger);
  struct mCore *core = mCoreCreate(mPLATFORM_GBA);
  core->init(core);
  mCoreInitConfig(core, NULL);
  core->setVideoBuffer(core, pixels, WIDTH);
  if (!mCoreLoadFile(core, path)) {
    fprintf(stderr, "%s is no ROM\n", path);
    exit(1);
  }
  core->reset(core);
  return core;
}

void save_picture(const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) perror(path), exit(1);
  fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    for (int shift = 0; shift < 24; shift += 8) fputc(pixels[i] >> shift & 0xff, file);
  }
  fclose(file);
}
