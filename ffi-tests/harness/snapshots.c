/* Hashing, saving and restoring. */
#include "check.h"

static uint32_t capacity, length;

static uint8_t *save(void) {
  OK(jostle_snapshot_size, world, &capacity);
  uint8_t *buffer = board_take(capacity);
  OK(jostle_save, world, buffer, capacity, &length);
  return copy_of(buffer, length);
}

static void a_snapshot_runs_on_to_the_same_hash_in_another_world(void) {
  uint32_t saved;
  OK(jostle_walk, world, hero, R(3), R(1));
  OK(jostle_hash, world, &saved);
  const uint8_t *snapshot = save();
  run(10);
  uint32_t later = hash_of(world);
  CHECK(later != saved);

  jostle_world_def def;
  OK(jostle_world_def_default, &def, sizeof def);
  def.joints = 2;
  world = new_world(&def);
  REFUSED(MISSING_BLOB, jostle_restore, world, snapshot, length, NULL, 0);
  OK(jostle_restore, world, snapshot, length, &room, 1);
  CHECK(hash_of(world) == saved);
  run(10);
  CHECK(hash_of(world) == later);
}

static void saving_needs_room(void) {
  uint32_t number;
  uint8_t *buffer = save();
  REFUSED(TOO_SMALL, jostle_save, world, buffer + 1, length - 1, &number);
  REFUSED(NULL_POINTER, jostle_save, NULL, buffer, length, &number);
  REFUSED(NULL_POINTER, jostle_save, world, NULL, length, &number);
  REFUSED(NULL_POINTER, jostle_save, world, buffer, length, NULL);
  REFUSED(NULL_POINTER, jostle_snapshot_size, NULL, &number);
  REFUSED(NULL_POINTER, jostle_snapshot_size, world, NULL);
  REFUSED(NULL_POINTER, jostle_hash, NULL, &number);
  REFUSED(NULL_POINTER, jostle_hash, world, NULL);
}

static void a_bad_snapshot_restores_nothing(void) {
  uint8_t *snapshot = save();
  add_character(V(2, 1, 2));
  run(1);
  REFUSED(NULL_POINTER, jostle_restore, NULL, snapshot, length, &room, 1);
  REFUSED(NULL_POINTER, jostle_restore, world, NULL, length, &room, 1);
  REFUSED(NULL_POINTER, jostle_restore, world, snapshot, length, NULL, 1);
  REFUSED(CUT_OFF, jostle_restore, world, copy_of(snapshot, length - 1), length - 1, &room, 1);
  snapshot[length / 2] ^= 1;
  REFUSED(DAMAGED, jostle_restore, world, snapshot, length, &room, 1);
}

void test_snapshots(void) {
  TEST(a_snapshot_runs_on_to_the_same_hash_in_another_world);
  TEST(saving_needs_room);
  TEST(a_bad_snapshot_restores_nothing);
}
