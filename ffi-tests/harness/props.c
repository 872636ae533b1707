/* Instances, triggers, platforms, props and hit models. */
#include "check.h"

static jostle_handle added;
static uint32_t count;

static jostle_instance_def instance_at(jostle_vec3 position) {
  jostle_instance_def def;
  OK(jostle_instance_def_default, &def, sizeof def);
  def.position = position;
  return def;
}

static jostle_prop_def prop_at(jostle_vec3 position) {
  jostle_prop_def def;
  OK(jostle_prop_def_default, &def, sizeof def);
  def.position = position;
  return def;
}

static void an_instance_in_each_form_stops_a_character(void) {
  const jostle_blob crate = MODEL(crate);
  const uint32_t kinds[] = {JOSTLE_BOX, JOSTLE_HULLS, JOSTLE_TRIANGLES};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    jostle_instance_def def = instance_at(V(2, 0.5, 0));
    def.body.shape.kind = kinds[i];
    OK(jostle_teleport, world, hero, &V(0, 0.01, 0));
    OK(jostle_add_instance, world, &def, &crate, &added);
    OK(jostle_walk, world, hero, R(6), 0);
    run(15);
    CLOSE(state_of(hero).position.x, 1.5 - 0.4 - 0.01);
    OK(jostle_remove, world, added);
  }
}

static void an_instance_that_moves_pushes_a_character(void) {
  const jostle_instance_def def = instance_at(V(-1, 0.5, 0));
  const jostle_quat half_turn = {R(1), 0, 0, 0};
  jostle_vec3 at;
  OK(jostle_add_instance, world, &def, NULL, &added);
  OK(jostle_move_instance, world, added, &V(0, 0.5, 0), NULL);
  run(1);
  OK(jostle_get_position, world, hero, &at);
  CLOSE_TO(at, 0.5 + 0.4 + 0.01, 0.01, 0);
  OK(jostle_move_instance, world, added, &V(-2, 0.5, 0), &half_turn);
  run(1);
  OK(jostle_get_position, world, added, &at);
  CLOSE_TO(at, -2, 0.5, 0);

  REFUSED(NULL_POINTER, jostle_move_instance, NULL, added, &at, NULL);
  REFUSED(NULL_POINTER, jostle_move_instance, world, added, NULL, NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_move_instance, world, stale, &at, NULL);
  EACH_BAD_NUMBER {
    REFUSED(OUT_OF_RANGE, jostle_move_instance, world, added, &(jostle_vec3){0, bad, 0}, NULL);
    REFUSED(OUT_OF_RANGE, jostle_move_instance, world, added, &at, &(jostle_quat){0, bad, 0, R(1)});
  }
  REFUSED(NULL_POINTER, jostle_get_position, NULL, added, &at);
  REFUSED(NULL_POINTER, jostle_get_position, world, added, NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_position, world, stale, &at);
}

static void a_bad_instance_is_not_added(void) {
  jostle_instance_def def = instance_at(V(0, 1, 0));
  REFUSED(NULL_POINTER, jostle_instance_def_default, NULL, sizeof def);
  REFUSED(TOO_SMALL, jostle_instance_def_default, &def, 4);
  REFUSED(BLOCKED, jostle_add_instance, world, &def, NULL, &added);
  def.position.x = R(3);
  REFUSED(NULL_POINTER, jostle_add_instance, NULL, &def, NULL, &added);
  REFUSED(NULL_POINTER, jostle_add_instance, world, NULL, NULL, &added);
  REFUSED(NULL_POINTER, jostle_add_instance, world, &def, NULL, NULL);
  jostle_real *const numbers[] = {&def.position.z, &def.rotation.y, &def.body.half.x};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_add_instance, world, &def, NULL, &added);
  for (int i = 0; i < JOSTLE_DEFAULT_INSTANCES; i++) OK(jostle_add_instance, world, &def, NULL, &added);
  REFUSED(FULL, jostle_add_instance, world, &def, NULL, &added);
  REFUSED(FULL, jostle_add_triggers, world, level, &count);
  REFUSED(FULL, jostle_add_movables, world, level, &count);
  def.body.shape.kind = JOSTLE_HULLS;
  REFUSED(NULL_POINTER, jostle_add_instance, world, &def, NULL, &added);
  REFUSED(WRONG_KIND, jostle_add_instance, world, &def, &room, &added);
}

