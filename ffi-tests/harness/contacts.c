/* The details of contacts and events. */
#include "check.h"

static jostle_collision met;

static void a_wall_gives_its_point_and_the_speed_that_it_was_met_at(void) {
  OK(jostle_teleport, world, hero, &V(4.55, 0.01, 2));
  run(1);
  OK(jostle_walk, world, hero, R(6), 0);
  run(1);
  CLOSE_TO(state_of(hero).moved, 0.04, 0, 0);
  OK(jostle_get_contact, world, hero, JOSTLE_WALL, &met, sizeof met);
  CHECK(met.hit.handle == level && met.hit.user == ROOM_USER && met.hit.object == 1);
  CLOSE(met.speed, 6), CLOSE(met.hit.point.x, 5), CLOSE(met.hit.point.z, 2);
  OK(jostle_get_contact, world, hero, JOSTLE_CEILING, &met, sizeof met);
  CHECK(met.hit.handle == 0);
  CHECK(find_event(JOSTLE_HIT_LEVEL).mover == hero);
  OK(jostle_get_event_contact, world, 0, &met, sizeof met);
  CLOSE_TO(met.hit.normal, -1, 0, 0);

  REFUSED(NULL_POINTER, jostle_get_contact, NULL, hero, JOSTLE_WALL, &met, sizeof met);
  REFUSED(NULL_POINTER, jostle_get_contact, world, hero, JOSTLE_WALL, NULL, sizeof met);
  REFUSED(TOO_SMALL, jostle_get_contact, world, hero, JOSTLE_WALL, &met, 4);
  REFUSED(OUT_OF_RANGE, jostle_get_contact, world, hero, 3, &met, sizeof met);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_contact, world, stale, JOSTLE_WALL, &met, sizeof met);
  REFUSED(NULL_POINTER, jostle_get_event_contact, NULL, 0, &met, sizeof met);
  REFUSED(NULL_POINTER, jostle_get_event_contact, world, 0, NULL, sizeof met);
  REFUSED(TOO_SMALL, jostle_get_event_contact, world, 0, &met, 4);
  REFUSED(OUT_OF_RANGE, jostle_get_event_contact, world, 1, &met, sizeof met);
}

static void a_kerb_counts_as_stepped(void) {
  jostle_instance_def def;
  jostle_handle kerb;
  jostle_tread tread;
  OK(jostle_instance_def_default, &def, sizeof def);
  def.position = V(1, -0.3, 0);
  OK(jostle_add_instance, world, &def, NULL, &kerb);
  jostle_real stepped = 0;
  for (int step = 0; step < 10; step++) {
    OK(jostle_walk, world, hero, R(6), 0);
    run(1);
    OK(jostle_get_tread, world, hero, &tread, sizeof tread);
    CLOSE_TO(tread.normal, 0, 1, 0);
    stepped += tread.stepped;
  }
  CLOSE(stepped, 0.2);

  REFUSED(NULL_POINTER, jostle_get_tread, NULL, hero, &tread, sizeof tread);
  REFUSED(NULL_POINTER, jostle_get_tread, world, hero, NULL, sizeof tread);
  REFUSED(TOO_SMALL, jostle_get_tread, world, hero, &tread, 4);
  EACH_STALE_HANDLE REFUSED(STALE_HANDLE, jostle_get_tread, world, stale, &tread, sizeof tread);
}

void test_contacts(void) {
  TEST(a_wall_gives_its_point_and_the_speed_that_it_was_met_at);
  TEST(a_kerb_counts_as_stepped);
}
