// One step of the game, from input to events, and the world that it is played in.
#include "game.hpp"

#include <algorithm>

#include "ids.h"

extern "C" const unsigned char yard_blob[], dummy_blob[];
extern "C" const uint32_t yard_blob_size, dummy_blob_size;

void Game::update(const Input &input) {
  steps++;
  steer_player(input);
  steer_crowd();
  const bool ridden = state(player).ground.handle == lift;
  drive(lift, LIFT_DOWN + Vec3{0, ridden ? LIFT_TRAVEL : 0, 0}, LIFT_SPEED);
  drive(door, DOOR_SHUT + Vec3{on_porch_ ? DOOR_TRAVEL : 0, 0, 0}, DOOR_SPEED);
  animate_dummy();
  must(world.step(DT));
  read_events();
  // After the step, so that a shot meets things where they are drawn.
  if (input.shoot) shoot(input.aim);
}

Game::Game() : world(must(memory_.init())) {
  const jostle::Blob yard = must(jostle::load_level(yard_blob, yard_blob_size));
  uint32_t triggers;
  must(jostle_add_triggers(world.c(), must(world.attach(yard, LEVEL)), &triggers));
  lift = add_platform(LIFT_DOWN, LIFT_HALF, LIFT);
  door = add_platform(DOOR_SHUT, DOOR_HALF, DOOR);

  player = add_character(PLAYER_START, PLAYER, 70);
  for (int i = 0; i < CROWD; i++) {
    const float angle = 2 * PI * float(i) / CROWD;
    const Vec3 out = {std::cos(angle), 0, std::sin(angle)};
    crowd[i] = add_character(RING_CENTRE + out * RING_RADIUS, WALKER, 90);
  }

  // The dummy blocks others as a heavy capsule, while shots meet its skinned triangles.
  jostle::Blob model;
  must(jostle_load_model(dummy_blob, dummy_blob_size, &model));
  dummy = add_character(DUMMY_PLACE, DUMMY, 10000);
  must(jostle_set_hit_model(world.c(), dummy, &model, JOSTLE_TRIANGLES));
}

jostle::Handle Game::add_character(Vec3 position, User user, float mass) {
  jostle::MoverDef def;
  def.position = position;
  jostle::Settings settings;
  settings.user = user;
  settings.mass = mass;
  settings.gravity = GRAVITY;
  if (user == PLAYER) settings.flags |= JOSTLE_IS_PLAYER;
  return must(world.add_mover(def, settings));
}

jostle::Handle Game::add_platform(Vec3 position, Vec3 half, User user) {
  jostle_prop_def def;
  must(jostle_prop_def_default(&def, sizeof def));
  def.position = position;
  def.body.half = half;
  jostle::Settings settings;
  settings.user = user;
  jostle::Handle platform;
  must(jostle_add_platform(world.c(), &def, nullptr, &settings, &platform));
  return platform;
}

void Game::steer_player(const Input &input) {
  must(world.walk(player, input.walk.x * WALK_SPEED, input.walk.z * WALK_SPEED));
  if (input.jump && state(player).ground.handle)
    must(world.add_velocity(player, {0, JUMP_SPEED, 0}));
}

// Nobody steers round anybody: the step pushes them apart.
void Game::steer_crowd() {
  for (int i = 0; i < CROWD; i++) {
    const Vec3 offset = flat(state(crowd[i]).position - RING_CENTRE), out = unit(offset);
    const Vec3 way = unit(cross({0, 1, 0}, out) + out * (RING_RADIUS - length(offset)));
    const float speed = 1.4f + 0.2f * float(i % 3);
    must(world.walk(crowd[i], way.x * speed, way.z * speed));
  }
}

void Game::drive(jostle::Handle platform, Vec3 goal, float speed) {
  const Vec3 now = state(platform).position;
  const Vec3 next = now + unit(goal - now) * std::min(length(goal - now), speed * DT);
  must(jostle_move_platform(world.c(), platform, &next));
}

void Game::animate_dummy() {
  pose = dummy_pose(float(steps) * DT);
  uint32_t whole;
  must(jostle_set_pose(world.c(), dummy, pose.data(), BONES, &whole));
}

void Game::read_events() {
  events.clear();
  const uint32_t count = must(world.event_count()).count;
  for (uint32_t i = 0; i < count; i++) {
    const jostle::Event event = must(world.get_event(i));
    events.push_back(event);
    // Every touch has one untouch, so counting them is enough.
    if (event.other_user == TRIGGER_PORCH)
      on_porch_ += (event.kind == JOSTLE_TOUCH) - (event.kind == JOSTLE_UNTOUCH);
  }
}

void Game::shoot(Vec3 aim) {
  constexpr size_t MAX_DECALS = 64;
  jostle::Filter filter;
  filter.ignore = jostle::mover_bit(player);
  last_shot = must(world.cast_ray({state(player).position + SIGHT, aim, 100}, filter));
  if (!last_shot.handle) return;
  if (last_shot.user != WALKER)
    decals.push_back(project(last_shot, DECAL_WIDTH));
  else if (state(last_shot.handle).ground.handle)
    must(world.add_velocity(last_shot.handle, {0, JUMP_SPEED, 0}));
  if (decals.size() > MAX_DECALS) decals.pop_front();
}

Decal Game::project(const jostle::Hit &hit, float width) const {
  constexpr uint32_t MAX_VERTICES = 384;
  jostle_decal_def def;
  must(jostle_decal_def_default(&def, sizeof def, &hit, width));
  jostle_decal_vertex vertices[MAX_VERTICES];
  uint32_t count;
  must(jostle_decal(world.c(), &def, vertices, MAX_VERTICES, sizeof *vertices, &count));
  const Vec3 origin = hit.user == LEVEL ? Vec3{} : state(hit.handle).position;
  return {hit, origin, {vertices, vertices + std::min(count, MAX_VERTICES)}};
}

Decal Game::shadow(jostle::Handle mover) const {
  jostle::Filter filter;
  filter.targets = JOSTLE_LEVELS | JOSTLE_PLATFORMS;
  const jostle::Hit hit = must(world.cast_ray({state(mover).position, {0, -1, 0}, 10}, filter));
  return hit.handle ? project(hit, 0.9f) : Decal{};
}

Vec3 Game::place(const Decal &decal, const jostle_decal_vertex &vertex) const {
  if (decal.hit.user == LEVEL) return vertex.position;
  Vec3 at = state(decal.hit.handle).position;
  if (decal.hit.user != DUMMY) return at + vertex.position - decal.origin;
  for (uint32_t i = 0; i < 3; i++)
    at = at + skin(dummy_mesh().at(3 * vertex.triangle + i), pose) * vertex.weights[i];
  return at;
}

Vec3 Game::camera(Vec3 aim) const {
  jostle::Filter filter;
  filter.targets = JOSTLE_LEVELS | JOSTLE_PLATFORMS;
  const jostle::Ray back = {state(player).position + SIGHT, unit(aim) * -1, 4.5f};
  const jostle::Hit hit = must(world.cast_sphere(back, 0.25f, filter));
  return back.from + back.direction * (hit.handle ? hit.distance : back.length);
}
