/* A saved game: `saved FILE` restores it and plays on, and `saved FILE write` makes it first. */
#include <stdio.h>
#include <stdlib.h>

#include "jostle.h"

#define R JOSTLE_REAL
#define V(x, y, z) ((jostle_vec3){R(x), R(y), R(z)})
#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == JOSTLE_OK)
#define CLOSE(value, expected) CHECK((value) > R((expected)-0.005) && (value) < R((expected) + 0.005))

enum { ROOM = 1, HERO, JUMPER, FLY, ARM };

typedef struct {
  uint32_t words[4096], length;
} file;

static file room, arm, snapshot;
static jostle_blob blobs[2];

static void check(int holds, int line) {
  if (holds) return;
  printf("saved.c:%d does not hold\n", line);
  exit(1);
}

static void read_file(const char *path, file *into) {
  FILE *stream = fopen(path, "rb");
  CHECK(stream != NULL);
  into->length = (uint32_t)fread(into->words, 1, sizeof into->words, stream);
  fclose(stream);
}

static jostle_world *new_world(void) {
  jostle_world_def def;
  jostle_world *world;
  uint32_t bytes;
  OK(jostle_world_def_default(&def, sizeof def));
  def.joints = 2, def.movers = 6, def.cache = 16;
  OK(jostle_world_size(&def, &bytes));
  OK(jostle_world_init(malloc(bytes), bytes, &def, &world));
  return world;
}

static void run(jostle_world *world, int steps) {
  while (steps--) OK(jostle_step(world, R(1.0 / 60)));
}

static jostle_handle add(jostle_world *world, uint32_t user, jostle_vec3 position) {
  jostle_settings settings;
  jostle_mover_def def;
  jostle_handle mover;
  OK(jostle_settings_default(&settings, sizeof settings));
  OK(jostle_mover_def_default(&def, sizeof def));
  def.position = position, settings.user = user;
  if (user == HERO) settings.friction = R(0.5), settings.flags |= JOSTLE_BUMP_VELOCITY;
  OK(jostle_add_mover(world, &def, &settings, &mover));
  return mover;
}

/* A second has gone by. The hero has coasted to a stop, the jumper is high in the air with a carried
   velocity, the fly stands on the wall, and the hatch has moved aside. An arm is bent. */
static void write_game(const char *path) {
  const jostle_bone bent[] = {{{{R(1), 0, 0, 0}, {0, R(1), 0, 0}, {0, 0, R(1), 0}}},
                              {{{0, R(1), 0, 0}, {R(-1), 0, 0, R(1)}, {0, 0, R(1), 0}}}};
  jostle_world *world = new_world();
  jostle_handle level, hatch, statue;
  jostle_instance_def def;
  uint32_t count;
  OK(jostle_attach(world, &blobs[0], ROOM, &level));
  OK(jostle_add_movables(world, level, &count));
  OK(jostle_find_movables(world, level, 1, &hatch, 1, &count));
  OK(jostle_move_instance(world, hatch, &V(-3, 2, -6), NULL));

  const jostle_handle hero = add(world, HERO, V(2, 0.01, 0));
  const jostle_handle jumper = add(world, JUMPER, V(-2, 25, 0)), fly = add(world, FLY, V(2, 2, -4));
  OK(jostle_set_carried_velocity(world, jumper, &V(0, 0, 1)));
  OK(jostle_set_up(world, fly, &V(-1, 0, 0)));
  OK(jostle_set_velocity(world, hero, &V(0, 0, 0.1)));

  OK(jostle_instance_def_default(&def, sizeof def));
  def.body.shape.kind = JOSTLE_TRIANGLES, def.position = V(0, 0, 4), def.user = ARM;
  OK(jostle_add_instance(world, &def, &blobs[1], &statue));
  OK(jostle_set_pose(world, statue, bent, 2, &count));

  run(world, 60);
  OK(jostle_save(world, snapshot.words, sizeof snapshot.words, &snapshot.length));
  FILE *stream = fopen(path, "wb");
  CHECK(stream && fwrite(snapshot.words, snapshot.length, 1, stream) == 1 && !fclose(stream));
}

static jostle_hit look_down(const jostle_world *world, jostle_vec3 from) {
  const jostle_ray ray = {from, V(0, -1, 0), R(10)};
  jostle_filter filter;
  jostle_hit hit;
  OK(jostle_filter_default(&filter, sizeof filter));
  OK(jostle_cast_ray(world, &ray, &filter, &hit, sizeof hit));
  return hit;
}

