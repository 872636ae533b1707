/* Rays, sweeps, overlaps and closest points. */
#include "check.h"

enum { SIZE = sizeof(jostle_hit) };

/* It meets the hero's capsule after 1.6 m, and the wall after 7 m. */
#define THROUGH_HERO {{R(-2), R(1), 0}, {R(2), 0, 0}, R(20)}

static const jostle_shape can = {JOSTLE_CYLINDER, R(0.5), R(1)};

static jostle_filter without_hero(void) {
  jostle_filter filter;
  OK(jostle_filter_default, &filter, sizeof filter);
  filter.ignore = jostle_mover_bit(hero);
  return filter;
}

static void a_ray_meets_the_nearest_thing_that_its_filter_allows(void) {
  jostle_filter filter = without_hero();
  jostle_ray ray = THROUGH_HERO;
  jostle_hit hit;
  uint32_t is_hit;
  OK(jostle_cast_ray, world, &ray, NULL, &hit, SIZE);
  CHECK(hit.handle == hero && hit.triangle == JOSTLE_NONE);
  CLOSE(hit.distance, 1.6);
  OK(jostle_cast_ray, world, &ray, &filter, &hit, SIZE);
  CHECK(hit.handle == level && hit.user == ROOM_USER && hit.object == 1 && hit.front && !hit.inside);
  CHECK(hit.triangle == 2 || hit.triangle == 3);
  CLOSE(hit.distance, 7);
  CLOSE_TO(hit.point, 5, 1, 0);
  CLOSE_TO(hit.normal, -1, 0, 0);

  ray.length = R(6);
  OK(jostle_cast_ray, world, &ray, &filter, &hit, SIZE);
  CHECK(hit.handle == 0);
  OK(jostle_cast_ray_any, world, &ray, &filter, &is_hit);
  CHECK(is_hit == 0);
  OK(jostle_cast_ray_any, world, &ray, NULL, &is_hit);
  CHECK(is_hit == 1);
}

static void all_hits_are_counted_and_the_nearest_are_written(void) {
  const jostle_ray ray = THROUGH_HERO;
  jostle_hit *hits = board_take(2 * SIZE);
  uint32_t count;
  OK(jostle_cast_ray_all, world, &ray, NULL, hits, 2, SIZE, &count);
  CHECK(count == 2 && hits[0].handle == hero && hits[1].handle == level);
  OK(jostle_cast_ray_all, world, &ray, NULL, hits + 1, 1, SIZE, &count);
  CHECK(count == 2 && hits[1].handle == hero);
}

static void a_cast_stops_its_radius_short_of_the_wall(void) {
  const jostle_filter filter = without_hero();
  const jostle_ray ray = THROUGH_HERO;
  jostle_hit hit;
  OK(jostle_cast_sphere, world, &ray, R(0.25), &filter, &hit, SIZE);
  CLOSE(hit.distance, 6.75);
  OK(jostle_sweep, world, &can, &ray, &filter, &hit, SIZE);
  CLOSE(hit.distance, 6.5);
  CLOSE_TO(hit.normal, -1, 0, 0);
}

static void the_wall_is_overlapped_and_is_closest(void) {
  jostle_hit hit;
  uint32_t count;
  OK(jostle_overlap, world, &can, &V(4.7, 1, 3), NULL, &hit, 1, SIZE, &count);
  CHECK(count == 1 && hit.handle == level);
  CLOSE(hit.distance, -0.2);
  OK(jostle_overlap, world, &can, &V(3, 1, 3), NULL, NULL, 0, 0, &count);
  CHECK(count == 0);
  OK(jostle_closest_point, world, &V(4, 2, 3), R(5), NULL, &hit, SIZE);
  CLOSE(hit.distance, 1);
  CLOSE_TO(hit.point, 5, 2, 3);
}

static jostle_hit hit;
static uint32_t count;

/* The queries that take a ray, and those that take a position. */
#define RAY_QUERIES_REFUSE(status, world, ray, filter)                            \
  (REFUSED(status, jostle_cast_ray, world, ray, filter, &hit, SIZE),              \
   REFUSED(status, jostle_cast_ray_any, world, ray, filter, &count),              \
   REFUSED(status, jostle_cast_ray_all, world, ray, filter, &hit, 1, SIZE, &count), \
   REFUSED(status, jostle_cast_sphere, world, ray, R(1), filter, &hit, SIZE),     \
   REFUSED(status, jostle_sweep, world, &can, ray, filter, &hit, SIZE))
#define PLACE_QUERIES_REFUSE(status, world, place, filter)                          \
  (REFUSED(status, jostle_overlap, world, &can, place, filter, &hit, 1, SIZE, &count), \
   REFUSED(status, jostle_closest_point, world, place, R(1), filter, &hit, SIZE))

