/* See check.h. It writes a line for each call, with its status, and a line for each failure. */
#include "check.h"

jostle_world *world;
jostle_blob room;
jostle_handle level, hero, stale;
jostle_real bad;

static const char *test_name;
static uint32_t failures, hash_before;
static jostle_handle removed[2];

int main(void) {
  test_blobs();
  test_worlds();
  test_snapshots();
  test_movers();
  test_queries();
  test_models();
  test_props();
  test_drawing();
  test_characters();
  test_contacts();
  test_building();
  return failures != 0;
}

void test(const char *name, void (*function)(void)) {
  test_name = name;
  jostle_world_def def;
  OK(jostle_world_def_default, &def, sizeof def);
  def.joints = 2;
  world = new_world(&def);
  OK(jostle_load_level, copy_of(room_blob, room_blob_size), room_blob_size, &room);
  /* The room and the hero take the slots of two things that were removed. */
  OK(jostle_attach, world, &room, 0, &removed[0]);
  removed[1] = add_character(V(0, 0.01, 0));
  OK(jostle_remove, world, removed[0]);
  OK(jostle_remove, world, removed[1]);
  run(1);
  OK(jostle_attach, world, &room, ROOM_USER, &level);
  hero = add_character(V(0, 0.01, 0));
  run(3);
  function();
  board_release();
}

void check(bool holds, const char *file, int line) {
  if (holds) return;
  char digits[] = ":0000\n";
  for (int i = 4; i > 0; i--, line /= 10) digits[i] = (char)('0' + line % 10);
  const char *const words[] = {"FAILED ", test_name, " at ", file, digits};
  for (size_t i = 0; i < COUNT(words); i++) board_print(words[i]);
  failures++;
}

void before_refusal(void) { hash_before = hash_of(world); }

void called(const char *name, jostle_status status, jostle_status wanted, const char *file,
            int line) {
  board_print(status == wanted ? "call " : "FAILED with the wrong status: ");
  report(name, status);
  check(status == wanted, file, line);
  if (wanted != JOSTLE_OK) check(hash_of(world) == hash_before, file, line);
}

bool next_bad_number(int index) {
  static const union {
    uint32_t bits;
    jostle_real number;
  } numbers[] = {
#ifdef JOSTLE_FIXED
      {0x7fffffff}, {0x80000000},
#else
      /* Quiet and signalling NaN, both infinities, and the greatest finite number. */
      {0x7fc00000}, {0xff800001}, {0x7f800000}, {0xff800000}, {0x7f7fffff},
#endif
  };
  if (index == (int)COUNT(numbers)) return false;
  bad = numbers[index].number;
  return true;
}

bool spoil(jostle_real *field, int index) {
  static jostle_real good;
  if (index == 0) good = *field;
  bool has_next = next_bad_number(index);
  *field = has_next ? bad : good;
  return has_next;
}

bool next_stale_handle(int index) {
  const jostle_handle handles[] = {0, removed[0], removed[1], 0xffffffff};
  if (index == (int)COUNT(handles)) return false;
  stale = handles[index];
  return true;
}

uint8_t *copy_of(const void *bytes, uint32_t length) {
  uint8_t *copy = board_take(length);
  for (uint32_t i = 0; i < length; i++) copy[i] = ((const uint8_t *)bytes)[i];
  return copy;
}

jostle_blob load_model(const void *bytes, uint32_t length) {
  jostle_blob model;
  OK(jostle_load_model, copy_of(bytes, length), length, &model);
  return model;
}

jostle_world *new_world(const jostle_world_def *def) {
  uint32_t bytes = 0;
  jostle_world *made = NULL;
  OK(jostle_world_size, def, &bytes);
  void *memory = board_take(bytes);
  OK(jostle_world_init, memory, bytes, def, &made);
  return made;
}

uint32_t hash_of(const jostle_world *of) {
  uint32_t hash = 0;
  CHECK(jostle_hash(of, &hash) == JOSTLE_OK);
  return hash;
}

jostle_handle add_character(jostle_vec3 position) {
  jostle_mover_def def;
  jostle_handle mover = 0;
  OK(jostle_mover_def_default, &def, sizeof def);
  def.position = position;
  OK(jostle_add_mover, world, &def, NULL, &mover);
  return mover;
}

jostle_mover_state state_of(jostle_handle mover) {
  jostle_mover_state state;
  OK(jostle_get_mover, world, mover, &state, sizeof state);
  return state;
}

void run(int steps) {
  while (steps-- > 0) OK(jostle_step, world, R(1.0 / 60));
}

jostle_event find_event(uint32_t kind) {
  uint32_t count = 0, overflowed;
  OK(jostle_event_count, world, &count, &overflowed);
  for (uint32_t i = 0; i < count; i++) {
    jostle_event event;
    OK(jostle_get_event, world, i, &event, sizeof event);
    if (event.kind == kind) return event;
  }
  return (jostle_event){0, 0, 0, 0, 0};
}
