// The game's rules. All of its collision is Jostle's, and it knows nothing of Irrlicht.
#pragma once

#include <deque>
#include <stdexcept>

#include "dummy.hpp"
#include "yard.hpp"

constexpr float DT = 1.0f / 60, GRAVITY = 20, WALK_SPEED = 4, JUMP_SPEED = 7, DECAL_WIDTH = 0.4f;

// Shots start over the player's head, so that the camera can look along them from behind.
constexpr Vec3 SIGHT = {0, 2.2f, 0};

// The values that come back in hits and events. The level's trigger has TRIGGER_PORCH, of ids.h.
enum User : uint32_t { LEVEL = 1, PLAYER, WALKER, LIFT, DOOR, DUMMY };

// What the player asks for in one step.
struct Input {
  Vec3 walk{};  // level, and no longer than one
  Vec3 aim = {0, 0, -1};
  bool jump = false, shoot = false;
};

struct Decal {
  jostle::Hit hit;
  Vec3 origin;  // where the thing that it is on was
  std::vector<jostle_decal_vertex> vertices;
};

// These throw if Jostle refused a call.
inline void must(jostle_status status) {
  if (status != JOSTLE_OK) throw std::runtime_error(jostle_status_message(status));
}
inline void must(jostle::Status status) { must(status.code); }
template <class T>
T must(const jostle::Result<T> &result) {
  must(result.code);
  return *result;
}

struct Game {
  Game();

  // Plays one step of DT.
  void update(const Input &input);

  jostle::MoverState state(jostle::Handle mover) const { return must(world.get_mover(mover)); }
  // Where a decal's vertex is now: it moves with a platform, and bends with the dummy.
  Vec3 place(const Decal &decal, const jostle_decal_vertex &vertex) const;
  // A mark on whatever is under a mover.
  Decal shadow(jostle::Handle mover) const;
  // A place behind the player, with no wall in between.
  Vec3 camera(Vec3 aim) const;

  jostle::World world;
  jostle::Handle player = 0, lift = 0, door = 0, dummy = 0;
  std::array<jostle::Handle, CROWD> crowd{};
  int steps = 0;
  Pose pose = dummy_pose(0);
  std::vector<jostle::Event> events;  // of the last step
  jostle::Hit last_shot{};
  std::deque<Decal> decals;

 private:
  jostle::Handle add_character(Vec3 position, User user, float mass);
  jostle::Handle add_platform(Vec3 position, Vec3 half, User user);
  void steer_player(const Input &input);
  void steer_crowd();
  void drive(jostle::Handle platform, Vec3 goal, float speed);
  void animate_dummy();
  void read_events();
  void shoot(Vec3 aim);
  Decal project(const jostle::Hit &hit, float width) const;

  // Instances: the trigger, two platforms and the dummy's hit model.
  jostle::Memory<JOSTLE_DEFAULT_EVENTS, 4, JOSTLE_DEFAULT_SCRATCH, BONES> memory_;
  int on_porch_ = 0;
};
