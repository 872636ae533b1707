/* Makes the calls that the fuzzer chooses, on one world. Besides not crashing, each must give a
 * known status, change nothing if it is refused, and leave a world whose snapshot restores. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"

#define REQUIRE(holds) \
  ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), abort()))
/* Room for a 32-bit result. */
#define NUMBER out(sizeof(uint32_t))

static jostle_world *the_world;
static jostle_hit last_hit;
static jostle_character last_character;
static void *snapshot;
static uint32_t snapshot_length;

static jostle_world *world(void) { return below(256) == 255 ? NULL : the_world; }

/* Room for `capacity` results of a struct that may have grown, each of `size` bytes. */
typedef struct results {
  void *at;
  uint32_t capacity, size;
} results;

static results room_for(uint32_t capacity, size_t size) {
  results made = {NULL, capacity, about((uint32_t)size)};
  made.at = out((size_t)capacity * made.size);
  return made;
}

static void on_line(void *context, uint32_t kind, const jostle_vec3 *from, const jostle_vec3 *to) {
  REQUIRE(context == &last_hit && kind != 0 && from && to);
}

static void on_piece(void *context, jostle_handle mover, const jostle_vec3 *position) {
  REQUIRE(context == &last_hit && jostle_mover_bit(mover) != 0 && position);
}

static jostle_status add(void) {
  switch (below(9)) {
  case 0: return jostle_attach(world(), blob(), 7, new_handle());
  case 1: return jostle_add_instance(world(), instance_in(), blob(), new_handle());
  case 2: return jostle_add_prop(world(), prop_in(), blob(), settings_in(), new_handle());
  case 3: return jostle_add_platform(world(), prop_in(), blob(), settings_in(), new_handle());
  case 4: return jostle_add_triggers(world(), handle(), NUMBER);
  case 5: return jostle_set_hit_model(world(), handle(), blob(), about(JOSTLE_SPHERES + below(3)));
  case 6: return jostle_add_movables(world(), handle(), NUMBER);
  default: return jostle_add_mover(world(), mover_in(), settings_in(), new_handle());
  }
}

static jostle_status change(void) {
  uint32_t bones = about(2);
  switch (below(17)) {
  case 0: return jostle_set_velocity(world(), handle(), vector_in(60));
  case 1: return jostle_add_velocity(world(), handle(), vector_in(10));
  case 2: return jostle_walk(world(), handle(), amount(8), amount(8));
  case 3: return jostle_teleport(world(), handle(), vector_in(4));
  case 4: return jostle_resize(world(), handle(), shape_in());
  case 5: return jostle_set_settings(world(), handle(), settings_in());
  case 6: return jostle_move_platform(world(), handle(), vector_in(4));
  case 7: return jostle_set_rotation(world(), handle(), rotation_in());
  case 8: return jostle_set_pose(world(), handle(), pose_in(bones), bones, NUMBER);
  case 9: return jostle_set_enabled(world(), handle(), below(3));
  case 10: return jostle_set_stages(world(), below(256));
  case 11: return jostle_set_carried_velocity(world(), handle(), vector_in(8));
  case 12: return jostle_walk_along(world(), handle(), vector_in(8));
  case 13: return jostle_set_up(world(), handle(), vector_in(1));
  case 14: return jostle_move_instance(world(), handle(), vector_in(4), below(2) ? rotation_in() : NULL);
  case 15: return jostle_set_character(world(), handle(), character_in(&last_character));
  default: return jostle_remove(world(), handle());
  }
}

static jostle_status step(void) {
  jostle_real dt = amount(below(4) == 3 ? 1 : 0.03);
  if (below(2) == 0) return jostle_step(world(), dt);
  return jostle_step_traced(world(), dt, below(16) == 15 ? NULL : on_piece, &last_hit);
}

static jostle_status find_hits(results hits) {
  switch (below(6)) {
  case 0: return jostle_cast_ray(world(), ray_in(), filter_in(), hits.at, hits.size);
  case 1: return jostle_cast_sphere(world(), ray_in(), amount(1), filter_in(), hits.at, hits.size);
  case 2: return jostle_sweep(world(), shape_in(), ray_in(), filter_in(), hits.at, hits.size);
  case 3:
    return jostle_closest_point(world(), vector_in(4), amount(9), filter_in(), hits.at, hits.size);
  case 4:
    return jostle_cast_ray_all(world(), ray_in(), filter_in(), hits.at, below(hits.capacity + 1),
                               hits.size, NUMBER);
  default:
    return jostle_overlap(world(), shape_in(), vector_in(4), filter_in(), hits.at,
                          below(hits.capacity + 1), hits.size, NUMBER);
  }
}

