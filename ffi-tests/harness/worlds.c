/* Making a world, attaching levels, stepping, and events. */
#include "check.h"

static void a_world_needs_aligned_memory_of_its_size(void) {
  jostle_world_def def;
  jostle_world *made = NULL;
  uint32_t bytes;
  OK(jostle_world_def_default, &def, sizeof def);
  CHECK(def.size == sizeof def && def.events == JOSTLE_DEFAULT_EVENTS);
  REFUSED(NULL_POINTER, jostle_world_def_default, NULL, sizeof def);
  REFUSED(TOO_SMALL, jostle_world_def_default, &def, 4);

  OK(jostle_world_size, &def, &bytes);
  CHECK(bytes <= JOSTLE_DEFAULT_WORLD_SIZE);
  REFUSED(NULL_POINTER, jostle_world_size, &def, NULL);
  /* These are given the live world's memory, so the hash shows that they leave it alone. */
  REFUSED(TOO_SMALL, jostle_world_init, world, bytes - 1, &def, &made);
  REFUSED(MISALIGNED, jostle_world_init, (char *)world + 1, bytes, &def, &made);
  REFUSED(NULL_POINTER, jostle_world_init, NULL, bytes, &def, &made);
  REFUSED(NULL_POINTER, jostle_world_init, world, bytes, &def, NULL);
  def.events = 0xffffffff;
  REFUSED(OUT_OF_RANGE, jostle_world_size, &def, &bytes);
  REFUSED(OUT_OF_RANGE, jostle_world_init, world, bytes, &def, &made);
  def.size = 4;
  REFUSED(TOO_SMALL, jostle_world_size, &def, &bytes);
  CHECK(made == NULL);
}

static void the_macros_give_enough_memory_and_little_more(void) {
  static const jostle_world_def defs[] = {
      {sizeof *defs, 64, 8, 10, 0, 0, 0},       {sizeof *defs, 0, 0, 4, 0, 1, 0},
      {sizeof *defs, 16, 0, 10, 0, 8, 1},       {sizeof *defs, 65536, 0, 4, 0, 1, 0},
      {sizeof *defs, 0, 16383, 4, 0, 1, 0},     {sizeof *defs, 0, 0, 255, 0, 1, 0},
      {sizeof *defs, 0, 0, 4, 65535, 1, 0},     {sizeof *defs, 0, 0, 4, 0, 32, 255}};
  uint32_t bytes;
  for (const jostle_world_def *def = defs; def < defs + COUNT(defs); def++) {
    const size_t reserved = JOSTLE_WORLD_SIZE_WITH(def->events, def->instances, def->scratch,
                                                   def->joints, def->movers, def->cache);
    OK(jostle_world_size, def, &bytes);
    /* With 64-bit pointers the macro leaves room for SIMD, which the library may not use. */
    CHECK(bytes <= reserved && reserved <= bytes + (sizeof(void *) == 8 ? bytes / 2 : 32));
  }
  OK(jostle_world_size, NULL, &bytes);
  CHECK(bytes <= JOSTLE_DEFAULT_WORLD_SIZE);
}

static void a_definition_from_the_first_header_has_the_default_movers_and_cache(void) {
  jostle_world_def def;
  uint32_t bytes, default_bytes;
  OK(jostle_world_def_default, &def, sizeof def);
  CHECK(def.movers == JOSTLE_MAX_MOVERS && def.cache == JOSTLE_DEFAULT_CACHE);
  def.size = offsetof(jostle_world_def, movers);
  def.movers = def.cache = 1;
  OK(jostle_world_size, &def, &bytes);
  OK(jostle_world_size, NULL, &default_bytes);
  CHECK(bytes == default_bytes);

  def.size = sizeof def;
  def.movers = JOSTLE_MAX_MOVERS + 1;
  REFUSED(OUT_OF_RANGE, jostle_world_size, &def, &bytes);
  def.movers = 1;
  def.cache = 256;
  REFUSED(OUT_OF_RANGE, jostle_world_size, &def, &bytes);
}

/* Goes on in a new world that has the room and eight characters in two rows, and is then full. */
static void start_with_eight(uint32_t cache, jostle_handle movers[8]) {
  jostle_world_def def;
  OK(jostle_world_def_default, &def, sizeof def);
  def.movers = 8;
  def.cache = cache;
  world = new_world(&def);
  OK(jostle_attach, world, &room, 0, &level);
  for (int i = 0; i < 8; i++) {
    movers[i] = add_character((jostle_vec3){R(1) * (i % 4), R(0.01), R(1) * (i / 4)});
  }
}

static void a_world_of_eight_movers_refuses_a_ninth(void) {
  jostle_handle movers[8], extra;
  jostle_mover_def def;
  start_with_eight(0, movers);
  OK(jostle_mover_def_default, &def, sizeof def);
  REFUSED(FULL, jostle_add_mover, world, &def, NULL, &extra);
  OK(jostle_remove, world, movers[3]);
  run(1);
  OK(jostle_add_mover, world, &def, NULL, &extra);
}

