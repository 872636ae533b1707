/* The firmware of every board: the crowd steers through a level in read-only memory, and is then
 * surveyed with rays and casts. It writes lines of a name and a value, which ffi-tests/boards reads.
 *
 * The build defines STEPS, and START as three coordinates if the level has a start. With
 * PROPS, scene.c adds models to it all. */
#include <stddef.h>

#include "../crowd/survey.h"
#include "board.h"
#include "scene.h"
#include "stack.h"

extern const uint8_t level_blob[];
extern const uint32_t level_blob_size;

static JOSTLE_MEMORY(memory, JOSTLE_WORLD_SIZE(JOSTLE_DEFAULT_EVENTS, JOSTLE_DEFAULT_INSTANCES,
                                               JOSTLE_DEFAULT_SCRATCH, SCENE_JOINTS));
static crowd people;

/* Set around each step, for the profiler. */
volatile bool is_stepping;

__attribute__((always_inline)) static inline jostle_status timed_step(jostle_world *world,
                                                                      uint64_t *ticks) {
  is_stepping = true;
  uint32_t start = board_clock();
  jostle_status status = jostle_step(world, CROWD_DT);
  *ticks += board_ticks_since(start);
  is_stepping = false;
  return status;
}

static jostle_status set_up(jostle_world **world) {
  plan plan = DEFAULT_PLAN;
  plan.steer = true;
#ifdef START
  const int32_t near[3] = {START};
  plan.is_near = true;
  for (int axis = 0; axis < 3; axis++) plan.near[axis] = near[axis];
#endif
  uint32_t bytes;
  jostle_world_def def;
  TRY(jostle_world_def_default(&def, sizeof def));
  def.joints = SCENE_JOINTS;
  TRY(jostle_world_size(&def, &bytes));
  report("world_bytes", bytes);
  report("world_reserved", JOSTLE_DEFAULT_WORLD_SIZE);
  report("small_world", JOSTLE_WORLD_SIZE_WITH(16, 4, JOSTLE_DEFAULT_SCRATCH, 0, 8, 0));

  jostle_blob level;
  jostle_handle handle;
  TRY(CALL(jostle_load_level, level_blob, level_blob_size, &level));
  TRY(CALL(jostle_world_init, memory, bytes, &def, world));
  TRY(CALL(jostle_attach, *world, &level, 0, &handle));
  TRY(crowd_add(&people, *world, &level, &plan));
  return scene_add(*world, handle, &people);
}

static jostle_status run(void) {
  jostle_world *world;
  TRY(set_up(&world));

  uint64_t ticks = 0;
  for (int step = 0; step < STEPS; step++) {
    TRY(crowd_steer(&people, world));
    TRY(scene_play(world, &people));
    TRY(MEASURED("jostle_step", timed_step(world, &ticks)));
  }
  if (ticks != 0) report("instructions_per_step", (uint32_t)(board_instructions(ticks) / STEPS));

  uint32_t hash, hits = 0;
  TRY(CALL(jostle_hash, world, &hash));
  report("world_hash", hash);
  TRY(survey(world, &people, &hash, &hits));
  TRY(scene_finish(world, &people, &hash));
  report("hits", hits);
  report("hash", hash);
  return JOSTLE_OK;
}

int main(void) {
  jostle_status status = run();
  if (status != JOSTLE_OK) report(jostle_status_message(status), status);
  return status != JOSTLE_OK;
}
