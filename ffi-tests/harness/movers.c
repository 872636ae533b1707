/* Adding, steering and reading movers. */
#include "check.h"

static void a_character_walks_to_the_wall_and_stops(void) {
  for (int step = 0; step < 60; step++) {
    OK(jostle_walk, world, hero, R(6), R(0));
    run(1);
  }
  jostle_mover_state state = state_of(hero);
  CLOSE_TO(state.position, 5 - 0.4 - 0.01, 0.01, 0);
  CHECK(state.ground.handle == level && state.wall.handle == level && state.ceiling.handle == 0);
  CLOSE_TO(state.ground.normal, 0, 1, 0);
  CLOSE_TO(state.wall.normal, -1, 0, 0);
  CHECK(!state.stuck && !state.crushed && !state.limited);

  REFUSED(NULL_POINTER, jostle_walk, NULL, hero, 0, 0);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_walk, world, stale, 0, 0);
  REFUSED(STALE_HANDLE, jostle_walk, world, level, 0, 0);
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_walk, world, hero, bad, R(1));
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_walk, world, hero, R(1), bad);
  REFUSED(NULL_POINTER, jostle_get_mover, NULL, hero, &state, sizeof state);
  REFUSED(NULL_POINTER, jostle_get_mover, world, hero, NULL, sizeof state);
  REFUSED(TOO_SMALL, jostle_get_mover, world, hero, &state, 4);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_mover, world, stale, &state, sizeof state);
}

/* For a function that takes a world, a mover and a vector. */
#define REFUSES_BAD_VECTORS(function)                                                       \
  do {                                                                                      \
    REFUSED(NULL_POINTER, function, NULL, hero, &V(1, 1, 1));                               \
    REFUSED(NULL_POINTER, function, world, hero, NULL);                                     \
    EACH_STALE_HANDLE REFUSED(STALE_HANDLE, function, world, stale, &V(1, 1, 1));           \
    EACH_BAD_NUMBER {                                                                       \
      const jostle_vec3 vectors[] = {{bad, R(1), R(1)}, {R(1), bad, R(1)}, {R(1), R(1), bad}}; \
      for (int i = 0; i < 3; i++) REFUSED(OUT_OF_RANGE, function, world, hero, &vectors[i]); \
    }                                                                                       \
  } while (0)

static void a_mover_is_placed_and_thrown(void) {
  OK(jostle_set_velocity, world, hero, &V(1, 2, 3));
  OK(jostle_add_velocity, world, hero, &V(0.5, 3, -4));
  OK(jostle_teleport, world, hero, &V(-2, 1, 4));
  jostle_mover_state state = state_of(hero);
  CLOSE_TO(state.velocity, 1.5, 5, -1);
  CLOSE_TO(state.position, -2, 1, 4);
  REFUSES_BAD_VECTORS(jostle_set_velocity);
  REFUSES_BAD_VECTORS(jostle_add_velocity);
  REFUSES_BAD_VECTORS(jostle_teleport);
}

static void a_carried_velocity_outlasts_walking_and_ends_on_landing(void) {
  OK(jostle_teleport, world, hero, &V(0, 1, 0));
  run(1);
  OK(jostle_set_carried_velocity, world, hero, &V(3, 0, -1));
  OK(jostle_walk, world, hero, R(0), R(2));
  OK(jostle_step, world, R(0.1));
  jostle_mover_state state = state_of(hero);
  CLOSE_TO(state.carried_velocity, 3, 0, -1);
  CLOSE(state.velocity.x, 0), CLOSE(state.velocity.z, 2);
  CLOSE(state.position.x, 0.3), CLOSE(state.position.z, 0.1);

  REFUSES_BAD_VECTORS(jostle_set_carried_velocity);

  run(30);
  state = state_of(hero);
  CHECK(state.ground.handle == level);
  CLOSE_TO(state.carried_velocity, 0, 0, 0);
}

