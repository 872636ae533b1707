/* Moves without a slot, and the exact state of a mover. */
#include "check.h"

#define DT R(1.0 / 60)

static jostle_character it;
static jostle_mover_state state;

static void a_character_goes_where_its_twin_in_the_world_does(void) {
  jostle_filter others;
  OK(jostle_filter_default, &others, sizeof others);
  others.ignore = jostle_mover_bit(hero);
  OK(jostle_get_character, world, hero, &it, sizeof it);
  for (int step = 0; step < 50; step++) {
    it.velocity.x = R(6);
    OK(jostle_move, world, &it, NULL, &others, DT, &state, sizeof state);
    OK(jostle_walk, world, hero, R(6), 0);
    run(1);
    CHECK(it.position.x == state_of(hero).position.x);
  }
  CLOSE_TO(it.position, 5 - 0.4 - 0.01, 0.01, 0);
  CHECK(state.wall.handle == level && state.ground.handle == level);
}

static void a_state_that_is_set_back_gives_the_same_hash(void) {
  const uint32_t hash = hash_of(world);
  OK(jostle_get_character, world, hero, &it, sizeof it);
  OK(jostle_set_velocity, world, hero, &V(1, 4, 0));
  run(5);
  CHECK(hash_of(world) != hash);
  OK(jostle_set_character, world, hero, &it);
  CHECK(hash_of(world) == hash);

  REFUSED(NULL_POINTER, jostle_get_character, NULL, hero, &it, sizeof it);
  REFUSED(NULL_POINTER, jostle_get_character, world, hero, NULL, sizeof it);
  REFUSED(TOO_SMALL, jostle_get_character, world, hero, &it, 4);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_character, world, stale, &it, sizeof it);
  REFUSED(NULL_POINTER, jostle_set_character, NULL, hero, &it);
  REFUSED(NULL_POINTER, jostle_set_character, world, hero, NULL);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_set_character, world, stale, &it);
}

/* Every call that reads a character refuses it with that status. */
#define CHARACTER_REFUSED(status, character)                                                            \
  (REFUSED(status, jostle_move, world, character, NULL, NULL, DT, &state, sizeof state),                \
   REFUSED(status, jostle_set_character, world, hero, character),                                       \
   REFUSED(status, jostle_character_contact, world, character, NULL, JOSTLE_WALL, &wall, sizeof wall),  \
   REFUSED(status, jostle_character_tread, world, character, NULL, &tread, sizeof tread))

static void a_bad_character_is_not_moved(void) {
  jostle_collision wall;
  jostle_tread tread;
  OK(jostle_character_default, &it, sizeof it);
  REFUSED(NULL_POINTER, jostle_character_default, NULL, sizeof it);
  REFUSED(TOO_SMALL, jostle_character_default, &it, 4);
  REFUSED(NULL_POINTER, jostle_move, NULL, &it, NULL, NULL, DT, NULL, 0);
  REFUSED(TOO_SMALL, jostle_move, world, &it, NULL, NULL, DT, &state, 4);
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_move, world, &it, NULL, NULL, bad, NULL, 0);
  CLOSE_TO(it.position, 0, 0, 0);

  CHARACTER_REFUSED(NULL_POINTER, NULL);
  jostle_real *const numbers[] = {&it.shape.radius, &it.position.y, &it.velocity.z, &it.carried_velocity.x};
  EACH_BAD_FIELD(numbers) CHARACTER_REFUSED(OUT_OF_RANGE, &it);
  it.up = V(0, 0, 0);
  CHARACTER_REFUSED(OUT_OF_RANGE, &it);
  it.up = V(0, 1, 0);
  for (size_t i = 0; i < COUNT(it.internal); i++) it.internal[i] = 0x7fffffff;
  CHARACTER_REFUSED(DAMAGED, &it);
  it.size = 4;
  CHARACTER_REFUSED(TOO_SMALL, &it);
}

static void a_grenade_says_where_it_bounced_and_what_it_rests_on(void) {
  jostle_settings settings;
  jostle_collision wall;
  jostle_tread tread;
  OK(jostle_settings_default, &settings, sizeof settings);
  settings.motion = JOSTLE_BOUNCE;
  settings.friction = R(2);
  OK(jostle_character_default, &it, sizeof it);
  it.shape = (jostle_shape){JOSTLE_SPHERE, R(0.1), 0};
  it.position = V(4.7, 0.1, 3);
  it.velocity = V(20, 0, 0);
  OK(jostle_move, world, &it, &settings, NULL, DT, NULL, 0);
  OK(jostle_character_contact, world, &it, &settings, JOSTLE_WALL, &wall, sizeof wall);
  CHECK(wall.hit.handle == level && wall.hit.object == 1);
  CLOSE(wall.speed, 20), CLOSE(wall.hit.point.x, 5), CLOSE(wall.hit.point.z, 3);

  for (int step = 0; step < 15; step++) OK(jostle_move, world, &it, &settings, NULL, R(0.1), NULL, 0);
  OK(jostle_character_tread, world, &it, &settings, &tread, sizeof tread);
  CLOSE_TO(tread.normal, 0, 1, 0);
  CLOSE_TO(it.velocity, 0, 0, 0);

  REFUSED(NULL_POINTER, jostle_character_contact, NULL, &it, NULL, JOSTLE_WALL, &wall, sizeof wall);
  REFUSED(NULL_POINTER, jostle_character_contact, world, &it, NULL, JOSTLE_WALL, NULL, sizeof wall);
  REFUSED(OUT_OF_RANGE, jostle_character_contact, world, &it, NULL, 3, &wall, sizeof wall);
  REFUSED(NULL_POINTER, jostle_character_tread, NULL, &it, NULL, &tread, sizeof tread);
  REFUSED(NULL_POINTER, jostle_character_tread, world, &it, NULL, NULL, sizeof tread);
}

void test_characters(void) {
  TEST(a_character_goes_where_its_twin_in_the_world_does);
  TEST(a_state_that_is_set_back_gives_the_same_hash);
  TEST(a_bad_character_is_not_moved);
  TEST(a_grenade_says_where_it_bounced_and_what_it_rests_on);
}