#define PROPS_REFUSE(status, ...) \
  (REFUSED(status, jostle_add_prop, __VA_ARGS__), REFUSED(status, jostle_add_platform, __VA_ARGS__))

static void a_bad_prop_or_platform_is_not_added(void) {
  jostle_prop_def def = prop_at(V(3, 1, 3));
  REFUSED(NULL_POINTER, jostle_prop_def_default, NULL, sizeof def);
  REFUSED(TOO_SMALL, jostle_prop_def_default, &def, 4);
  PROPS_REFUSE(NULL_POINTER, NULL, &def, NULL, NULL, &added);
  PROPS_REFUSE(NULL_POINTER, world, NULL, NULL, NULL, &added);
  PROPS_REFUSE(NULL_POINTER, world, &def, NULL, NULL, NULL);
  jostle_real *const numbers[] = {&def.position.x, &def.rotation.z, &def.velocity.y, &def.body.half.z};
  EACH_BAD_FIELD(numbers) PROPS_REFUSE(OUT_OF_RANGE, world, &def, NULL, NULL, &added);
  for (int i = 1; i < JOSTLE_MAX_MOVERS; i++) add_character(V(0, 1, 0));
  PROPS_REFUSE(FULL, world, &def, NULL, NULL, &added);
}

static void a_platform_carries_and_turns_its_rider(void) {
  const jostle_quat quarter = {0, R(0.707107), 0, R(0.707107)};
  jostle_prop_def def = prop_at(V(0, 2, 4));
  jostle_handle platform;
  jostle_quat turned;
  def.body.half = V(2, 0.5, 2);
  OK(jostle_add_platform, world, &def, NULL, NULL, &platform);
  OK(jostle_teleport, world, hero, &V(1, 2.51, 4));
  run(3);
  OK(jostle_move_platform, world, platform, &V(0, 3, 4));
  OK(jostle_set_rotation, world, platform, &quarter);
  run(1);
  jostle_mover_state state = state_of(hero);
  CLOSE_TO(state.position, 0, 3.51, 3);
  OK(jostle_get_rotation, world, platform, &turned);
  CLOSE(turned.y, 0.7071);

  REFUSED(NULL_POINTER, jostle_move_platform, NULL, platform, &def.position);
  REFUSED(NULL_POINTER, jostle_move_platform, world, platform, NULL);
  REFUSED(NULL_POINTER, jostle_set_rotation, NULL, platform, &quarter);
  REFUSED(NULL_POINTER, jostle_set_rotation, world, platform, NULL);
  REFUSED(NULL_POINTER, jostle_get_rotation, NULL, platform, &turned);
  REFUSED(NULL_POINTER, jostle_get_rotation, world, platform, NULL);
  EACH_STALE_HANDLE {
    REFUSED(STALE_HANDLE, jostle_move_platform, world, stale, &def.position);
    REFUSED(STALE_HANDLE, jostle_set_rotation, world, stale, &quarter);
    REFUSED(STALE_HANDLE, jostle_get_rotation, world, stale, &turned);
  }
  EACH_BAD_NUMBER {
    REFUSED(OUT_OF_RANGE, jostle_move_platform, world, platform, &(jostle_vec3){0, bad, 0});
    REFUSED(OUT_OF_RANGE, jostle_set_rotation, world, platform, &(jostle_quat){bad, 0, 0, R(1)});
  }
}

static void a_prop_falls_to_the_floor_and_survives_a_snapshot(void) {
  const jostle_blob blobs[] = {room, MODEL(crate)};
  jostle_prop_def def = prop_at(V(2, 0.7, 3));
  def.body.shape.kind = JOSTLE_HULLS;
  OK(jostle_add_prop, world, &def, &blobs[1], NULL, &added);
  OK(jostle_snapshot_size, world, &count);
  void *snapshot = board_take(count);
  OK(jostle_save, world, snapshot, count, &count);
  OK(jostle_remove, world, added);
  REFUSED(MISSING_BLOB, jostle_restore, world, snapshot, count, blobs, 1);
  OK(jostle_restore, world, snapshot, count, blobs, 2);
  run(20);
  CLOSE(state_of(added).position.y, 0.51);
}