static void a_character_walks_up_the_wall_when_that_is_its_ground(void) {
  OK(jostle_teleport, world, hero, &V(5 - 0.4 - 0.01, 0.01, 0));
  OK(jostle_set_up, world, hero, &V(-2, 0, 0));
  for (int step = 0; step < 5; step++) {
    OK(jostle_walk_along, world, hero, &V(0, 3, 0));
    OK(jostle_step, world, R(0.1));
  }
  const jostle_mover_state state = state_of(hero);
  CLOSE_TO(state.position, 5 - 0.01, 0.41 + 1.5, 0);
  CLOSE_TO(state.up, -1, 0, 0);
  CLOSE_TO(state.ground.normal, -1, 0, 0);
  REFUSED(BLOCKED, jostle_set_up, world, hero, &V(1, 0, 0));
  REFUSED(OUT_OF_RANGE, jostle_set_up, world, hero, &V(0, 0, 0));
  REFUSES_BAD_VECTORS(jostle_set_up);
  REFUSES_BAD_VECTORS(jostle_walk_along);
}

static void a_state_from_the_first_header_is_not_overrun(void) {
  jostle_mover_state state = {.carried_velocity = {R(7), 0, 0}};
  OK(jostle_get_mover, world, hero, &state, offsetof(jostle_mover_state, carried_velocity));
  CHECK(state.ground.handle == level && state.carried_velocity.x == R(7));
}

static void a_character_cannot_stand_up_under_the_shelf(void) {
  const jostle_shape low = {JOSTLE_CAPSULE, R(0.4), R(1)}, tall = {JOSTLE_CAPSULE, R(0.4), R(1.8)};
  OK(jostle_resize, world, hero, &low);
  OK(jostle_teleport, world, hero, &V(-6, 0.01, 0));
  run(2);
  REFUSED(BLOCKED, jostle_resize, world, hero, &tall);
  REFUSED(NULL_POINTER, jostle_resize, NULL, hero, &low);
  REFUSED(NULL_POINTER, jostle_resize, world, hero, NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_resize, world, stale, &low);
  REFUSED(OUT_OF_RANGE, jostle_resize, world, hero, &(jostle_shape){99, R(0.4), R(1)});
  EACH_BAD_NUMBER {
    REFUSED(OUT_OF_RANGE, jostle_resize, world, hero, &(jostle_shape){JOSTLE_SPHERE, bad, R(1)});
    REFUSED(OUT_OF_RANGE, jostle_resize, world, hero, &(jostle_shape){JOSTLE_CYLINDER, R(0.4), bad});
  }
}

static void a_33rd_mover_is_refused(void) {
  jostle_handle added[JOSTLE_MAX_MOVERS] = {hero}, extra = 0;
  uint32_t bits = VALUE(jostle_mover_bit, hero), count;
  for (int i = 1; i < JOSTLE_MAX_MOVERS; i++) {
    added[i] = add_character(V(0, 1, 0));
    bits |= jostle_mover_bit(added[i]);
  }
  CHECK(bits == 0xffffffff && jostle_mover_bit(level) == 0 && jostle_mover_bit(0) == 0);
  jostle_mover_def def;
  OK(jostle_mover_def_default, &def, sizeof def);
  REFUSED(FULL, jostle_add_mover, world, &def, NULL, &extra);
  CHECK(extra == 0);
  run(2);

  jostle_handle *listed = board_take(5 * sizeof *listed);
  OK(jostle_list_movers, world, listed, 5, &count);
  CHECK(count == JOSTLE_MAX_MOVERS && listed[0] == hero && listed[4] == added[4]);
  REFUSED(NULL_POINTER, jostle_list_movers, NULL, listed, 5, &count);
  REFUSED(NULL_POINTER, jostle_list_movers, world, NULL, 5, &count);
  REFUSED(NULL_POINTER, jostle_list_movers, world, listed, 5, NULL);
}

