// Walks a character through the harness's room, with every function of jostle.hpp.
#include <stdio.h>
#include <stdlib.h>

#include "jostle.hpp"

extern "C" const unsigned char room_blob[];
extern "C" const uint32_t room_blob_size;

using jostle::real;
using jostle::vec3;

#define CHECK(condition) check(static_cast<bool>(condition), __LINE__)

namespace {

constexpr jostle::Real dt = real(1.0 / 60);

void check(bool holds, int line) {
  if (holds) return;
  printf("game.cpp:%d does not hold\n", line);
  exit(1);
}

bool close(jostle::Real value, double expected) {
  return value > real(expected - 0.002) && value < real(expected + 0.002);
}

void walk_to_the_wall(jostle::World world, jostle::Handle hero) {
  int hits = 0;
  for (int step = 0; step < 120; step++) {
    CHECK(world.walk(hero, real(4), 0) && world.step(dt));
    for (uint32_t i = 0; i < world.event_count()->count; i++) {
      hits += world.get_event(i)->kind == JOSTLE_HIT_LEVEL;
    }
  }
  auto state = world.get_mover(hero);
  CHECK(hits == 1 && state->ground.handle && close(state->position.x, 5 - 0.4 - 0.01));
}

void look_around(jostle::World world, jostle::Handle hero) {
  const jostle::Ray ray{vec3(0, 1, 0), vec3(1, 0, 0), real(20)};
  jostle::Filter others;
  others.ignore = jostle::mover_bit(hero);
  jostle::Hit hits[2];
  CHECK(world.cast_ray(ray)->handle == hero && *world.cast_ray_any(ray));
  CHECK(*world.cast_ray_all(ray, hits, 2) == 2 && close(hits[1].distance, 5));
  CHECK(close(world.cast_sphere(ray, real(0.25), others)->distance, 4.75));
  CHECK(close(world.sweep(jostle::cylinder(real(0.5), real(1)), ray, others)->distance, 4.5));
  CHECK(*world.overlap(jostle::sphere(real(1)), vec3(4.5, 1, 5), hits, 2) == 1);
  CHECK(close(world.closest_point(vec3(3, 3, 5), real(4))->distance, 2));
}

void leap_and_rewind(jostle::World world, jostle::Handle hero) {
  static unsigned char snapshot[16384];
  const uint32_t hash = *world.hash(), length = *world.save(snapshot, sizeof snapshot);
  CHECK(length > 0 && length <= *world.snapshot_size());

  jostle::Settings settings = *world.get_settings(hero);
  settings.gravity = 0;
  CHECK(world.set_settings(hero, settings) && world.teleport(hero, vec3(0, 1, 0)));
  CHECK(world.resize(hero, jostle::capsule(real(0.3), real(1))));
  CHECK(world.set_velocity(hero, vec3(1, 0, 0)) && world.add_velocity(hero, vec3(0, 2, 0)));
  jostle::Vec3 end{};
  CHECK(world.step_traced(real(0.5), [&](jostle::Handle, const jostle::Vec3 &at) { end = at; }));
  CHECK(close(end.x, 0.5) && close(end.y, 2));

  CHECK(world.restore(snapshot, length) && *world.hash() == hash);
}

}  // namespace

int main() {
  static jostle::Memory<> memory;
  auto world = memory.init();
  auto room = jostle::load_level(room_blob, room_blob_size);
  CHECK(world && room && *jostle::world_size() <= sizeof memory);
  CHECK(close(jostle::level_bounds(*room)->max.y, 4));
  CHECK(jostle::load_trusted(room_blob, 8).code == JOSTLE_CUT_OFF);
  const jostle::Handle level = *world->attach(*room);

  jostle::MoverDef def;
  def.position = vec3(0, 0.5, 0);
  jostle::Handle hero = *world->add_mover(def), listed = 0;
  CHECK(*world->list_movers(&listed, 1) == 1 && listed == hero);
  walk_to_the_wall(*world, hero);
  look_around(*world, hero);
  leap_and_rewind(*world, hero);

  CHECK(world->remove(hero) && world->set_enabled(level, false));
  auto gone = world->get_mover(hero);
  CHECK(!gone && *gone.message() && !jostle::World().step(dt));
  printf("walked to the wall in %s\n", real(1) == 1 ? "f32" : "fixed");
}