static void a_baked_trigger_is_touched(void) {
  jostle_handle trigger, inside;
  OK(jostle_add_triggers, world, level, &count);
  CHECK(count == 1);
  OK(jostle_find_triggers, world, level, 1, &trigger, 1, &count);
  CHECK(count == 1);
  OK(jostle_teleport, world, hero, &V(-2, 0.01, 7));
  run(1);
  CHECK(find_event(JOSTLE_TOUCH).other == trigger);
  OK(jostle_touching, world, trigger, &inside, 1, &count);
  CHECK(count == 1 && inside == hero);

  REFUSED(NULL_POINTER, jostle_add_triggers, NULL, level, &count);
  REFUSED(NULL_POINTER, jostle_add_triggers, world, level, NULL);
  REFUSED(NULL_POINTER, jostle_find_triggers, NULL, level, 1, &added, 1, &count);
  REFUSED(NULL_POINTER, jostle_find_triggers, world, level, 1, NULL, 1, &count);
  REFUSED(NULL_POINTER, jostle_find_triggers, world, level, 1, &added, 1, NULL);
  REFUSED(NULL_POINTER, jostle_touching, NULL, trigger, &added, 1, &count);
  REFUSED(NULL_POINTER, jostle_touching, world, trigger, NULL, 1, &count);
  REFUSED(NULL_POINTER, jostle_touching, world, trigger, &added, 1, NULL);
  EACH_STALE_HANDLE {
    REFUSED(STALE_HANDLE, jostle_add_triggers, world, stale, &count);
    REFUSED(STALE_HANDLE, jostle_find_triggers, world, stale, 1, &added, 1, &count);
    REFUSED(STALE_HANDLE, jostle_touching, world, stale, &added, 1, &count);
  }
}

static void a_baked_movable_object_carries_a_rider(void) {
  jostle_handle hatch;
  OK(jostle_teleport, world, hero, &V(0, 2, -6));
  REFUSED(BLOCKED, jostle_add_movables, world, level, &count);
  OK(jostle_teleport, world, hero, &V(0, 3.01, -6));
  OK(jostle_add_movables, world, level, &count);
  CHECK(count == 1);
  OK(jostle_find_movables, world, level, 1, &hatch, 1, &count);
  CHECK(count == 1);
  run(2);
  OK(jostle_move_instance, world, hatch, &V(1, 3.5, -6), NULL);
  run(1);
  CLOSE_TO(state_of(hero).position, 1, 3.51, -6);

  REFUSED(NULL_POINTER, jostle_add_movables, NULL, level, &count);
  REFUSED(NULL_POINTER, jostle_add_movables, world, level, NULL);
  REFUSED(NULL_POINTER, jostle_find_movables, NULL, level, 1, &added, 1, &count);
  REFUSED(NULL_POINTER, jostle_find_movables, world, level, 1, NULL, 1, &count);
  REFUSED(NULL_POINTER, jostle_find_movables, world, level, 1, &added, 1, NULL);
  EACH_STALE_HANDLE {
    REFUSED(STALE_HANDLE, jostle_add_movables, world, stale, &count);
    REFUSED(STALE_HANDLE, jostle_find_movables, world, stale, 1, &added, 1, &count);
  }
}

static void a_point_is_in_a_room(void) {
  count = JOSTLE_NONE;
  OK(jostle_room, world, level, &V(0, 1, 0), &count);
  CHECK(count < 32);
  REFUSED(NULL_POINTER, jostle_room, NULL, level, &V(0, 1, 0), &count);
  REFUSED(NULL_POINTER, jostle_room, world, level, NULL, &count);
  REFUSED(NULL_POINTER, jostle_room, world, level, &V(0, 1, 0), NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_room, world, stale, &V(0, 1, 0), &count);
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_room, world, level, &(jostle_vec3){bad, 0, 0}, &count);
}