static jostle_status query(void) {
  results room;
  jostle_hit hit = last_hit;
  switch (below(8)) {
  case 0: return jostle_cast_ray_any(world(), ray_in(), filter_in(), NUMBER);
  case 1:
    return jostle_draw(world(), below(64), vector_in(4), amount(9),
                       below(16) == 15 ? NULL : on_line, &last_hit);
  case 2:
    room = room_for(below(16), sizeof(jostle_decal_vertex));
    return jostle_decal(world(), decal_in(&hit), room.at, room.capacity, room.size, NUMBER);
  case 3:
    ((uint8_t *)&hit)[below(sizeof hit)] ^= (uint8_t)below(256);
    return jostle_hit_triangle(world(), &hit, out(3 * sizeof(jostle_vec3)));
  default:
    room = room_for(1 + below(3), sizeof hit);
    jostle_status status = find_hits(room);
    if (room.at && room.size >= sizeof hit) memcpy(&last_hit, room.at, sizeof hit);
    return status;
  }
}

static jostle_status read_back(void) {
  uint32_t count = below(5);
  jostle_handle *list = out(count * sizeof *list);
  results room;
  switch (below(11)) {
  case 0: return jostle_list_movers(world(), list, count, NUMBER);
  case 1: return jostle_touching(world(), handle(), list, count, NUMBER);
  case 2:
    return (below(2) ? jostle_find_triggers : jostle_find_movables)(world(), handle(), below(2), list, count, NUMBER);
  case 3: return jostle_room(world(), handle(), vector_in(4), NUMBER);
  case 4: return jostle_get_rotation(world(), handle(), out(sizeof(jostle_quat)));
  case 5: return jostle_event_count(world(), NUMBER, NUMBER);
  case 6: return jostle_hash(world(), NUMBER);
  case 7:
    room = room_for(1, sizeof(jostle_event));
    return jostle_get_event(world(), count, room.at, room.size);
  case 8:
    room = room_for(1, sizeof(jostle_mover_state));
    return jostle_get_mover(world(), handle(), room.at, room.size);
  case 9:
    room = room_for(1, sizeof(jostle_settings));
    return jostle_get_settings(world(), handle(), room.at, room.size);
  default:
    room = room_for(1, sizeof(jostle_counters));
    return jostle_get_counters(world(), room.at, room.size);
  }
}

static jostle_status look_up(void) {
  results contact = room_for(1, sizeof(jostle_collision)), tread = room_for(1, sizeof(jostle_tread));
  switch (below(6)) {
  case 0: return jostle_get_position(world(), handle(), out(sizeof(jostle_vec3)));
  case 1: return jostle_get_contact(world(), handle(), about(below(3)), contact.at, contact.size);
  case 2: return jostle_get_event_contact(world(), below(4), contact.at, contact.size);
  case 3: return jostle_get_tread(world(), handle(), tread.at, tread.size);
  case 4:
    return jostle_character_contact(world(), character_in(&last_character), settings_in(), below(3),
                                    contact.at, contact.size);
  default:
    return jostle_character_tread(world(), character_in(&last_character), settings_in(), tread.at,
                                  tread.size);
  }
}

static jostle_status move(void) {
  if (below(4) == 0) return jostle_get_character(world(), handle(), &last_character, sizeof last_character);
  jostle_character *character = character_in(&last_character);
  results state = room_for(1, sizeof(jostle_mover_state));
  jostle_status status =
    jostle_move(world(), character, settings_in(), filter_in(), amount(0.1), state.at, state.size);
  if (status == JOSTLE_OK) memcpy(&last_character, character, sizeof last_character);
  return status;
}

static jostle_status build(void) {
  const jostle_mesh *mesh = mesh_in();
  uint32_t bytes = 0;
  jostle_blob level;
  jostle_status status = jostle_build_level_size(mesh, &bytes);
  if (status != JOSTLE_OK) return status;
  bytes -= about(0);
  status = jostle_build_level(mesh, out(bytes), bytes, &level);
  REQUIRE(status != JOSTLE_OK || jostle_load_level(level.bytes, level.length, &level) == JOSTLE_OK);
  return status;
}