static void a_bad_definition_adds_no_mover(void) {
  jostle_mover_def def;
  jostle_handle mover;
  OK(jostle_mover_def_default, &def, sizeof def);
  REFUSED(NULL_POINTER, jostle_mover_def_default, NULL, sizeof def);
  REFUSED(TOO_SMALL, jostle_mover_def_default, &def, 4);
  REFUSED(NULL_POINTER, jostle_add_mover, NULL, &def, NULL, &mover);
  REFUSED(NULL_POINTER, jostle_add_mover, world, NULL, NULL, &mover);
  REFUSED(NULL_POINTER, jostle_add_mover, world, &def, NULL, NULL);
  jostle_real *const numbers[] = {&def.position.x, &def.position.y,   &def.position.z,
                                  &def.velocity.x, &def.velocity.y,   &def.velocity.z,
                                  &def.shape.radius, &def.shape.height};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_add_mover, world, &def, NULL, &mover);
  def.size = 4;
  REFUSED(TOO_SMALL, jostle_add_mover, world, &def, NULL, &mover);
}

static void settings_are_kept_unless_one_is_bad(void) {
  jostle_settings settings, read;
  OK(jostle_settings_default, &settings, sizeof settings);
  CLOSE(settings.gravity, 10);
  settings.user = 99;
  settings.motion = JOSTLE_BOUNCE;
  settings.mass = R(80);
  OK(jostle_set_settings, world, hero, &settings);
  OK(jostle_get_settings, world, hero, &read, sizeof read);
  CHECK(read.user == 99 && read.motion == JOSTLE_BOUNCE);
  CLOSE(read.mass, 80);

  REFUSED(NULL_POINTER, jostle_settings_default, NULL, sizeof read);
  REFUSED(TOO_SMALL, jostle_settings_default, &read, 4);
  REFUSED(NULL_POINTER, jostle_get_settings, NULL, hero, &read, sizeof read);
  REFUSED(NULL_POINTER, jostle_get_settings, world, hero, NULL, sizeof read);
  REFUSED(TOO_SMALL, jostle_get_settings, world, hero, &read, 4);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_settings, world, stale, &read, sizeof read);
  REFUSED(NULL_POINTER, jostle_set_settings, NULL, hero, &settings);
  REFUSED(NULL_POINTER, jostle_set_settings, world, hero, NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_set_settings, world, stale, &settings);

  settings.user = 100;
  jostle_real *const numbers[] = {&settings.gravity,     &settings.mass,        &settings.skin,
                                  &settings.step_height, &settings.slope_limit, &settings.snap,
                                  &settings.bounce,      &settings.friction};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_set_settings, world, hero, &settings);
  settings.motion = 99;
  REFUSED(OUT_OF_RANGE, jostle_set_settings, world, hero, &settings);
}

static void a_struct_from_a_later_header_is_filled_out_with_zeros(void) {
  struct {
    jostle_mover_state state;
    uint32_t later, beyond;
  } grown = {.later = 1, .beyond = 1};
  OK(jostle_get_mover, world, hero, &grown.state, sizeof grown.state + sizeof grown.later);
  CHECK(grown.state.ground.handle == level && grown.later == 0 && grown.beyond == 1);
}

static void a_result_may_start_and_end_at_any_byte(void) {
  const jostle_mover_state state = state_of(hero);
  for (uint32_t index = 0; index < 16; index++) {
    const uint32_t start = index % 4, size = (uint32_t)sizeof state + index / 4;
    uint8_t bytes[sizeof state + 8];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = 0xee;
    OK(jostle_get_mover, world, hero, (void *)(bytes + start), size);
    for (size_t i = 0; i < sizeof bytes; i++) {
      const size_t at = i - start;
      CHECK(bytes[i] == (at < sizeof state ? ((const uint8_t *)&state)[at] : at < size ? 0 : 0xee));
    }
  }
}

void test_movers(void) {
  TEST(a_character_walks_to_the_wall_and_stops);
  TEST(a_mover_is_placed_and_thrown);
  TEST(a_carried_velocity_outlasts_walking_and_ends_on_landing);
  TEST(a_character_walks_up_the_wall_when_that_is_its_ground);
  TEST(a_state_from_the_first_header_is_not_overrun);
  TEST(a_character_cannot_stand_up_under_the_shelf);
  TEST(a_33rd_mover_is_refused);
  TEST(a_bad_definition_adds_no_mover);
  TEST(settings_are_kept_unless_one_is_bad);
  TEST(a_struct_from_a_later_header_is_filled_out_with_zeros);
  TEST(a_result_may_start_and_end_at_any_byte);
}