static void a_ray_meets_the_posed_bone_of_a_hit_model(void) {
  const jostle_blob arm = MODEL(arm);
  const jostle_ray down = {{R(0.8), R(3), R(0.05)}, {0, R(-1), 0}, R(9)};
  jostle_bone pose[] = BENT_ARM;
  jostle_vec3 corners[3];
  jostle_hit hit;
  uint32_t whole;
  OK(jostle_cast_ray, world, &down, NULL, &hit, sizeof hit);
  REFUSED(WRONG_KIND, jostle_hit_triangle, world, &hit, corners);
  OK(jostle_set_hit_model, world, hero, &arm, JOSTLE_TRIANGLES);
  OK(jostle_set_pose, world, hero, pose, 2, &whole);
  OK(jostle_cast_ray, world, &down, NULL, &hit, sizeof hit);
  CHECK(whole && hit.handle == hero && hit.bone == 1);
  CLOSE(hit.point.y, 1.21);
  OK(jostle_hit_triangle, world, &hit, corners);
  for (int i = 0; i < 3; i++) CLOSE(corners[i].y, 1.21);

  REFUSED(NULL_POINTER, jostle_hit_triangle, NULL, &hit, corners);
  REFUSED(NULL_POINTER, jostle_hit_triangle, world, NULL, corners);
  REFUSED(NULL_POINTER, jostle_hit_triangle, world, &hit, NULL);
  REFUSED(NULL_POINTER, jostle_set_hit_model, NULL, hero, &arm, JOSTLE_SPHERES);
  REFUSED(NULL_POINTER, jostle_set_hit_model, world, hero, NULL, JOSTLE_SPHERES);
  REFUSED(OUT_OF_RANGE, jostle_set_hit_model, world, hero, &arm, JOSTLE_BOX);
  REFUSED(NULL_POINTER, jostle_set_pose, NULL, hero, pose, 2, &whole);
  REFUSED(NULL_POINTER, jostle_set_pose, world, hero, NULL, 2, &whole);
  REFUSED(NULL_POINTER, jostle_set_pose, world, hero, pose, 2, NULL);
  REFUSED(OUT_OF_RANGE, jostle_set_pose, world, hero, pose, 1, &whole);
  jostle_real *const numbers[] = {&pose[0].rows[0][0], &pose[1].rows[2][3]};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_set_pose, world, hero, pose, 2, &whole);
  EACH_STALE_HANDLE {
    REFUSED(STALE_HANDLE, jostle_set_hit_model, world, stale, &arm, JOSTLE_SPHERES);
    REFUSED(STALE_HANDLE, jostle_set_pose, world, stale, pose, 2, &whole);
  }
  jostle_handle other = add_character(V(3, 0.01, 3));
  OK(jostle_set_hit_model, world, other, &arm, JOSTLE_SPHERES);
  REFUSED(FULL, jostle_set_pose, world, other, pose, 2, &whole);
}

