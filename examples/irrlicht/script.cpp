// The script reaches the game only through its input. Expected values come from yard.hpp and
// dummy.hpp, for a player of radius 0.4 who keeps a skin of 0.01 from the level.
#include "script.hpp"

#include <algorithm>
#include <cstdio>

#include "ids.h"

namespace {

constexpr float RADIUS = 0.4f, SKIN = 0.01f, CLOSE = 0.005f;
constexpr Vec3 NORTH = {0, 0, -1}, EAST = {1, 0, 0}, WEST = {-1, 0, 0};

class Script {
 public:
  Script(Game &game, const Photographer &photograph) : game_(game), photograph_(photograph) {}

  int play() {
    walks_up_to_a_crate();
    jumps_onto_the_crate();
    shoots_the_wall();
    shoots_the_dummy();
    opens_the_door();
    rides_the_lift();
    is_jostled();
    poses_for_a_picture();
    return failures_;
  }

 private:
  void walks_up_to_a_crate() {
    run(5, {});
    run(30, {EAST});
    near("half a second's walk ends at x", feet().x, PLAYER_START.x + WALK_SPEED / 2);
    check("the ground is paving", me().ground.material == SURFACE_PAVING);
    run(60, {EAST});
    near("the crate stops the player at x", feet().x, 5 - RADIUS - SKIN);
    check("the wall is wood, facing west",
          me().wall.material == SURFACE_WOOD && dot(me().wall.normal, WEST) > 0.999f);
    check("hitting it is one event", take_events(JOSTLE_HIT_LEVEL, LEVEL) == 1);
  }

  void jumps_onto_the_crate() {
    seen_.clear();
    float peak = 0;
    for (int i = 0; i < 50; i++) {
      run(1, {i >= 15 && i < 35 ? EAST : Vec3{}, EAST, i == 0});
      peak = std::max(peak, feet().y);
    }
    // Gravity acts before each move, which costs half a step of the first speed.
    near("the jump peaks at y", peak,
         SKIN + JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY) - JUMP_SPEED * DT / 2);
    near("it ends on the crate, at y", feet().y, 1 + SKIN);
    check("the player left the ground once", take_events(JOSTLE_LEFT_GROUND, LEVEL) == 1);
    check("and landed once", take_events(JOSTLE_LANDED, LEVEL) == 1);
  }

  void shoots_the_wall() {
    walk_to({2.5f, 0, 0});
    const Vec3 spot = {6.6f, 2.6f, -8};
    const jostle::Hit hit = shoot(spot);
    check("a shot meets brick", hit.user == LEVEL && hit.material == SURFACE_BRICK);
    near("off its aim by", length(hit.point - spot), 0);
    near("its decal's area is", area(newest()), DECAL_WIDTH * DECAL_WIDTH, 0.001f);
    // 0.1 m from the doorway's edge, a quarter of the mark has no wall under it.
    shoot({1.6f, 2.9f, -8});
    near("one cut by the doorway has", area(newest()), 0.75f * DECAL_WIDTH * DECAL_WIDTH, 0.001f);
    for (Vec3 more : {Vec3{7.2f, 3.1f, -8}, {2.9f, 3.4f, -8}, {-2.4f, 2.4f, -8}, {8.5f, 1, -6}})
      shoot(more);
  }

  void shoots_the_dummy() {
    walk_to({DUMMY_PLACE.x + 0.5f, 0, 0});
    // At the top of the wave, the east forearm is well outside the dummy's capsule.
    const float lean = JOINTS[CHEST].swing, raised = lean + JOINTS[EAST_ARM].swing;
    const Vec3 shoulder = turn(JOINTS[EAST_ARM].pivot - JOINTS[CHEST].pivot, lean);
    const Vec3 arm = DUMMY_PLACE + JOINTS[CHEST].pivot + shoulder + turn(EAST * 0.65f, raised);
    wait_for_wave(0.25f);
    const jostle::Hit hit = shoot(arm);
    check("a shot meets the dummy's raised arm", hit.handle == game_.dummy && hit.bone == EAST_ARM);
    near("from the arm's axis by", length(hit.point - arm), ARM_RADIUS);
    const Decal mark = newest();
    check("it leaves a decal there", mark.hit.handle == game_.dummy && area(mark) > 0.05f);
    float apart = 0;
    for (const jostle_decal_vertex &vertex : mark.vertices)
      apart = std::max(apart, length(game_.place(mark, vertex) - vertex.position));
    near("skinning it by its weights is off by", apart, 0, 0.001f);

    wait_for_wave(0.75f);
    check("with the arm down, the same shot meets the wall", shoot(arm).user == LEVEL);
    check("and the decal went down with the arm",
          std::all_of(mark.vertices.begin(), mark.vertices.end(), [&](const auto &vertex) {
            return game_.place(mark, vertex).y < DUMMY_PLACE.y + JOINTS[EAST_ARM].pivot.y;
          }));
    wait_for_wave(0);
    check("a shot meets its chest", shoot(DUMMY_PLACE + Vec3{0, 1.4f, 0}).bone == CHEST);
    photograph_("dummy", unit({-0.25f, -0.1f, -1}), false);
  }

