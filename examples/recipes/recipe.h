/* What the recipes share: checks, vectors, a world and boxes. docs/recipes.md explains each recipe. */
#ifndef RECIPE_H
#define RECIPE_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "jostle.h"

#define DT (1.0f / 60)

#define EXPECT(holds) ((holds) ? (void)0 : fail(__FILE__, __LINE__, #holds))
#define MUST(call) must(call, __FILE__, __LINE__)

static inline void fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: %s\n", file, line, what);
  exit(1);
}

static inline void must(jostle_status status, const char *file, int line) {
  if (status != JOSTLE_OK) fail(file, line, jostle_status_message(status));
}

typedef jostle_vec3 vec3;

static inline vec3 plus(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 minus(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 times(vec3 a, float by) { return (vec3){a.x * by, a.y * by, a.z * by}; }
static inline float length(vec3 a) { return sqrtf(a.x * a.x + a.y * a.y + a.z * a.z); }

enum { INSTANCES = 64, JOINTS = 8 };

/* The program's one world. */
static inline jostle_world *make_world(void) {
  static JOSTLE_MEMORY(memory, JOSTLE_WORLD_SIZE(JOSTLE_DEFAULT_EVENTS, INSTANCES, JOSTLE_DEFAULT_SCRATCH, JOINTS));
  jostle_world_def def;
  jostle_world *world;
  MUST(jostle_world_def_default(&def, sizeof def));
  def.instances = INSTANCES;
  def.joints = JOINTS;
  MUST(jostle_world_init(memory, sizeof memory, &def, &world));
  return world;
}

/* A solid box between two corners. */
static inline jostle_handle add_box(jostle_world *world, vec3 low, vec3 high) {
  jostle_instance_def def;
  jostle_handle box;
  MUST(jostle_instance_def_default(&def, sizeof def));
  def.position = times(plus(low, high), 0.5f);
  def.body.half = times(minus(high, low), 0.5f);
  MUST(jostle_add_instance(world, &def, NULL, &box));
  return box;
}

/* `settings` may be NULL. */
static inline jostle_handle add_mover(jostle_world *world, jostle_shape shape, vec3 feet,
                                      const jostle_settings *settings) {
  jostle_mover_def def;
  jostle_handle mover;
  MUST(jostle_mover_def_default(&def, sizeof def));
  def.shape = shape;
  def.position = feet;
  MUST(jostle_add_mover(world, &def, settings, &mover));
  return mover;
}

static inline jostle_mover_state state_of(const jostle_world *world, jostle_handle mover) {
  jostle_mover_state state;
  MUST(jostle_get_mover(world, mover, &state, sizeof state));
  return state;
}

#endif
