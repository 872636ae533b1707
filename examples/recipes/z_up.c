/* An engine with Z up and 32 units to the metre. The baker converts the level, and the functions at the top
 * convert all that crosses at run time.
 *
 * jostle bake hall.obj --up z --scale 0.03125 --emit c -o hall.c */
#include "recipe.h"

extern const unsigned char hall_blob[];
extern const uint32_t hall_blob_size;

#define UNITS 32.0f /* to the metre */

/* A quarter turn about X takes Z to Y. Swapping the two would mirror the world. */
static vec3 direction_in(vec3 engine) { return (vec3){engine.x, engine.z, -engine.y}; }
static vec3 direction_out(vec3 jostle) { return (vec3){jostle.x, -jostle.z, jostle.y}; }
/* For places, offsets and velocities. */
static vec3 vector_in(vec3 engine) { return times(direction_in(engine), 1 / UNITS); }
static vec3 vector_out(vec3 jostle) { return times(direction_out(jostle), UNITS); }
static jostle_quat rotation_in(jostle_quat engine) { return (jostle_quat){engine.x, engine.z, -engine.y, engine.w}; }

/* The engine places a player by a point 24 units over its feet. */
static const vec3 ORIGIN = {0, 0, 24};

static jostle_world *world;
static jostle_handle player;

static vec3 origin(void) { return plus(vector_out(state_of(world, player).position), ORIGIN); }

/* Holds a velocity for some frames, and gives the highest that the origin came. */
static float run(vec3 wish, int frames) {
  const vec3 velocity = vector_in(wish);
  float highest = origin().z;
  while (frames-- > 0) {
    MUST(jostle_walk(world, player, velocity.x, velocity.z));
    MUST(jostle_step(world, DT));
    highest = fmaxf(highest, origin().z);
  }
  return highest;
}

/* Gives the distance to the level or an instance, and the normal there. */
static float trace(vec3 from, vec3 direction, vec3 *normal) {
  jostle_filter filter;
  jostle_hit hit;
  MUST(jostle_filter_default(&filter, sizeof filter));
  filter.ignore = jostle_mover_bit(player);
  const jostle_ray ray = {vector_in(from), direction_in(direction), 4096 / UNITS};
  MUST(jostle_cast_ray(world, &ray, &filter, &hit, sizeof hit));
  *normal = direction_out(hit.normal);
  return hit.distance * UNITS;
}

int main(void) {
  jostle_blob hall;
  jostle_handle level;
  world = make_world();
  MUST(jostle_load_level(hall_blob, hall_blob_size, &hall));
  MUST(jostle_attach(world, &hall, 0, &level));

  jostle_settings settings;
  MUST(jostle_settings_default(&settings, sizeof settings));
  settings.gravity = 800 / UNITS;
  settings.step_height = settings.snap = 18 / UNITS;
  settings.skin = 0.25f / UNITS;
  const jostle_shape shape = {JOSTLE_CYLINDER, 16 / UNITS, 56 / UNITS};
  player = add_mover(world, shape, vector_in(minus((vec3){0, 0, 25}, ORIGIN)), &settings);

  /* Up a step of 16, to the wall at Y = 512. */
  run((vec3){0, 320, 0}, 120);
  EXPECT(length(minus(origin(), (vec3){0, 512 - 16.25f, 16 + 24.25f})) < 0.1f);
  EXPECT(direction_out(state_of(world, player).wall.normal).y < -0.99f);

  /* A jump at 270 rises by v² ÷ 2g, less half a frame's rise. */
  const vec3 jump = vector_in((vec3){0, 0, 270});
  const float ground = origin().z;
  MUST(jostle_add_velocity(world, player, &jump));
  EXPECT(fabsf(run((vec3){0, 0, 0}, 60) - ground - (270 * 270 / 1600.0f - 270 * DT / 2)) < 0.5f);

  /* A gate lies along X at Y = 128. It swings an eighth of a turn about Z, and so its end at +X goes away. */
  vec3 normal;
  const vec3 hinge = vector_in((vec3){0, 128, 64});
  const jostle_quat swing = rotation_in((jostle_quat){0, 0, 0.38268343f, 0.92387953f});
  const jostle_handle gate = add_box(world, plus(hinge, (vec3){-2, -1, -0.01f}), plus(hinge, (vec3){2, 1, 0.01f}));
  MUST(jostle_move_instance(world, gate, &hinge, &swing));
  MUST(jostle_step(world, DT));
  EXPECT(fabsf(trace((vec3){32, 0, 64}, (vec3){0, 1, 0}, &normal) - (128 + 32)) < 0.5f);
  EXPECT(length(minus(normal, (vec3){0.7071f, -0.7071f, 0})) < 0.01f);
  printf("the player stands at %.2f, %.2f, %.2f\n", origin().x, origin().y, origin().z);
}
