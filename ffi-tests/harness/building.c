/* Levels that are built at run time. */
#include "check.h"

/* A deck 2 m over the room's floor. Its second triangle is a grate that can be jumped up through. */
static jostle_vec3 vertices[] = {{R(1), R(2), R(1)}, {R(1), R(2), R(3)}, {R(3), R(2), R(3)}, {R(3), R(2), R(1)}};
static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
static const uint16_t materials[] = {4, 9};
static jostle_surface grate = {9, 3, 1};
static jostle_mesh mesh = {vertices, COUNT(vertices), indices, 2, materials, &grate, 1};

static uint32_t bytes;
static jostle_blob deck;

static void a_built_level_loads_and_is_hit(void) {
  jostle_handle attached;
  jostle_hit hit;
  OK(jostle_build_level_size, &mesh, &bytes);
  void *memory = board_take(bytes);
  OK(jostle_build_level, &mesh, memory, bytes, &deck);
  OK(jostle_load_level, copy_of(deck.bytes, deck.length), deck.length, &deck);
  OK(jostle_attach, world, &deck, 0, &attached);
  OK(jostle_cast_ray, world, &(jostle_ray){V(2.5, 3, 1.5), V(0, -1, 0), R(9)}, NULL, &hit, sizeof hit);
  CHECK(hit.handle == attached && hit.triangle == 1 && hit.material == 9 && hit.layers == 3);
  CLOSE(hit.distance, 1);
}

#define MESH_REFUSED(status, mesh)                         \
  (REFUSED(status, jostle_build_level_size, mesh, &bytes), \
   REFUSED(status, jostle_build_level, mesh, memory, bytes, &deck))

static void a_bad_mesh_or_too_little_memory_is_refused(void) {
  OK(jostle_build_level_size, &mesh, &bytes);
  uint8_t *memory = board_take(bytes + 4);
  REFUSED(NULL_POINTER, jostle_build_level_size, &mesh, NULL);
  REFUSED(NULL_POINTER, jostle_build_level, &mesh, NULL, bytes, &deck);
  REFUSED(NULL_POINTER, jostle_build_level, &mesh, memory, bytes, NULL);
  REFUSED(TOO_SMALL, jostle_build_level, &mesh, memory, bytes - 1, &deck);
  REFUSED(MISALIGNED, jostle_build_level, &mesh, memory + 1, bytes, &deck);
  MESH_REFUSED(NULL_POINTER, NULL);
  jostle_real *const numbers[] = {&vertices[0].x, &vertices[3].z};
  EACH_BAD_FIELD(numbers) MESH_REFUSED(OUT_OF_RANGE, &mesh);
  indices[5] = COUNT(vertices);
  MESH_REFUSED(OUT_OF_RANGE, &mesh);
  indices[5] = 3;
  grate.one_way = 2;
  MESH_REFUSED(OUT_OF_RANGE, &mesh);
  grate.one_way = 1;
  mesh.indices = NULL;
  MESH_REFUSED(NULL_POINTER, &mesh);
}

void test_building(void) {
  TEST(a_built_level_loads_and_is_hit);
  TEST(a_bad_mesh_or_too_little_memory_is_refused);
}