static jostle_status without_world(void) {
  results room = room_for(1, sizeof(jostle_gap));
  const jostle_blob *whole = &blobs[below(BLOBS)];
  uint32_t length = whole->length - about(0);
  switch (below(12)) {
  case 0: return jostle_model_contains(placed_in(), vector_in(1), NUMBER);
  case 1: return jostle_models_overlap(placed_in(), placed_in(), below(256), NUMBER);
  case 2: return jostle_models_contact(placed_in(), placed_in(), below(256), room.at, room.size);
  case 3:
    return jostle_bodies_gap(instance_in(), blob(), instance_in(), blob(), amount(1), room.at,
                             room.size);
  case 4:
    return jostle_models_stage(placed_in(), below(4), placed_in(), below(4), below(32), NUMBER);
  case 5: return jostle_model_counts(blob(), NUMBER, NUMBER);
  case 6: return jostle_bone_name(blob(), below(4), out(sizeof(char *)), NUMBER);
  case 7: return jostle_level_bounds(blob(), out(sizeof(jostle_vec3)), out(sizeof(jostle_vec3)));
  case 8: return jostle_load_level(in(whole->bytes, length, length), length, out(sizeof *whole));
  case 9: return jostle_load_model(in(whole->bytes, length, length), length, out(sizeof *whole));
  case 10:
    room = room_for(1, sizeof(jostle_hit));
    return jostle_body_ray(instance_in(), blob(), ray_in(), room.at, room.size);
  default: return jostle_load_trusted(in(whole->bytes, length, length), length, out(sizeof *whole));
  }
}

static uint32_t hash(void) {
  uint32_t digest = 0;
  REQUIRE(jostle_hash(the_world, &digest) == JOSTLE_OK);
  return digest;
}

static void save_and_restore(void) {
  uint32_t size = 0, before = hash();
  REQUIRE(jostle_snapshot_size(the_world, &size) == JOSTLE_OK);
  snapshot = realloc(snapshot, size);
  REQUIRE(jostle_save(the_world, snapshot, size, &snapshot_length) == JOSTLE_OK);
  REQUIRE(jostle_restore(the_world, snapshot, snapshot_length, blobs, BLOBS) == JOSTLE_OK);
  REQUIRE(hash() == before);
}

static jostle_status rewind_world(void) {
  uint32_t length = snapshot_length - about(0), count = below(BLOBS + 1);
  switch (below(3)) {
  case 0: save_and_restore(); return JOSTLE_OK;
  case 1: return jostle_save(world(), out(length), length, NUMBER);
  default:
    return jostle_restore(world(), in(snapshot, length, length), length,
                          in(blobs, count * sizeof *blobs, count * sizeof *blobs), count);
  }
}

static void play(void) {
  static jostle_status (*const kinds[])(void) = {
    add, add, change, change, step, step, query, read_back, look_up, move, build,
    without_world, rewind_world,
  };
  jostle_attach(the_world, &blobs[0], 0, new_handle());
  save_and_restore();
  while (has_arguments()) {
    uint32_t before = hash();
    jostle_status status = kinds[below(sizeof kinds / sizeof *kinds)]();
    REQUIRE(status <= JOSTLE_MISSING_BLOB && *jostle_status_message(status));
    REQUIRE(status == JOSTLE_OK || hash() == before);
    release_arguments();
  }
  save_and_restore();
}

void make_calls(const uint8_t *input, size_t length, const void *const *bytes,
                const uint32_t *lengths) {
  for (int i = 0; i < BLOBS; i++) {
    REQUIRE(jostle_load_trusted(bytes[i], lengths[i], &blobs[i]) == JOSTLE_OK);
  }
  begin_arguments(input, length);
  memset(&last_hit, 0, sizeof last_hit);
  REQUIRE(jostle_character_default(&last_character, sizeof last_character) == JOSTLE_OK);

  jostle_world_def def;
  uint32_t size = 0;
  REQUIRE(jostle_world_def_default(&def, sizeof def) == JOSTLE_OK);
  def.events = below(16);
  def.instances = 12 - below(13);
  def.scratch = about(4 + below(12));
  def.joints = 8 - below(9);
  def.movers = about(below(33));
  def.cache = about(below(12));
  if (jostle_world_size(&def, &size) != JOSTLE_OK) return;
  size -= about(0);
  void *memory = malloc(size);
  if (jostle_world_init(memory, size, &def, &the_world) == JOSTLE_OK) play();
  free(memory);
}
