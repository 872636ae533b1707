/* A door and a lift that were made in an editor. The same level is played from a map and from a glTF.
 *
 * jostle bake doors.map --project doors.toml --emit c -o from_map.c
 * jostle bake doors.gltf --project doors.toml --emit c -o from_gltf.c */
#include "recipe.h"

extern const unsigned char from_map_blob[], from_gltf_blob[];
extern const uint32_t from_map_blob_size, from_gltf_blob_size;

/* As in doors.toml. `--constants` would write them. */
enum { MOVABLE_DOOR = 10, MOVABLE_LIFT = 20 };

static jostle_world *world;
static jostle_handle level, hero;

/* Gives a movable object, and where the editor put it. */
static jostle_handle find(uint32_t id, vec3 *home) {
  jostle_handle movable;
  uint32_t count;
  MUST(jostle_find_movables(world, level, id, &movable, 1, &count));
  EXPECT(count == 1);
  MUST(jostle_get_position(world, movable, home));
  return movable;
}

static void walk(float speed, int frames) {
  while (frames-- > 0) {
    MUST(jostle_walk(world, hero, speed, 0));
    MUST(jostle_step(world, DT));
  }
}

static void play(const unsigned char *bytes, uint32_t size) {
  jostle_blob blob;
  uint32_t count;
  world = make_world();
  MUST(jostle_load_level(bytes, size, &blob));
  MUST(jostle_attach(world, &blob, 0, &level));
  MUST(jostle_add_movables(world, level, &count));
  EXPECT(count == 2);
  vec3 hinge, bottom;
  const jostle_handle door = find(MOVABLE_DOOR, &hinge), lift = find(MOVABLE_LIFT, &bottom);
  hero = add_mover(world, (jostle_shape){JOSTLE_CAPSULE, 0.4f, 1.8f}, (vec3){0, 0.01f, 0}, NULL);

  /* The door, at X = 2, stops the hero. */
  walk(3, 60);
  EXPECT(state_of(world, hero).wall.handle == door);
  EXPECT(fabsf(state_of(world, hero).position.x - (2 - 0.41f)) < 0.002f);

  /* It swings a quarter turn about its hinge, and the hero walks on, onto the lift at X = 6. */
  for (int frame = 1; frame <= 30; frame++) {
    const float half_angle = 0.7853982f * (float)frame / 30;
    MUST(jostle_move_instance(world, door, &hinge, &(jostle_quat){0, sinf(half_angle), 0, cosf(half_angle)}));
    walk(0, 1);
  }
  walk(3, 90);
  EXPECT(state_of(world, hero).ground.handle == lift);

  /* The lift, whose top is at 0.25, rises 3 m. */
  for (int frame = 1; frame <= 60; frame++) {
    const vec3 place = plus(bottom, (vec3){0, 3 * (float)frame / 60, 0});
    MUST(jostle_move_instance(world, lift, &place, NULL));
    walk(0, 1);
    EXPECT(state_of(world, hero).ground.handle == lift);
  }
  EXPECT(fabsf(state_of(world, hero).position.y - 3.26f) < 0.002f);
  printf("the hero rode up to %.2f m\n", state_of(world, hero).position.y);
}

int main(void) {
  play(from_map_blob, from_map_blob_size);
  play(from_gltf_blob, from_gltf_blob_size);
}
