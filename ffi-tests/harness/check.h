/* The harness calls every function of jostle.h, with good arguments and bad ones. It needs no C
 * library, so the boards run it too.
 *
 * To cover a new function, give it an OK line and a REFUSED line for each bad argument.
 * tests/c/harness.rs reads the header, and says which of them are missing. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>

#include "../firmware/board.h"
#include "../firmware/stack.h"
#include "blobs.h"
#include "jostle.h"

#define R JOSTLE_REAL
#define V(x, y, z) ((jostle_vec3){R(x), R(y), R(z)})
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition) check(condition, __FILE__, __LINE__)

/* Within 2 mm. */
#define CLOSE(value, expected) CHECK((value) > R((expected)-0.002) && (value) < R((expected) + 0.002))
#define CLOSE_TO(vector, X, Y, Z) (CLOSE((vector).x, X), CLOSE((vector).y, Y), CLOSE((vector).z, Z))

/* The call succeeds. */
#define OK(function, ...) \
  called(#function, CALL(function, __VA_ARGS__), JOSTLE_OK, __FILE__, __LINE__)

/* The call gives that status, and leaves the world's hash as it was. */
#define REFUSED(status, function, ...)                                                       \
  (before_refusal(), called(#function, function(__VA_ARGS__), JOSTLE_##status, __FILE__, __LINE__))

/* The value of a function that has no status. */
#define VALUE(function, ...) \
  (called(#function, JOSTLE_OK, JOSTLE_OK, __FILE__, __LINE__), CALL(function, __VA_ARGS__))

/* Repeats a statement with `bad` as each number that is not finite, or is beyond every range. */
#define EACH_BAD_NUMBER for (int i_ = 0; next_bad_number(i_); i_++)
extern jostle_real bad;

/* Repeats a statement with each of an array of fields spoiled in turn by each of those numbers. */
#define EACH_BAD_FIELD(fields)                   \
  for (size_t f_ = 0; f_ < COUNT(fields); f_++) \
    for (int i_ = 0; spoil((fields)[f_], i_); i_++)

/* Repeats a statement with `stale` as each handle that names nothing. */
#define EACH_STALE_HANDLE for (int i_ = 0; next_stale_handle(i_); i_++)
extern jostle_handle stale;

/* Each test starts with room.obj attached to a world that has two joints, and a character standing at the origin. */
enum { ROOM_USER = 7 };
extern jostle_world *world;
extern jostle_blob room;
extern jostle_handle level, hero;

/* Loads one of the models of blobs.txt. */
#define MODEL(name) load_model(name##_blob, name##_blob_size)
jostle_blob load_model(const void *bytes, uint32_t length);

#define UNTURNED {0, 0, 0, R(1)}

/* arm.gltf with its lower bone pointing along +X, so that it reaches from (0, 1, 0) to (1, 1, 0). */
#define BENT_ARM                                                \
  {                                                             \
    {{{R(1), 0, 0, 0}, {0, R(1), 0, 0}, {0, 0, R(1), 0}}},      \
    {{{0, R(1), 0, 0}, {R(-1), 0, 0, R(1)}, {0, 0, R(1), 0}}},  \
  }

/* It lasts until the test ends, as does all from board_take. */
uint8_t *copy_of(const void *bytes, uint32_t length);

/* Another, empty world. `def` may be NULL. */
jostle_world *new_world(const jostle_world_def *def);
uint32_t hash_of(const jostle_world *world);

jostle_handle add_character(jostle_vec3 position);
jostle_mover_state state_of(jostle_handle mover);

/* Takes steps of 1/60 s. */
void run(int steps);

/* The first event of that kind in the last step, or one of kind 0. */
jostle_event find_event(uint32_t kind);

/* Runs a test in a new world. */
#define TEST(function) test(#function, function)
void test(const char *name, void (*function)(void));

void test_blobs(void);
void test_worlds(void);
void test_snapshots(void);
void test_movers(void);
void test_queries(void);
void test_models(void);
void test_props(void);
void test_drawing(void);
void test_characters(void);
void test_contacts(void);
void test_building(void);

/* For the macros. */
void check(bool holds, const char *file, int line);
void called(const char *name, jostle_status status, jostle_status wanted, const char *file, int line);
void before_refusal(void);
bool next_bad_number(int index);
bool spoil(jostle_real *field, int index);
bool next_stale_handle(int index);

#endif
