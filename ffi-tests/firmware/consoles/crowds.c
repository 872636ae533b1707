/* The firmware that times a console: crowds of 1, 8 and 32 steer through the demo level, and are then surveyed.
 * It writes lines of a name and a value, which ffi-tests/consoles reads. */
#include <stddef.h>

#include "../../crowd/survey.h"
#include "../board.h"

enum { STEPS = 600, EVENTS = 16 };

extern const uint8_t demo_blob[];
extern const uint32_t demo_blob_size;

/* The GBA's linker script puts this in fast RAM. Only a lone mover has room there for a cache that pays. */
#ifdef __ARM_ARCH_4T__
__attribute__((section(".bss.fast")))
#endif
static JOSTLE_MEMORY(memory, JOSTLE_WORLD_SIZE_WITH(EVENTS, 0, JOSTLE_DEFAULT_SCRATCH, 0, JOSTLE_MAX_MOVERS, 0));
static crowd people;

static jostle_status set_up(int count, const jostle_blob *level, jostle_world **world) {
  jostle_world_def def;
  TRY(jostle_world_def_default(&def, sizeof def));
  def.events = EVENTS, def.instances = 0, def.movers = (uint32_t)count, def.cache = count == 1 ? 32 : 0;
  TRY(jostle_world_init(memory, sizeof memory, &def, world));

  plan plan = DEFAULT_PLAN;
  plan.steer = true, plan.count = count;
  jostle_handle handle;
  TRY(jostle_attach(*world, level, 0, &handle));
  return crowd_add(&people, *world, level, &plan);
}

/* From 1 m over a mover's feet, straight down through it for 2 m. */
static jostle_status time_ray(const jostle_world *world, jostle_handle mover, uint32_t *cycles) {
  jostle_filter levels;
  jostle_hit hit;
  jostle_ray ray = {.direction = {0, JOSTLE_REAL(-1), 0}, .length = JOSTLE_REAL(2)};
  TRY(jostle_filter_default(&levels, sizeof levels));
  TRY(jostle_get_position(world, mover, &ray.from));
  levels.targets = JOSTLE_LEVELS;
  ray.from.y += JOSTLE_REAL(1);
  const uint32_t start = board_clock();
  const jostle_status status = jostle_cast_ray(world, &ray, &levels, &hit, sizeof hit);
  *cycles += board_ticks_since(start);
  return status;
}

static jostle_status play(int count, const jostle_blob *level) {
  jostle_world *world;
  uint32_t steps = 0, worst = 0, rays = 0, hash, hits = 0;
  TRY(set_up(count, level, &world));
  for (int step = 0; step < STEPS; step++) {
    TRY(crowd_steer(&people, world));
    const uint32_t start = board_clock();
    TRY(jostle_step(world, CROWD_DT));
    const uint32_t cycles = board_ticks_since(start);
    steps += cycles, worst = cycles > worst ? cycles : worst;
    TRY(time_ray(world, people.movers[step % count], &rays));
  }
  TRY(jostle_hash(world, &hash));
  TRY(survey(world, &people, &hash, &hits));
  report("movers", (uint32_t)count);
  report("cycles_mean", steps / STEPS);
  report("cycles_worst", worst);
  report("cycles_short_ray", rays / STEPS);
  report("hash", hash);
  return JOSTLE_OK;
}

int main(void) {
  static const int counts[] = {1, 8, JOSTLE_MAX_MOVERS};
  jostle_blob level;
  jostle_status status = jostle_load_level(demo_blob, demo_blob_size, &level);
  for (int i = 0; i < 3 && status == JOSTLE_OK; i++) status = play(counts[i], &level);
  if (status != JOSTLE_OK) report(jostle_status_message(status), status);
  return status != JOSTLE_OK;
}
