/* A saved game: `saved FILE` restores it and plays on, and `saved FILE write` makes it first. */
#include <stdio.h>
#include <stdlib.h>

#include "jostle.h"

#define R JOSTLE_REAL
#define V(x, y, z) ((jostle_vec3){R(x), R(y), R(z)})
#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == JOSTLE_OK)
#define CLOSE(value, expected) CHECK((value) > R((expected)-0.005) && (value) < R((expected) + 0.005))

enum { ROOM = 1, HERO, LIFT, ARM, CRATE };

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
  def.joints = 2;
  OK(jostle_world_size(&def, &bytes));
  OK(jostle_world_init(malloc(bytes), bytes, &def, &world));
  return world;
}

static void run(jostle_world *world, int steps) {
  while (steps--) OK(jostle_step(world, R(1.0 / 60)));
}

/* The hero has walked for a second toward the wall, past a lift with a crate on it and a bent arm. */
static void write_game(const char *path) {
  const jostle_bone bent[] = {{{{R(1), 0, 0, 0}, {0, R(1), 0, 0}, {0, 0, R(1), 0}}},
                              {{{0, R(1), 0, 0}, {R(-1), 0, 0, R(1)}, {0, 0, R(1), 0}}}};
  jostle_world *world = new_world();
  jostle_handle handle;
  jostle_settings settings;
  jostle_mover_def hero;
  jostle_prop_def box;
  jostle_instance_def statue;
  uint32_t count;
  OK(jostle_attach(world, &blobs[0], ROOM, &handle));
  OK(jostle_add_triggers(world, handle, &count));

  OK(jostle_settings_default(&settings, sizeof settings));
  OK(jostle_mover_def_default(&hero, sizeof hero));
  hero.position = V(0, 0.01, 0), hero.velocity = V(2, 0, 0), settings.user = HERO;
  OK(jostle_add_mover(world, &hero, &settings, &handle));

  OK(jostle_prop_def_default(&box, sizeof box));
  box.body.half = V(1, 0.1, 1), box.position = V(0, 1, -5), settings.user = LIFT;
  OK(jostle_add_platform(world, &box, NULL, &settings, &handle));
  box.body.half = V(0.5, 0.5, 0.5), box.position = V(0, 1.7, -5), settings.user = CRATE;
  OK(jostle_add_prop(world, &box, NULL, &settings, &handle));

  OK(jostle_instance_def_default(&statue, sizeof statue));
  statue.body.shape.kind = JOSTLE_TRIANGLES, statue.position = V(0, 0, 4), statue.user = ARM;
  OK(jostle_add_instance(world, &statue, &blobs[1], &handle));
  OK(jostle_set_pose(world, handle, bent, 2, &count));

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

static void play_on(const char *path) {
  jostle_world *world = new_world();
  read_file(path, &snapshot);
  OK(jostle_restore(world, snapshot.words, snapshot.length, blobs, 2));

  const jostle_hit hero = look_down(world, V(2, 3, 0)), crate = look_down(world, V(0, 3, -5));
  const jostle_hit lift = look_down(world, V(0.8, 3, -5)), hand = look_down(world, V(0.8, 3, 4));
  const jostle_hit floor = look_down(world, V(3, 3, 3));
  CHECK(hero.user == HERO && crate.user == CRATE && lift.user == LIFT && floor.user == ROOM);
  CHECK(hand.user == ARM && hand.bone == 1);
  CLOSE(hero.point.y, 1.81);
  CLOSE(crate.point.y, 2.11);
  CLOSE(lift.point.y, 1.1);
  CLOSE(hand.point.y, 1.2);

  jostle_handle trigger;
  jostle_mover_state state;
  uint32_t count;
  OK(jostle_find_triggers(world, floor.handle, 1, &trigger, 1, &count));
  CHECK(count == 1);
  run(world, 120);
  OK(jostle_get_mover(world, hero.handle, &state, sizeof state));
  CLOSE(state.position.x, 5 - 0.4 - 0.01);
  CHECK(state.ground.handle == floor.handle);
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