static void the_cache_changes_no_bit(void) {
  const uint32_t caches[] = {0, 1, 32};
  uint32_t hashes[COUNT(caches)];
  for (size_t i = 0; i < COUNT(caches); i++) {
    jostle_handle movers[8];
    start_with_eight(caches[i], movers);
    for (int step = 0; step < 60; step++) {
      for (int m = 0; m < 8; m++) {
        CHECK(jostle_walk(world, movers[m], R(2) * (m - 3), R(0.1) * (step - 8 * m)) == JOSTLE_OK);
      }
      run(1);
    }
    CHECK(state_of(movers[7]).position.x > R(4));
    hashes[i] = hash_of(world);
  }
  CHECK(hashes[1] == hashes[0] && hashes[2] == hashes[0]);
}

static void a_world_that_was_copied_is_refused(void) {
  uint32_t bytes;
  OK(jostle_world_size, NULL, &bytes);
  jostle_world *copy = (void *)copy_of(world, bytes);
  REFUSED(WRONG_KIND, jostle_step, copy, R(0.1));
}

static void levels_are_attached_up_to_the_limit(void) {
  jostle_handle handle;
  REFUSED(NULL_POINTER, jostle_attach, NULL, &room, 0, &handle);
  REFUSED(NULL_POINTER, jostle_attach, world, NULL, 0, &handle);
  REFUSED(NULL_POINTER, jostle_attach, world, &room, 0, NULL);
  for (int i = 1; i < JOSTLE_MAX_LEVELS; i++) OK(jostle_attach, world, &room, 0, &handle);
  REFUSED(FULL, jostle_attach, world, &room, 0, &handle);
}

static void a_level_is_not_put_back_through_a_mover(void) {
  jostle_handle handle;
  REFUSED(NULL_POINTER, jostle_set_enabled, NULL, level, 0);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_set_enabled, world, stale, 0);
  OK(jostle_set_enabled, world, level, 0);
  run(20);
  CHECK(state_of(hero).position.y < R(-0.4));
  REFUSED(BLOCKED, jostle_set_enabled, world, level, 1);
  REFUSED(BLOCKED, jostle_attach, world, &room, 0, &handle);
  OK(jostle_remove, world, hero);
  OK(jostle_set_enabled, world, level, 1);
}

static void what_was_removed_is_not_removed_again(void) {
  REFUSED(NULL_POINTER, jostle_remove, NULL, hero);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_remove, world, stale);
  OK(jostle_remove, world, hero);
  REFUSED(STALE_HANDLE, jostle_remove, world, hero);
}

static void note_position(void *context, jostle_handle mover, const jostle_vec3 *position) {
  if (mover == hero) *(jostle_vec3 *)context = *position;
}

static void a_traced_step_tells_where_the_path_ends(void) {
  jostle_vec3 last = V(9, 9, 9);
  OK(jostle_walk, world, hero, R(3), R(0));
  OK(jostle_step_traced, world, R(0.1), note_position, &last);
  CLOSE_TO(last, 0.3, 0.01, 0);

  REFUSED(NULL_POINTER, jostle_step, NULL, R(0.1));
  REFUSED(NULL_POINTER, jostle_step_traced, NULL, R(0.1), note_position, &last);
  REFUSED(NULL_POINTER, jostle_step_traced, world, R(0.1), NULL, &last);
  REFUSED(OUT_OF_RANGE, jostle_step, world, R(-0.1));
  EACH_BAD_NUMBER {
    REFUSED(OUT_OF_RANGE, jostle_step, world, bad);
    REFUSED(OUT_OF_RANGE, jostle_step_traced, world, bad, note_position, &last);
  }
}

static void two_characters_in_one_place_bump(void) {
  jostle_handle other = add_character(V(0.5, 0.01, 0));
  run(1);
  jostle_event event = find_event(JOSTLE_BUMP);
  CHECK(event.mover == hero && event.other == other);

  uint32_t count, overflowed;
  OK(jostle_event_count, world, &count, &overflowed);
  CHECK(count > 0 && !overflowed);
  REFUSED(NULL_POINTER, jostle_event_count, NULL, &count, &overflowed);
  REFUSED(NULL_POINTER, jostle_event_count, world, NULL, &overflowed);
  REFUSED(NULL_POINTER, jostle_event_count, world, &count, NULL);
  REFUSED(OUT_OF_RANGE, jostle_get_event, world, count, &event, sizeof event);
  REFUSED(TOO_SMALL, jostle_get_event, world, 0, &event, 4);
  REFUSED(NULL_POINTER, jostle_get_event, NULL, 0, &event, sizeof event);
  REFUSED(NULL_POINTER, jostle_get_event, world, 0, NULL, sizeof event);
}

void test_worlds(void) {
  TEST(a_world_needs_aligned_memory_of_its_size);
  TEST(the_macros_give_enough_memory_and_little_more);
  TEST(a_definition_from_the_first_header_has_the_default_movers_and_cache);
  TEST(a_world_of_eight_movers_refuses_a_ninth);
  TEST(the_cache_changes_no_bit);
  TEST(a_world_that_was_copied_is_refused);
  TEST(levels_are_attached_up_to_the_limit);
  TEST(a_level_is_not_put_back_through_a_mover);
  TEST(what_was_removed_is_not_removed_again);
  TEST(a_traced_step_tells_where_the_path_ends);
  TEST(two_characters_in_one_place_bump);
}