/* A twin of the hero runs into the wall, and then takes the hero's place. */
static void move_a_twin(jostle_world *world, jostle_handle hero) {
  jostle_character twin;
  jostle_collision collision;
  jostle_tread tread;
  jostle_filter others;
  OK(jostle_filter_default(&others, sizeof others));
  others.targets = JOSTLE_LEVELS;
  OK(jostle_character_default(&twin, sizeof twin));
  OK(jostle_get_character(world, hero, &twin, sizeof twin));
  twin.velocity.x = R(40);
  OK(jostle_move(world, &twin, NULL, &others, R(0.1), NULL, 0));
  OK(jostle_character_contact(world, &twin, NULL, JOSTLE_WALL, &collision, sizeof collision));
  CLOSE(collision.hit.point.x, 5);
  OK(jostle_character_tread(world, &twin, NULL, &tread, sizeof tread));
  CLOSE(tread.normal.y, 1);
  OK(jostle_set_character(world, hero, &twin));
  OK(jostle_get_contact(world, hero, JOSTLE_GROUND, &collision, sizeof collision));
  CLOSE(collision.hit.point.x, 5 - 0.4 - 0.01);
  OK(jostle_get_tread(world, hero, &tread, sizeof tread));
  CLOSE(tread.stepped, 0);
}

/* One triangle, built into a level far from the room. */
static void build_a_deck(jostle_world *world) {
  static uint32_t words[1024];
  const jostle_vec3 vertices[] = {V(20, 2, 0), V(20, 2, 9), V(29, 2, 0)};
  const uint32_t indices[] = {0, 1, 2};
  const uint16_t materials[] = {7};
  const jostle_surface surface = {7, 1, 1};
  const jostle_mesh mesh = {vertices, 3, indices, 1, materials, &surface, 1};
  jostle_blob deck;
  jostle_handle level;
  uint32_t bytes;
  OK(jostle_build_level_size(&mesh, &bytes));
  CHECK(bytes <= sizeof words);
  OK(jostle_build_level(&mesh, words, bytes, &deck));
  OK(jostle_attach(world, &deck, 0, &level));
  CHECK(look_down(world, V(22, 3, 2)).material == 7);
}

static void play_on(const char *path) {
  jostle_world *world = new_world();
  read_file(path, &snapshot);
  OK(jostle_restore(world, snapshot.words, snapshot.length, blobs, 2));

  const jostle_hit hero = look_down(world, V(2, 3, 0)), jumper = look_down(world, V(-2, 25, 1));
  const jostle_hit fly = look_down(world, V(4, 3.5, -4)), hand = look_down(world, V(0.8, 3, 4));
  const jostle_hit hatch = look_down(world, V(-3, 5, -6));
  CHECK(hero.user == HERO && jumper.user == JUMPER && fly.user == FLY);
  CHECK(hand.user == ARM && hand.bone == 1 && hatch.user == 1);
  CLOSE(hand.point.y, 1.2);
  CLOSE(hatch.point.y, 2);

  jostle_vec3 position;
  jostle_settings settings;
  jostle_mover_state state;
  OK(jostle_get_position(world, hatch.handle, &position));
  CLOSE(position.x, -3);
  OK(jostle_settings_default(&settings, sizeof settings));
  OK(jostle_get_settings(world, hero.handle, &settings, sizeof settings));
  CLOSE(settings.friction, 0.5);

  OK(jostle_walk_along(world, fly.handle, &V(0, 0, -1)));
  run(world, 30);
  OK(jostle_get_mover(world, jumper.handle, &state, sizeof state));
  CLOSE(state.position.z, 1.5);
  CLOSE(state.carried_velocity.z, 1);
  OK(jostle_get_mover(world, fly.handle, &state, sizeof state));
  CLOSE(state.position.x, 5 - 0.01);
  CLOSE(state.position.z, -4.5);
  CLOSE(state.ground.normal.x, -1);
  move_a_twin(world, hero.handle);
  build_a_deck(world);
}

int main(int count, char **arguments) {
  CHECK(count > 1);
  read_file("room.blob", &room);
  read_file("arm.blob", &arm);
  OK(jostle_load_level(room.words, room.length, &blobs[0]));
  OK(jostle_load_model(arm.words, arm.length, &blobs[1]));
  if (count > 2) write_game(arguments[1]);
  play_on(arguments[1]);
}