static void a_bad_question_is_refused(void) {
  jostle_ray ray = THROUGH_HERO;
  RAY_QUERIES_REFUSE(NULL_POINTER, NULL, &ray, NULL);
  RAY_QUERIES_REFUSE(NULL_POINTER, world, NULL, NULL);
  PLACE_QUERIES_REFUSE(NULL_POINTER, NULL, &ray.from, NULL);
  PLACE_QUERIES_REFUSE(NULL_POINTER, world, NULL, NULL);
  REFUSED(NULL_POINTER, jostle_sweep, world, NULL, &ray, NULL, &hit, SIZE);
  REFUSED(NULL_POINTER, jostle_overlap, world, NULL, &ray.from, NULL, &hit, 1, SIZE, &count);

  jostle_real *const place[] = {&ray.from.x, &ray.from.y, &ray.from.z}, *const length[] = {&ray.length};
  EACH_BAD_FIELD(place) RAY_QUERIES_REFUSE(OUT_OF_RANGE, world, &ray, NULL);
  EACH_BAD_FIELD(length) RAY_QUERIES_REFUSE(OUT_OF_RANGE, world, &ray, NULL);
  EACH_BAD_FIELD(place) PLACE_QUERIES_REFUSE(OUT_OF_RANGE, world, &ray.from, NULL);
  EACH_BAD_NUMBER {
    const jostle_shape shape = {JOSTLE_CAPSULE, bad, R(2)};
    REFUSED(OUT_OF_RANGE, jostle_cast_sphere, world, &ray, bad, NULL, &hit, SIZE);
    REFUSED(OUT_OF_RANGE, jostle_sweep, world, &shape, &ray, NULL, &hit, SIZE);
    REFUSED(OUT_OF_RANGE, jostle_overlap, world, &shape, &ray.from, NULL, &hit, 1, SIZE, &count);
    REFUSED(OUT_OF_RANGE, jostle_closest_point, world, &ray.from, bad, NULL, &hit, SIZE);
  }
#ifndef JOSTLE_FIXED
  /* A direction may have any finite length. */
  EACH_BAD_NUMBER {
    jostle_ray aimless = {ray.from, {R(1), bad, 0}, R(1)};
    if (bad - bad != 0) RAY_QUERIES_REFUSE(OUT_OF_RANGE, world, &aimless, NULL);
  }
#endif
}

static void a_bad_filter_is_refused(void) {
  const jostle_ray ray = THROUGH_HERO;
  jostle_filter filter = without_hero();
  REFUSED(NULL_POINTER, jostle_filter_default, NULL, sizeof filter);
  REFUSED(TOO_SMALL, jostle_filter_default, &filter, 4);
  filter.targets = 1u << 31;
  RAY_QUERIES_REFUSE(OUT_OF_RANGE, world, &ray, &filter);
  PLACE_QUERIES_REFUSE(OUT_OF_RANGE, world, &ray.from, &filter);
  filter.size = 0;
  RAY_QUERIES_REFUSE(TOO_SMALL, world, &ray, &filter);
  PLACE_QUERIES_REFUSE(TOO_SMALL, world, &ray.from, &filter);
}

#define ANSWERS_REFUSE(status, hit, size)                                       \
  (REFUSED(status, jostle_cast_ray, world, &ray, NULL, hit, size),              \
   REFUSED(status, jostle_cast_ray_all, world, &ray, NULL, hit, 1, size, &count), \
   REFUSED(status, jostle_cast_sphere, world, &ray, R(1), NULL, hit, size),     \
   REFUSED(status, jostle_sweep, world, &can, &ray, NULL, hit, size),           \
   REFUSED(status, jostle_overlap, world, &can, &ray.from, NULL, hit, 1, size, &count), \
   REFUSED(status, jostle_closest_point, world, &ray.from, R(1), NULL, hit, size))

static void an_answer_needs_somewhere_to_go(void) {
  const jostle_ray ray = THROUGH_HERO;
  ANSWERS_REFUSE(NULL_POINTER, NULL, SIZE);
  ANSWERS_REFUSE(TOO_SMALL, &hit, 4);
  REFUSED(NULL_POINTER, jostle_cast_ray_any, world, &ray, NULL, NULL);
  REFUSED(NULL_POINTER, jostle_cast_ray_all, world, &ray, NULL, &hit, 1, SIZE, NULL);
  REFUSED(NULL_POINTER, jostle_overlap, world, &can, &ray.from, NULL, &hit, 1, SIZE, NULL);
}

void test_queries(void) {
  TEST(a_ray_meets_the_nearest_thing_that_its_filter_allows);
  TEST(all_hits_are_counted_and_the_nearest_are_written);
  TEST(a_cast_stops_its_radius_short_of_the_wall);
  TEST(the_wall_is_overlapped_and_is_closest);
  TEST(a_bad_question_is_refused);
  TEST(a_bad_filter_is_refused);
  TEST(an_answer_needs_somewhere_to_go);
}
