/* `jostle sim` in C: it loads a blob, drives the crowd through it, and prints the same hash. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "survey.h"

static const char usage[] =
    "Usage: sim BLOB [--steps N] [--seed N] [--speed V] [--shape S] [--near X,Y,Z] [--steer]\n"
    "                [--save FILE] [--restore FILE --from N]\n\n"
    "The first six flags are those of `jostle sim`. --save writes a snapshot after the last step.\n"
    "--restore takes the first N steps from a snapshot that was saved after that many.\n";

typedef struct options {
  plan plan;
  uint32_t steps, from;
  const char *save, *restore;
} options;

static void fail(const char *subject, const char *cause) {
  fprintf(stderr, "error: %s: %s\n", subject, cause);
  exit(1);
}

static void must(jostle_status status, const char *subject) {
  if (status != JOSTLE_OK) fail(subject, jostle_status_message(status));
}

/* Reads a number that `separator` follows, and moves past both. */
static double number(const char **text, char separator, double least, double most, const char *flag) {
  char *end;
  double value = strtod(*text, &end);
  if (end == *text || *end != separator || !(value >= least && value <= most)) {
    fail(flag, "its value is not a number in range");
  }
  *text = end + 1;
  return value;
}

static int32_t units(double metres) { return (int32_t)(metres * METRE + (metres < 0 ? -0.5 : 0.5)); }

static uint32_t shape_named(const char *name) {
  if (!strcmp(name, "sphere")) return JOSTLE_SPHERE;
  if (!strcmp(name, "cylinder")) return JOSTLE_CYLINDER;
  if (strcmp(name, "capsule")) fail("--shape", "it is capsule, cylinder or sphere");
  return JOSTLE_CAPSULE;
}

static void parse(options *options, const char *flag, const char *text) {
  if (!text) fail(flag, "it needs a value");
  if (!strcmp(flag, "--steps")) {
    options->steps = (uint32_t)number(&text, 0, 0, 1e6, flag);
  } else if (!strcmp(flag, "--from")) {
    options->from = (uint32_t)number(&text, 0, 0, 1e6, flag);
  } else if (!strcmp(flag, "--seed")) {
    options->plan.seed = (uint32_t)number(&text, 0, 0, UINT32_MAX, flag);
  } else if (!strcmp(flag, "--speed")) {
    options->plan.speed = units(number(&text, 0, 0, 2000, flag));
  } else if (!strcmp(flag, "--shape")) {
    options->plan.shape = shape_named(text);
  } else if (!strcmp(flag, "--near")) {
    options->plan.is_near = true;
    for (int axis = 0; axis < 3; axis++) {
      options->plan.near[axis] = units(number(&text, axis < 2 ? ',' : 0, -16000, 16000, flag));
    }
  } else if (!strcmp(flag, "--save")) {
    options->save = text;
  } else if (!strcmp(flag, "--restore")) {
    options->restore = text;
  } else {
    fail(flag, "there is no such flag");
  }
}

/* What malloc gives is aligned well enough for a blob. */
static void *read_file(const char *path, uint32_t *length) {
  FILE *file = fopen(path, "rb");
  long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void *bytes = size >= 0 && size < INT32_MAX ? malloc((size_t)size + 1) : NULL;
  if (!bytes || fseek(file, 0, SEEK_SET) || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
    fail(path, "it can't be read");
  }
  fclose(file);
  *length = (uint32_t)size;
  return bytes;
}

static void save(const jostle_world *world, const char *path) {
  uint32_t length;
  must(jostle_snapshot_size(world, &length), path);
  void *snapshot = malloc(length);
  must(jostle_save(world, snapshot, length, &length), path);
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(snapshot, 1, length, file) != length || fclose(file)) {
    fail(path, "it can't be written");
  }
  free(snapshot);
}

static jostle_world *empty_world(void) {
  static JOSTLE_MEMORY(memory, JOSTLE_DEFAULT_WORLD_SIZE);
  jostle_world *world;
  must(jostle_world_init(memory, sizeof memory, NULL, &world), "making a world");
  return world;
}

/* The world is emptied first, so that all of its state comes from the snapshot. */
static jostle_world *restore(const char *path, const jostle_blob *level) {
  uint32_t length;
  void *snapshot = read_file(path, &length);
  jostle_world *world = empty_world();
  must(jostle_restore(world, snapshot, length, level, 1), path);
  free(snapshot);
  return world;
}

int main(int count, char **arguments) {
  if (count < 2 || arguments[1][0] == '-') {
    fputs(usage, stderr);
    return 2;
  }
  options options = {.plan = DEFAULT_PLAN, .steps = 3600};
  for (int i = 2; i < count; i++) {
    if (!strcmp(arguments[i], "--steer")) {
      options.plan.steer = true;
    } else {
      parse(&options, arguments[i], arguments[i + 1]);
      i++;
    }
  }

  uint32_t length;
  void *bytes = read_file(arguments[1], &length);
  jostle_blob level;
  jostle_handle handle;
  crowd crowd;
  jostle_world *world = empty_world();
  must(jostle_load_level(bytes, length, &level), arguments[1]);
  must(jostle_attach(world, &level, 0, &handle), arguments[1]);
  if (crowd_add(&crowd, world, &level, &options.plan) != JOSTLE_OK) {
    fail(arguments[1], "found no walkable floor with room for a character");
  }
  if (options.restore) {
    world = restore(options.restore, &level);
    while (crowd.steps < options.from) crowd_choose(&crowd);
  }
  while (crowd.steps < options.steps) {
    must(crowd_steer(&crowd, world), "steering");
    must(jostle_step(world, CROWD_DT), "stepping");
  }
  if (options.save) save(world, options.save);

  uint32_t hash, hits = 0;
  must(jostle_hash(world, &hash), "hashing");
  printf("hash %08" PRIx32 "\n", hash);
  must(survey(world, &crowd, &hash, &hits), "casting");
  printf("hits %" PRIu32 "\nhash_with_queries %08" PRIx32 "\n", hits, hash);
  free(bytes);
  return 0;
}
