// Walks a character through the harness's room, with every function of jostle.hpp.
#include <stdio.h>
#include <stdlib.h>

#include "jostle.hpp"

extern "C" const unsigned char room_blob[], arm_blob[];
extern "C" const uint32_t room_blob_size, arm_blob_size;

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

void test_models(const jostle::Blob &arm) {
  const jostle::Placed a{&arm, nullptr, 0, JOSTLE_HULLS, {}, {0, 0, 0, real(1)}};
  jostle::Placed b = a;
  b.position.x = real(0.3);
  CHECK(jostle::model_counts(arm)->bones == 2 && jostle::bone_name(arm, 1)->text[0] == 'l');
  CHECK(*jostle::model_contains(a, vec3(0, 0.5, 0)) && *jostle::models_overlap(a, b));
  CHECK(close(jostle::models_contact(a, b)->distance, -0.1));
  CHECK(*jostle::models_stage(a, 0, b, 0, JOSTLE_STAGE_ELLIPSOIDS) != JOSTLE_NOT);
}

void test_bodies(const jostle::Blob &arm) {
  jostle::InstanceDef ball, model;
  ball.body.shape = jostle::sphere(real(0.5));
  ball.position.x = real(0.5);
  model.body.shape.kind = JOSTLE_HULLS;
  CHECK(close(jostle::bodies_gap(ball, nullptr, model, &arm, 0)->distance, -0.2));
  const jostle::Ray ray{vec3(-2, 0.5, 0), vec3(1, 0, 0), real(5)};
  CHECK(close(jostle::body_ray(model, &arm, ray)->distance, 1.8));
}

void ride_into_the_trigger(jostle::World world, jostle::Handle level, jostle::Handle hero) {
  jostle::Handle trigger = 0, inside = 0;
  CHECK(*world.add_triggers(level) == 1 && *world.find_triggers(level, 1, &trigger, 1) == 1);
  jostle::Handle hatch = 0;
  CHECK(*world.add_movables(level) == 1 && *world.find_movables(level, 1, &hatch, 1) == 1 && world.remove(hatch));
  jostle::PropDef def;
  def.position = vec3(-2, 0.5, 0);
  const jostle::Handle lift = *world.add_platform(def);
  CHECK(world.teleport(hero, vec3(-2, 1.02, 0)) && world.walk(hero, 0, 0) && world.step(real(0.2)));
  CHECK(world.set_rotation(lift, {0, real(1), 0, real(1)}) && world.move_platform(lift, vec3(-2, 0.5, 7)));
  CHECK(world.step(dt) && close(world.get_rotation(lift)->y, 0.7071));
  CHECK(*world.touching(trigger, &inside, 1) == 1 && inside == hero);
  def.position.z = real(-5);
  CHECK(world.add_prop(def) && world.room(level, def.position));
  CHECK(world.set_stages(0) && world.get_counters()->ellipsoids == 0);
}

void mark_an_arm(jostle::World world, const jostle::Blob &arm, jostle::Handle hero) {
  const jostle::Bone straight{{{real(1), 0, 0, 0}, {0, real(1), 0, 0}, {0, 0, real(1), 0}}};
  const jostle::Bone pose[] = {straight, straight};
  CHECK(world.set_hit_model(hero, &arm, JOSTLE_SPHERES) && *world.set_pose(hero, pose, 2));
  jostle::InstanceDef def;
  def.body.shape.kind = JOSTLE_TRIANGLES;
  CHECK(world.add_instance(def, &arm));
  auto hit = world.cast_ray({vec3(-2, 0.5, 0), vec3(1, 0, 0), real(5)});
  CHECK(close(world.hit_triangle(*hit)->corners[0].x, -0.2));
  jostle::DecalVertex vertices[3];
  CHECK(*world.decal(*jostle::decal_def_default(*hit, real(0.1)), vertices, 3) >= 6);
  int lines = 0;
  CHECK(world.draw(JOSTLE_DRAW_TRIANGLES, {}, real(9), [&](uint32_t, auto &, auto &) { lines++; }));
  CHECK(lines > 0);
}

void glide_in_a_world_for_one() {
  static jostle::Memory<16, 0, JOSTLE_DEFAULT_SCRATCH, 0, 1, 0> memory;
  jostle::World world = *memory.init();
  const jostle::Handle glider = *world.add_mover({});
  CHECK(world.add_mover({}).code == JOSTLE_FULL);
  CHECK(world.set_carried_velocity(glider, vec3(3, 0, 0)) && world.step(real(0.1)));
  CHECK(close(world.get_mover(glider)->position.x, 0.3));
  CHECK(close(world.get_mover(glider)->carried_velocity.x, 3));
}

void land_on_a_deck_that_is_built() {
  static jostle::Memory<16, 1> memory;
  static uint32_t words[768];
  const jostle::Vec3 vertices[] = {vec3(-9, 0, -9), vec3(0, 0, 9), vec3(9, 0, -9)};
  const uint32_t indices[] = {0, 1, 2};
  const jostle::Mesh mesh{vertices, 3, indices, 1, nullptr, nullptr, 0};
  CHECK(*jostle::build_level_size(mesh) <= sizeof words);
  jostle::World world = *memory.init();
  const jostle::Handle deck = *world.attach(*jostle::build_level(mesh, words, sizeof words));

  jostle::Character ghost;
  ghost.position = vec3(0, 0.1, 0);
  CHECK(world.move(ghost, real(0.2))->ground.handle == deck);
  CHECK(close(world.character_contact(ghost, JOSTLE_GROUND)->speed, 2));
  CHECK(close(world.character_tread(ghost)->normal.y, 1));

  const jostle::Handle twin = *world.add_mover({});
  CHECK(world.set_character(twin, ghost) && close(world.get_character(twin)->position.y, 0.01));
  jostle::InstanceDef def;
  def.position = vec3(3, 0.5, 0);
  const jostle::Handle door = *world.add_instance(def);
  CHECK(world.move_instance(door, vec3(1.5, 0.5, 0)) && world.step(dt));
  CHECK(close(world.get_position(door)->x, 1.5));
  CHECK(world.set_up(twin, vec3(0, 1, 0)) && world.walk_along(twin, vec3(4, 0, 0)) && world.step(real(0.2)));
  CHECK(world.get_contact(twin, JOSTLE_WALL)->hit.handle == door);
  CHECK(close(world.get_event_contact(0)->speed, 4) && close(world.get_tread(twin)->stepped, 0));
}

}  // namespace

int main() {
  static jostle::Memory<64, 8, JOSTLE_DEFAULT_SCRATCH, 2> memory;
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
  const jostle::Blob arm = *jostle::load_model(arm_blob, arm_blob_size);
  test_models(arm);
  test_bodies(arm);
  ride_into_the_trigger(*world, level, hero);
  mark_an_arm(*world, arm, hero);
  glide_in_a_world_for_one();
  land_on_a_deck_that_is_built();

  CHECK(world->remove(hero) && world->set_enabled(level, false));
  auto gone = world->get_mover(hero);
  CHECK(!gone && *gone.message() && !jostle::World().step(dt));
  printf("walked to the wall in %s\n", real(1) == 1 ? "f32" : "fixed");
}
