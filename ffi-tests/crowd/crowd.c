/* See crowd.h. cli/src/crowd.rs gives the reason for each constant and choice. */
#include "crowd.h"

#include <stddef.h>

enum {
  STEPS_A_SECOND = 60,
  NEAR = 20 * METRE,
  ABOVE = 6 * METRE,
  DROP = 3 * METRE / 2,
  WALKABLE = 46341,
  TRIES = 2000000,
  FUSSY_TRIES = 20000
};

/* Where places are looked for. */
typedef struct search {
  const jostle_world *world;
  const plan *plan;
  jostle_filter levels;
  int32_t min[3], max[3];
  uint32_t random;
} search;

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t greatest(int32_t a, int32_t b) { return a > b ? a : b; }
static int32_t magnitude(int32_t a) { return a < 0 ? -a : a; }
static int64_t square(int64_t a) { return a * a; }

int32_t between(uint32_t *random, int32_t low, int32_t high) {
  uint32_t bits = *random += 0x9e3779b9u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  bits = (bits ^ bits >> 15) * 0xc2b2ae35u;
  return low + (int32_t)((uint64_t)(bits ^ bits >> 16) * (uint32_t)(high - low + 1) >> 32);
}

static int32_t root(int32_t value) {
  int32_t root = 0;
  for (int32_t bit = 1 << 14; bit != 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= value) root += bit;
  }
  return root;
}

static jostle_status begin_search(search *search, const jostle_blob *level) {
  jostle_vec3 low, high;
  TRY(jostle_level_bounds(level, &low, &high));
  const int32_t min[3] = {raw(low.x), raw(low.y), raw(low.z)};
  const int32_t max[3] = {raw(high.x), raw(high.y), raw(high.z)};
  for (int axis = 0; axis < 3; axis++) {
    search->min[axis] = min[axis];
    search->max[axis] = max[axis];
    if (search->plan->is_near) {
      int32_t start = search->plan->near[axis];
      search->min[axis] = greatest(min[axis], start - NEAR);
      search->max[axis] = least(max[axis], start + (axis == 1 ? ABOVE : NEAR));
    }
  }
  search->max[1] = least(search->max[1] + DROP, 15998 * METRE);
  for (int axis = 0; axis < 3; axis++) {
    if (search->min[axis] > search->max[axis]) return JOSTLE_BLOCKED;
  }
  search->random = search->plan->seed;
  TRY(jostle_filter_default(&search->levels, sizeof search->levels));
  search->levels.targets = JOSTLE_LEVELS;
  return JOSTLE_OK;
}

/* One try. It is JOSTLE_BLOCKED if that finds no clear, walkable floor. */
static jostle_status try_place(search *search, int32_t place[3]) {
  for (int axis = 0; axis < 3; axis++) {
    place[axis] = between(&search->random, search->min[axis], search->max[axis]);
  }
  jostle_ray ray = {vector(place[0], place[1], place[2]), vector(0, -METRE, 0), real(DROP)};
  jostle_hit hit;
  TRY(jostle_cast_ray(search->world, &ray, &search->levels, &hit, sizeof hit));
  if (!hit.handle || !hit.front) return JOSTLE_BLOCKED;
  int32_t up = raw(hit.normal.y), y = place[1] - raw(hit.distance);
  if (up < WALKABLE || between(&search->random, 0, up) > WALKABLE) return JOSTLE_BLOCKED;
  if (search->plan->is_near) {
    const int32_t *start = search->plan->near;
    int64_t away = square(place[0] - start[0]) + square(y - start[1]) + square(place[2] - start[2]);
    if (away > square(NEAR) || y > start[1] + ABOVE) return JOSTLE_BLOCKED;
  }
  const int32_t radius = METRE * 42 / 100, height = METRE * 184 / 100, gap = METRE / 100;
  int64_t slope = magnitude(raw(hit.normal.x)) + magnitude(raw(hit.normal.z));
  int32_t bottom = y + gap + (int32_t)(radius * slope / up);
  jostle_shape room = {JOSTLE_CYLINDER, real(radius), real(height)};
  jostle_vec3 position = vector(place[0], bottom, place[2]);
  uint32_t overlaps;
  TRY(jostle_overlap(search->world, &room, &position, &search->levels, NULL, 0, 0, &overlaps));
  place[1] = bottom + gap;
  return overlaps == 0 ? JOSTLE_OK : JOSTLE_BLOCKED;
}

