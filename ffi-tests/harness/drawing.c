/* Decals, and lines for debugging. */
#include "check.h"

enum { STRIDE = sizeof(jostle_decal_vertex) };

static void a_decal_on_the_wall_is_a_square_of_two_triangles(void) {
  const jostle_ray ray = {{R(2), R(1), R(5)}, {R(1), 0, 0}, R(9)};
  jostle_decal_vertex *vertices = board_take(6 * STRIDE);
  jostle_decal_def def;
  jostle_hit hit;
  uint32_t count;
  OK(jostle_cast_ray, world, &ray, NULL, &hit, sizeof hit);
  OK(jostle_decal_def_default, &def, sizeof def, &hit, R(0.5));
  OK(jostle_decal, world, &def, vertices, 6, STRIDE, &count);
  CHECK(count == 6);
  for (int i = 0; i < 6; i++) {
    jostle_vec3 at = vertices[i].position;
    CLOSE(at.x, 5);
    CLOSE(at.y > R(1) ? at.y - R(1) : R(1) - at.y, 0.25);
    CLOSE(at.z > R(5) ? at.z - R(5) : R(5) - at.z, 0.25);
  }
  OK(jostle_decal, world, &def, vertices + 2, 4, STRIDE, &count);
  CHECK(count == 6);

  REFUSED(NULL_POINTER, jostle_decal_def_default, NULL, sizeof def, &hit, R(1));
  REFUSED(NULL_POINTER, jostle_decal_def_default, &def, sizeof def, NULL, R(1));
  REFUSED(TOO_SMALL, jostle_decal_def_default, &def, 4, &hit, R(1));
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_decal_def_default, &def, sizeof def, &hit, bad);
  REFUSED(NULL_POINTER, jostle_decal, NULL, &def, vertices, 6, STRIDE, &count);
  REFUSED(NULL_POINTER, jostle_decal, world, NULL, vertices, 6, STRIDE, &count);
  REFUSED(NULL_POINTER, jostle_decal, world, &def, NULL, 6, STRIDE, &count);
  REFUSED(NULL_POINTER, jostle_decal, world, &def, vertices, 6, STRIDE, NULL);
  REFUSED(TOO_SMALL, jostle_decal, world, &def, vertices, 6, 4, &count);
  jostle_real *const numbers[] = {&def.centre.x, &def.width, &def.height, &def.depth};
  EACH_BAD_FIELD(numbers) REFUSED(OUT_OF_RANGE, jostle_decal, world, &def, vertices, 6, STRIDE, &count);
  EACH_STALE_HANDLE {
    def.target = stale;
    REFUSED(STALE_HANDLE, jostle_decal, world, &def, vertices, 6, STRIDE, &count);
  }
}

typedef struct drawn {
  uint32_t kinds;
  jostle_real top;
} drawn;

static void note_line(void *context, uint32_t kind, const jostle_vec3 *from, const jostle_vec3 *to) {
  drawn *all = context;
  all->kinds |= kind;
  if (from->y > all->top) all->top = from->y;
  if (to->y > all->top) all->top = to->y;
}

static void only_the_lines_that_are_asked_for_are_drawn(void) {
  const jostle_vec3 centre = V(0, 0, 0);
  const uint32_t every = 2 * JOSTLE_DRAW_NORMALS - 1;
  drawn all = {0, 0};
  OK(jostle_draw, world, JOSTLE_DRAW_SHAPES, &centre, R(3), note_line, &all);
  CHECK(all.kinds == JOSTLE_DRAW_SHAPES);
  /* An outline is a polygon within the capsule, whose top is at 1.81 m. */
  CHECK(all.top > R(1.75) && all.top < R(1.812));
  OK(jostle_draw, world, every, &centre, R(20), note_line, &all);
  /* The room is small enough to be one cell. */
  CHECK((all.kinds | JOSTLE_DRAW_CELLS) == every);
  REFUSED(NULL_POINTER, jostle_draw, NULL, every, &centre, R(3), note_line, &all);
  REFUSED(NULL_POINTER, jostle_draw, world, every, NULL, R(3), note_line, &all);
  REFUSED(NULL_POINTER, jostle_draw, world, every, &centre, R(3), NULL, &all);
  EACH_BAD_NUMBER {
    REFUSED(OUT_OF_RANGE, jostle_draw, world, every, &centre, bad, note_line, &all);
    REFUSED(OUT_OF_RANGE, jostle_draw, world, every, &(jostle_vec3){bad, 0, 0}, R(3), note_line, &all);
  }
}

void test_drawing(void) {
  TEST(a_decal_on_the_wall_is_a_square_of_two_triangles);
  TEST(only_the_lines_that_are_asked_for_are_drawn);
}