  void opens_the_door() {
    walk_to({0, 0, -4.1f});
    const Vec3 beyond = {0, 2.5f, -14};
    const jostle::Hit hit = shoot(beyond);
    check("the shut door stops a shot", hit.handle == game_.door);
    near("at z", hit.point.z, DOOR_SHUT.z + DOOR_HALF.z);
    seen_.clear();
    for (int i = 0; i < 60 && !take_events(JOSTLE_TOUCH, TRIGGER_PORCH); i++) run(1, {NORTH});
    near("the trigger is touched at z", feet().z, PORCH.max.z + RADIUS, WALK_SPEED * DT);
    near("with the door still at x", game_.state(game_.door).position.x, 0);
    run(25, {});
    photograph_("door", unit({0.1f, -0.15f, -1}), true);
    run(35, {});
    near("a second later it is at x", game_.state(game_.door).position.x, DOOR_TRAVEL);
    near("and a shot goes through, to z", shoot(beyond).point.z, beyond.z);
    walk_to({0.5f, 0, -11.5f});
    check("the player walks through, and out of the trigger",
          take_events(JOSTLE_UNTOUCH, TRIGGER_PORCH) == 1);
    run(60, {});
    near("the door shuts again, to x", game_.state(game_.door).position.x, 0);
    walk_to({0, 0, -5});
  }

  void rides_the_lift() {
    walk_to({LIFT_DOWN.x + 2, 0, LIFT_DOWN.z});
    walk_to(LIFT_DOWN);
    check("the player steps onto the lift", me().ground.handle == game_.lift);
    const float start = feet().y;
    seen_.clear();
    run(60, {});
    near("in a second it carries them up by", feet().y - start, LIFT_SPEED);
    photograph_("lift", unit({-0.8f, -0.35f, -0.6f}), false);
    run(90, {});
    near("it stops with them at y", feet().y, 3 + SKIN);
    check("they never left it", take_events(JOSTLE_LEFT_GROUND, LIFT) == 0);
    walk_to({-8, 0, LIFT_DOWN.z});
    run(150, {});
    near("they stay on the balcony, at y", feet().y, 3 + SKIN);
    near("while it goes down, to y", game_.state(game_.lift).position.y, LIFT_DOWN.y);
  }

  void is_jostled() {
    walk_to({-8, 0, 0});
    run(30, {});
    run(30, {EAST});
    seen_.clear();
    const Vec3 start = feet();
    float nearest = INFINITY;
    for (int i = 0; i < 240; i++) {
      run(1, {});
      for (jostle::Handle walker : game_.crowd)
        nearest = std::min(nearest, length(game_.state(walker).position - feet()));
      if (i == 30) photograph_("crowd", unit({0.6f, -0.4f, -0.7f}), true);
    }
    check("the crowd bumps a player who stands in its way", take_events(JOSTLE_BUMP, WALKER) > 0);
    check("and shoves them by more than their radius", length(feet() - start) > RADIUS);
    near("the nearest that anyone came is", nearest, 2 * RADIUS, 0.03f);
    near("the player is still on the floor, at y", feet().y, SKIN);
  }

  void poses_for_a_picture() {
    walk_to({-7.5f, 0, 4});
    walk_to({1, 0, 4});
    walk_to({0.4f, 0, 0.8f});
    wait_for_wave(0.2f);
    photograph_("yard", unit({-0.1f, -0.24f, -1}), false);
  }

  // Playing

  jostle::MoverState me() const { return game_.state(game_.player); }
  Vec3 feet() const { return me().position; }
  const Decal &newest() const { return game_.decals.at(game_.decals.size() - 1); }

  void run(int steps, const Input &input) {
    for (int i = 0; i < steps; i++) {
      game_.update(input);
      seen_.insert(seen_.end(), game_.events.begin(), game_.events.end());
    }
  }

  void walk_to(Vec3 goal) {
    for (int i = 0; i < 600; i++) {
      const Vec3 left = flat(goal - feet());
      if (length(left) < CLOSE && me().ground.handle) return;
      run(1, {unit(left) * std::min(1.0f, length(left) / (WALK_SPEED * DT))});
    }
    check("the player gets where they are going", false);
  }

  // Waits until the next step is at that share of the dummy's wave.
  void wait_for_wave(float share) {
    const long period = std::lround(WAVE_SECONDS / DT);
    while ((game_.steps + 1) % period != std::lround(share * float(period))) run(1, {});
  }

  jostle::Hit shoot(Vec3 at) {
    run(1, {{}, at - feet() - SIGHT, false, true});
    return game_.last_shot;
  }

  // Checking

  // Counts the events of a kind between the player and another, and forgets them.
  long take_events(uint32_t kind, uint32_t other) {
    const auto taken = std::remove_if(seen_.begin(), seen_.end(), [&](const jostle::Event &event) {
      return event.kind == kind && ((event.mover_user == PLAYER && event.other_user == other) ||
                                    (event.mover_user == other && event.other_user == PLAYER));
    });
    const long count = seen_.end() - taken;
    seen_.erase(taken, seen_.end());
    return count;
  }

  static Vec3 turn(Vec3 a, float angle) {
    const float c = std::cos(angle), s = std::sin(angle);
    return {c * a.x - s * a.y, s * a.x + c * a.y, a.z};
  }

  static float area(const Decal &decal) {
    float sum = 0;
    for (size_t i = 0; i < decal.vertices.size(); i += 3) {
      const jostle_decal_vertex *v = &decal.vertices[i];
      sum += length(cross(v[1].position - v[0].position, v[2].position - v[0].position)) / 2;
    }
    return sum;
  }

  void check(const char *what, bool holds) {
    std::printf("%s %s\n", holds ? "ok    " : "FAILED", what);
    failures_ += !holds;
  }

  void near(const char *what, float found, float expected, float within = CLOSE) {
    char line[160];
    std::snprintf(line, sizeof line, "%s %.4f (%.4f, within %.3f)", what, found, expected, within);
    check(line, std::fabs(found - expected) <= within);
  }

  Game &game_;
  const Photographer &photograph_;
  std::vector<jostle::Event> seen_;
  int failures_ = 0;
};

}  // namespace

int play_script(Game &game, const Photographer &photograph) {
  return Script(game, photograph).play();
}