static void two_bodies_have_a_gap_with_no_world(void) {
  const jostle_blob crate = MODEL(crate);
  jostle_instance_def a = instance_at(V(1.25, -0.5, 0)), b = instance_at(V(0, 0, 0));
  jostle_gap gap;
  a.body.shape = (jostle_shape){JOSTLE_CYLINDER, R(0.5), R(1)};
  const uint32_t kinds[] = {JOSTLE_TRIANGLES, JOSTLE_HULLS, JOSTLE_BOX};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    b.body.shape.kind = kinds[i];
    OK(jostle_bodies_gap, &a, NULL, &b, &crate, R(1), &gap, sizeof gap);
    CLOSE(gap.distance, 0.25);
  }
  OK(jostle_bodies_gap, &a, NULL, &b, NULL, R(0.125), &gap, sizeof gap);
  CHECK(gap.distance == R(0.125));
  CLOSE_TO(gap.normal, 0, 0, 0);
  a.body.shape.kind = JOSTLE_BOX;
  a.position = V(0.1, 0.9, 0);
  OK(jostle_bodies_gap, &a, NULL, &b, NULL, 0, &gap, sizeof gap);
  CLOSE(gap.distance, -0.1);
  CLOSE_TO(gap.normal, 0, 1, 0);

  REFUSED(NULL_POINTER, jostle_bodies_gap, NULL, NULL, &b, NULL, 0, &gap, sizeof gap);
  REFUSED(NULL_POINTER, jostle_bodies_gap, &a, NULL, NULL, NULL, 0, &gap, sizeof gap);
  REFUSED(NULL_POINTER, jostle_bodies_gap, &a, NULL, &b, NULL, 0, NULL, sizeof gap);
  REFUSED(TOO_SMALL, jostle_bodies_gap, &a, NULL, &b, NULL, 0, &gap, 4);
  jostle_real reach = 0;
  jostle_real *const numbers[] = {&reach, &a.position.x, &a.body.half.y, &b.rotation.z};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_bodies_gap, &a, NULL, &b, NULL, reach, &gap, sizeof gap);
  a.body.shape.kind = b.body.shape.kind = JOSTLE_HULLS;
  REFUSED(NULL_POINTER, jostle_bodies_gap, &a, NULL, &b, &crate, 0, &gap, sizeof gap);
  REFUSED(WRONG_KIND, jostle_bodies_gap, &a, &crate, &b, &room, 0, &gap, sizeof gap);
}

static void a_ray_meets_a_body_with_no_world(void) {
  const jostle_blob crate = MODEL(crate);
  jostle_instance_def def = instance_at(V(3, 0, 0));
  jostle_ray ray = {{0, R(0.1), R(0.2)}, {R(1), 0, 0}, R(9)};
  jostle_hit hit;
  const uint32_t kinds[] = {JOSTLE_TRIANGLES, JOSTLE_HULLS, JOSTLE_BOX};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    def.body.shape.kind = kinds[i];
    OK(jostle_body_ray, &def, &crate, &ray, &hit, sizeof hit);
    CHECK(hit.handle == JOSTLE_NONE && (hit.triangle != JOSTLE_NONE) == (kinds[i] == JOSTLE_TRIANGLES));
    CLOSE_TO(hit.point, 2.5, 0.1, 0.2);
    CLOSE_TO(hit.normal, -1, 0, 0);
  }
  ray.length = R(2.4);
  OK(jostle_body_ray, &def, NULL, &ray, &hit, sizeof hit);
  CHECK(hit.handle == 0);

  REFUSED(NULL_POINTER, jostle_body_ray, NULL, NULL, &ray, &hit, sizeof hit);
  REFUSED(NULL_POINTER, jostle_body_ray, &def, NULL, NULL, &hit, sizeof hit);
  REFUSED(NULL_POINTER, jostle_body_ray, &def, NULL, &ray, NULL, sizeof hit);
  REFUSED(TOO_SMALL, jostle_body_ray, &def, NULL, &ray, &hit, 4);
  jostle_real *const numbers[] = {&def.position.y, &def.body.half.z, &ray.from.x, &ray.direction.y, &ray.length};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_body_ray, &def, NULL, &ray, &hit, sizeof hit);
  def.body.shape.kind = JOSTLE_SPHERES;
  REFUSED(NULL_POINTER, jostle_body_ray, &def, NULL, &ray, &hit, sizeof hit);
  REFUSED(WRONG_KIND, jostle_body_ray, &def, &room, &ray, &hit, sizeof hit);
}

void test_props(void) {
  TEST(an_instance_in_each_form_stops_a_character);
  TEST(an_instance_that_moves_pushes_a_character);
  TEST(a_bad_instance_is_not_added);
  TEST(a_bad_prop_or_platform_is_not_added);
  TEST(a_platform_carries_and_turns_its_rider);
  TEST(a_prop_falls_to_the_floor_and_survives_a_snapshot);
  TEST(a_baked_trigger_is_touched);
  TEST(a_baked_movable_object_carries_a_rider);
  TEST(a_point_is_in_a_room);
  TEST(a_ray_meets_the_posed_bone_of_a_hit_model);
  TEST(two_bodies_have_a_gap_with_no_world);
  TEST(a_ray_meets_a_body_with_no_world);
}
