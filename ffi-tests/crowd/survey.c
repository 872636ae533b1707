/* See survey.h. */
#include "survey.h"

#include "../firmware/stack.h"

enum { HEADINGS = 3, WORDS = sizeof(jostle_hit) / sizeof(uint32_t) };

typedef struct tally {
  uint32_t hash, hits;
} tally;

static void count(tally *tally, const jostle_hit *hits, uint32_t length) {
  for (uint32_t i = 0; i < length; i++) {
    union {
      jostle_hit hit;
      uint32_t words[WORDS];
    } bits = {hits[i]};
    for (int word = 0; word < WORDS; word++) fold(&tally->hash, bits.words[word]);
    tally->hits += hits[i].handle != 0;
  }
}

static jostle_status ask(const jostle_world *world, const jostle_ray *ray,
                         const jostle_filter *filter, uint32_t kind, tally *tally) {
  const jostle_shape shape = {kind, JOSTLE_REAL(0.3), JOSTLE_REAL(1)};
  const jostle_shape wide = {kind, JOSTLE_REAL(1.5), JOSTLE_REAL(3)};
  const uint32_t size = sizeof(jostle_hit);
  jostle_hit hits[2];
  uint32_t found;
  TRY(CALL(jostle_cast_ray, world, ray, filter, hits, size));
  count(tally, hits, 1);
  TRY(CALL(jostle_cast_sphere, world, ray, shape.radius, filter, hits, size));
  count(tally, hits, 1);
  TRY(CALL(jostle_sweep, world, &shape, ray, filter, hits, size));
  count(tally, hits, 1);
  TRY(CALL(jostle_closest_point, world, &ray->from, JOSTLE_REAL(2), filter, hits, size));
  count(tally, hits, 1);
  TRY(CALL(jostle_cast_ray_all, world, ray, filter, hits, 2, size, &found));
  count(tally, hits, found < 2 ? found : 2);
  TRY(CALL(jostle_overlap, world, &wide, &ray->from, filter, hits, 2, size, &found));
  count(tally, hits, found < 2 ? found : 2);
  TRY(CALL(jostle_cast_ray_any, world, ray, filter, &found));
  fold(&tally->hash, found);
  return JOSTLE_OK;
}

jostle_status survey(const jostle_world *world, const crowd *crowd, uint32_t *hash,
                     uint32_t *hits) {
  static const uint32_t kinds[HEADINGS] = {JOSTLE_SPHERE, JOSTLE_CAPSULE, JOSTLE_CYLINDER};
  uint32_t random = crowd->headings;
  tally tally = {*hash, *hits};
  jostle_filter filter;
  TRY(jostle_filter_default(&filter, sizeof filter));
  for (int i = 0; i < crowd->count; i++) {
    jostle_mover_state state;
    TRY(jostle_get_mover(world, crowd->movers[i], &state, sizeof state));
    filter.ignore = jostle_mover_bit(crowd->movers[i]);
    jostle_ray ray = {.from = state.position, .length = JOSTLE_REAL(20)};
    ray.from.y += JOSTLE_REAL(0.5);
    for (int heading = 0; heading < HEADINGS; heading++) {
      ray.direction.x = real(between(&random, -METRE, METRE));
      ray.direction.y = real(between(&random, -METRE / 2, METRE / 8));
      ray.direction.z = real(between(&random, -METRE, METRE));
      TRY(ask(world, &ray, &filter, kinds[heading], &tally));
    }
  }
  *hash = tally.hash;
  *hits = tally.hits;
  return JOSTLE_OK;
}