static bool is_apart(const int32_t place[3], const jostle_vec3 *taken, int count) {
  for (int i = 0; i < count; i++) {
    if (magnitude(raw(taken[i].x) - place[0]) <= METRE &&
        magnitude(raw(taken[i].y) - place[1]) <= 2 * METRE &&
        magnitude(raw(taken[i].z) - place[2]) <= METRE)
      return false;
  }
  return true;
}

/* Writes `starts[count]`, apart from those before it if it can be. */
static jostle_status next_place(search *search, jostle_vec3 *starts, int count) {
  for (int32_t tries = 0; tries < TRIES; tries++) {
    int32_t place[3];
    jostle_status status = try_place(search, place);
    if (status == JOSTLE_BLOCKED) continue;
    TRY(status);
    if (tries >= FUSSY_TRIES || is_apart(place, starts, count)) {
      starts[count] = vector(place[0], place[1], place[2]);
      return JOSTLE_OK;
    }
  }
  return JOSTLE_BLOCKED;
}

jostle_status crowd_add(crowd *crowd, jostle_world *world, const jostle_blob *level,
                        const plan *plan) {
  search search = {.world = world, .plan = plan};
  TRY(begin_search(&search, level));
  crowd->count = plan->count;
  jostle_mover_def def;
  TRY(jostle_mover_def_default(&def, sizeof def));
  def.shape = (jostle_shape){plan->shape, JOSTLE_REAL(0.4), JOSTLE_REAL(1.8)};
  for (int i = 0; i < crowd->count; i++) {
    TRY(next_place(&search, crowd->starts, i));
    def.position = crowd->starts[i];
    TRY(jostle_add_mover(world, &def, NULL, &crowd->movers[i]));
  }
  jostle_vec3 min, max;
  TRY(jostle_level_bounds(level, &min, &max));
  crowd->floor = real(greatest(raw(min.y) - 2 * METRE, -15999 * METRE));
  crowd->speed = plan->speed;
  crowd->headings = ~plan->seed;
  crowd->steps = 0;
  crowd->steer = plan->steer;
  if (plan->steer) {
    for (int i = 0; i < crowd->count; i++) crowd->courses[i] = course_begin(&crowd->headings);
  }
  return JOSTLE_OK;
}

static void choose_headings(crowd *crowd) {
  for (int i = 0; i < crowd->count;) {
    int32_t x = between(&crowd->headings, -(1 << 14), 1 << 14);
    int32_t z = between(&crowd->headings, -(1 << 14), 1 << 14);
    int32_t length = root(x * x + z * z);
    if (length < 1 << 12 || length > 1 << 14) continue;
    const int64_t speed = crowd->speed;
    crowd->inputs[i++] = (input){(int32_t)(speed * x / length), (int32_t)(speed * z / length), false};
  }
}

void crowd_choose(crowd *crowd) {
  const uint32_t step = crowd->steps++;
  if (crowd->steer) {
    for (int i = 0; i < crowd->count; i++) {
      crowd->inputs[i] = course_advance(&crowd->courses[i], &crowd->headings, step, crowd->speed);
    }
  } else if (step % STEPS_A_SECOND == 0) {
    choose_headings(crowd);
  }
}

jostle_status crowd_steer(crowd *crowd, jostle_world *world) {
  static const jostle_vec3 still = {0, 0, 0}, jump = {0, JOSTLE_REAL(4), 0};
  crowd_choose(crowd);
  for (int i = 0; i < crowd->count; i++) {
    jostle_handle mover = crowd->movers[i];
    jostle_mover_state state;
    TRY(jostle_get_mover(world, mover, &state, sizeof state));
    if (state.position.y < crowd->floor) {
      TRY(jostle_teleport(world, mover, &crowd->starts[i]));
      TRY(jostle_set_velocity(world, mover, &still));
    } else if (crowd->inputs[i].jump && state.ground.handle) {
      TRY(jostle_add_velocity(world, mover, &jump));
    }
    TRY(jostle_walk(world, mover, real(crowd->inputs[i].x), real(crowd->inputs[i].z)));
  }
  return JOSTLE_OK;
}
