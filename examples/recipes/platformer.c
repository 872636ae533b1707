/* A platformer: run up some stairs, wall-jump up a shaft, grab its ledge, and drop off the far side. */
#include "recipe.h"

static jostle_world *world;
static jostle_handle hero;
static jostle_filter scenery; /* all but the hero */
static float facing = 1;      /* along X */
static int wall_jumps, grabs;

/* Whether there is a ledge within the hero's reach, with room to stand on it. */
static int find_ledge(vec3 feet, vec3 *top) {
  const jostle_shape body = {JOSTLE_CAPSULE, 0.4f, 1.8f};
  const jostle_ray hands = {plus(feet, (vec3){0.7f * facing, 2.2f, 0}), {0, -1, 0}, 1.6f};
  jostle_hit hit;
  uint32_t overlaps;
  MUST(jostle_cast_ray(world, &hands, &scenery, &hit, sizeof hit));
  if (!hit.handle || hit.inside || hit.normal.y < 0.7f) return 0;
  *top = plus(hit.point, (vec3){0, 0.02f, 0});
  MUST(jostle_overlap(world, &body, top, &scenery, NULL, 0, sizeof hit, &overlaps));
  return overlaps == 0;
}

/* The stick is held toward `facing`, and jump is pressed at every wall. */
static void control(void) {
  const jostle_mover_state me = state_of(world, hero);
  vec3 top;
  if (me.wall.handle && me.ground.handle) {
    MUST(jostle_add_velocity(world, hero, &(vec3){0, 6, 0}));
  } else if (me.wall.handle && me.velocity.y <= 0 && find_ledge(me.position, &top)) {
    MUST(jostle_teleport(world, hero, &top)); /* a game would play its climb first */
    grabs++;
  } else if (me.wall.handle && me.velocity.y <= 0) {
    facing = me.wall.normal.x > 0 ? 1 : -1;
    MUST(jostle_set_velocity(world, hero, &(vec3){0, 6, 0}));
    wall_jumps++;
  }
  MUST(jostle_walk(world, hero, 5 * facing, 0));
}

/* The camera looks at the hero's head, less what it has just stepped, from as far back as is clear. */
static vec3 look_at(float *distance) {
  static float lag;
  jostle_tread tread;
  jostle_hit hit;
  MUST(jostle_get_tread(world, hero, &tread, sizeof tread));
  lag = (lag + tread.stepped) * 0.9f;
  const vec3 target = plus(state_of(world, hero).position, (vec3){0, 1.5f - lag, 0});
  MUST(jostle_cast_sphere(world, &(jostle_ray){target, {-1, 0.3f, 0}, 4}, 0.2f, &scenery, &hit, sizeof hit));
  *distance = hit.handle ? hit.distance : 4;
  return target;
}

/* The speed of a landing in the last step, for fall damage. */
static float landing_speed(void) {
  uint32_t count, overflowed;
  MUST(jostle_event_count(world, &count, &overflowed));
  for (uint32_t i = 0; i < count; i++) {
    jostle_event event;
    jostle_collision landing;
    MUST(jostle_get_event(world, i, &event, sizeof event));
    if (event.kind != JOSTLE_LANDED) continue;
    MUST(jostle_get_event_contact(world, i, &landing, sizeof landing));
    return landing.speed;
  }
  return 0;
}

int main(void) {
  world = make_world();
  add_box(world, (vec3){-20, -1, -5}, (vec3){40, 0, 5});
  for (int i = 0; i < 5; i++) add_box(world, (vec3){-8.0f + i, 0, -5}, (vec3){3, 0.3f * (i + 1), 5});
  add_box(world, (vec3){-1, 3.5f, -5}, (vec3){0, 12, 5}); /* the two walls of the shaft */
  add_box(world, (vec3){3, 0, -5}, (vec3){5, 8.5f, 5});
  hero = add_mover(world, (jostle_shape){JOSTLE_CAPSULE, 0.4f, 1.8f}, (vec3){-10, 0.01f, 0}, NULL);
  MUST(jostle_filter_default(&scenery, sizeof scenery));
  scenery.ignore = jostle_mover_bit(hero);

  float distance, nearest = 4, hardest = 0, jolt = 0, eye_jolt = 0, eye = look_at(&distance).y;
  for (int frame = 0; frame < 480; frame++) {
    control();
    MUST(jostle_step(world, DT));
    const float rise = look_at(&distance).y - eye;
    const jostle_mover_state me = state_of(world, hero);
    if (me.position.x < -2) jolt = fmaxf(jolt, me.moved.y), eye_jolt = fmaxf(eye_jolt, rise);
    eye += rise, nearest = fminf(nearest, distance), hardest = fmaxf(hardest, landing_speed());
  }

  EXPECT(jolt > 0.08f && eye_jolt < jolt / 2);  /* the camera smoothed the stairs, */
  EXPECT(nearest > 0.2f && nearest < 0.25f);    /* and came in close, with the hero's back to a wall */
  EXPECT(wall_jumps == 2 && grabs == 1);
  EXPECT(fabsf(hardest - sqrtf(2 * 10 * 8.5f)) < 0.5f);
  EXPECT(state_of(world, hero).position.x > 5 && state_of(world, hero).ground.handle);
  printf("%d wall jumps, %d ledge, and a landing at %.1f m/s\n", wall_jumps, grabs, hardest);
}
