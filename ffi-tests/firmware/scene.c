/* See scene.h. */
#include "scene.h"

#include <stddef.h>

#include "../crowd/survey.h"
#include "../harness/blobs.h"
#include "board.h"
#include "stack.h"

/* Indexes in the crowd. */
enum { LIFT = JOSTLE_MAX_MOVERS - 4, CRATE, BENCH, ARM };

static jostle_blob crate, bench, arm;
static jostle_handle instances[3], blade;
static jostle_character grenade;
static jostle_settings bouncing;
static uint32_t events_hash, rides, touches, decal_vertices;

static void fold_bytes(uint32_t *hash, const void *start, size_t length) {
  for (size_t at = 0; at < length; at += 4) {
    uint32_t word;
    __builtin_memcpy(&word, (const uint8_t *)start + at, 4);
    fold(hash, word);
  }
}

/* Goes from -METRE to METRE and back in `period` steps. */
static int32_t wave(uint32_t step, uint32_t period) {
  int32_t phase = (int32_t)(step % period * 4 * METRE / period);
  return phase < 2 * METRE ? phase - METRE : 3 * METRE - phase;
}

static jostle_quat about_y(int32_t amount) { return (jostle_quat){0, real(amount), 0, real(METRE)}; }

/* Under the floor at first, and then 1 m over it. */
static jostle_vec3 lift_at(uint32_t step) { return vector(-METRE, wave(step, 240), -4 * METRE); }

/* Each is put at the first clear place along a line. */
static jostle_status add_instance(jostle_world *world, const jostle_blob *model, uint32_t form,
                                  int32_t y, jostle_handle *instance) {
  jostle_instance_def def;
  TRY(jostle_instance_def_default(&def, sizeof def));
  def.body.shape.kind = form;
  def.rotation = about_y(METRE / 3);
  jostle_status status = JOSTLE_BLOCKED;
  for (int32_t z = 0; z < 10 && status == JOSTLE_BLOCKED; z++) {
    def.position = vector((int32_t)(form - JOSTLE_HULLS) * 3 * METRE, y, z * METRE);
    status = CALL(jostle_add_instance, world, &def, model, instance);
  }
  return status;
}

static jostle_status add_prop(jostle_world *world, crowd *crowd, int index, const jostle_blob *model,
                              uint32_t form) {
  jostle_prop_def def;
  TRY(jostle_prop_def_default(&def, sizeof def));
  def.body.shape.kind = form;
  def.position = crowd->starts[index] = vector((index - ARM) * METRE, 2 * METRE, 4 * METRE);
  TRY(jostle_remove(world, crowd->movers[index]));
  return CALL(jostle_add_prop, world, &def, model, NULL, &crowd->movers[index]);
}

/* A grenade over a ramp that is built here, a kart and a leaning walker. */
static jostle_status add_features(jostle_world *world, const crowd *crowd) {
  static uint32_t memory[768];
  static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  const jostle_vec3 corners[] = {
      vector(-9 * METRE, 7 * METRE, -9 * METRE), vector(-9 * METRE, 7 * METRE, -5 * METRE),
      vector(0, 8 * METRE, -5 * METRE), vector(0, 8 * METRE + 999, -9 * METRE)};
  const jostle_mesh mesh = {corners, 4, indices, 2, NULL, NULL, 0};
  jostle_blob ramp;
  jostle_handle attached;
  TRY(CALL(jostle_build_level, &mesh, memory, sizeof memory, &ramp));
  for (uint32_t at = 0; at < ramp.length; at++) fold(&events_hash, ((const uint8_t *)ramp.bytes)[at]);
  TRY(jostle_attach(world, &ramp, 0, &attached));

  TRY(jostle_settings_default(&bouncing, sizeof bouncing));
  bouncing.flags |= JOSTLE_LAUNCH | JOSTLE_BUMP_VELOCITY;
  bouncing.friction = real(METRE / 4);
  TRY(jostle_set_settings(world, crowd->movers[0], &bouncing));
  const jostle_vec3 up = vector(METRE / 8, METRE, METRE / 16);
  TRY(CALL(jostle_set_up, world, crowd->movers[1], &up));

  bouncing.motion = JOSTLE_BOUNCE;
  TRY(jostle_character_default(&grenade, sizeof grenade));
  grenade.shape = (jostle_shape){JOSTLE_SPHERE, real(METRE / 8), 0};
  grenade.position = vector(-7 * METRE, 9 * METRE, -7 * METRE);
  grenade.velocity = vector(9 * METRE, 0, METRE);
  return JOSTLE_OK;
}

jostle_status scene_add(jostle_world *world, jostle_handle level, crowd *crowd) {
  uint32_t triggers;
  TRY(CALL(jostle_load_model, crate_blob, crate_blob_size, &crate));
  TRY(CALL(jostle_load_model, bench_blob, bench_blob_size, &bench));
  TRY(CALL(jostle_load_model, arm_blob, arm_blob_size, &arm));
  TRY(CALL(jostle_add_triggers, world, level, &triggers));
  TRY(jostle_find_triggers(world, level, 1, &blade, 1, &triggers));
  TRY(add_instance(world, &bench, JOSTLE_HULLS, 0, &instances[0]));
  TRY(add_instance(world, &bench, JOSTLE_TRIANGLES, 0, &instances[1]));
  TRY(add_instance(world, &crate, JOSTLE_SPHERES, METRE / 2, &instances[2]));
  TRY(add_prop(world, crowd, CRATE, &crate, JOSTLE_HULLS));
  TRY(add_prop(world, crowd, BENCH, &bench, JOSTLE_HULLS));
  TRY(add_prop(world, crowd, ARM, &arm, JOSTLE_SPHERES));
  TRY(add_features(world, crowd));

  jostle_prop_def def;
  TRY(jostle_prop_def_default(&def, sizeof def));
  def.body.half = vector(2 * METRE, METRE / 4, 2 * METRE);
  def.position = lift_at(0);
  TRY(jostle_remove(world, crowd->movers[LIFT]));
  return CALL(jostle_add_platform, world, &def, NULL, NULL, &crowd->movers[LIFT]);
}

static jostle_status note_last_step(const jostle_world *world, const crowd *crowd) {
  uint32_t count, overflowed;
  TRY(jostle_event_count(world, &count, &overflowed));
  for (uint32_t i = 0; i < count; i++) {
    jostle_event event;
    TRY(jostle_get_event(world, i, &event, sizeof event));
    fold_bytes(&events_hash, &event, sizeof event);
    jostle_collision collision;
    TRY(CALL(jostle_get_event_contact, world, i, &collision, sizeof collision));
    fold_bytes(&events_hash, &collision, sizeof collision);
    touches += event.kind == JOSTLE_TOUCH;
  }
  for (int i = 0; i < LIFT; i++) {
    jostle_mover_state state;
    TRY(jostle_get_mover(world, crowd->movers[i], &state, sizeof state));
    rides += state.ground.handle == crowd->movers[LIFT];
  }
  jostle_tread tread;
  TRY(CALL(jostle_get_tread, world, crowd->movers[0], &tread, sizeof tread));
  fold_bytes(&events_hash, &tread, sizeof tread);
  TRY(CALL(jostle_move, world, &grenade, &bouncing, NULL, CROWD_DT, NULL, 0));
  fold_bytes(&events_hash, &grenade, sizeof grenade);
  return JOSTLE_OK;
}

jostle_status scene_play(jostle_world *world, const crowd *crowd) {
  const uint32_t step = crowd->steps;
  const jostle_vec3 place = lift_at(step);
  const jostle_quat turn = about_y(wave(step + 90, 360));
  TRY(note_last_step(world, crowd));
  TRY(jostle_move_platform(world, crowd->movers[LIFT], &place));
  const jostle_vec3 swept = vector(4 * wave(step, 100), METRE, 2 * METRE);
  const jostle_vec3 slid = vector(3 * METRE, METRE / 2, wave(step, 200));
  TRY(jostle_move_instance(world, blade, &swept, NULL));
  TRY(jostle_move_instance(world, instances[2], &slid, &turn));
  for (int i = LIFT; i < ARM; i++) TRY(jostle_set_rotation(world, crowd->movers[i], &turn));

  /* The lower bone swings about Z. These ratios are a sine and a cosine for any t. */
  const int64_t t = wave(step + 30, 120) / 2, square = t * t / METRE, one = METRE;
  const jostle_real sine = real((int32_t)(2 * t * one / (one + square)));
  const jostle_real cosine = real((int32_t)((one - square) * one / (one + square)));
  const jostle_real unit = real(METRE);
  const jostle_bone pose[SCENE_JOINTS] = {
      {{{unit, 0, 0, 0}, {0, unit, 0, 0}, {0, 0, unit, 0}}},
      {{{cosine, -sine, 0, 0}, {sine, cosine, 0, unit}, {0, 0, unit, 0}}}};
  uint32_t whole;
  return CALL(jostle_set_pose, world, crowd->movers[ARM], pose, SCENE_JOINTS, &whole);
}

/* Shoots at a mover from above, and marks whatever the shot meets. */
static jostle_status mark(const jostle_world *world, jostle_handle mover, uint32_t *hash) {
  static jostle_decal_vertex vertices[96];
  const uint32_t capacity = sizeof vertices / sizeof *vertices;
  jostle_mover_state state;
  jostle_hit hit;
  jostle_decal_def def;
  uint32_t count;
  TRY(jostle_get_mover(world, mover, &state, sizeof state));
  jostle_ray ray = {state.position, vector(0, -METRE, 0), real(9 * METRE)};
  ray.from.y += real(4 * METRE);
  TRY(CALL(jostle_cast_ray, world, &ray, NULL, &hit, sizeof hit));
  TRY(jostle_decal_def_default(&def, sizeof def, &hit, real(METRE)));
  def.target = mover;
  TRY(CALL(jostle_decal, world, &def, vertices, capacity, sizeof *vertices, &count));
  fold_bytes(hash, vertices, (count < capacity ? count : capacity) * sizeof *vertices);
  decal_vertices += count;
  return JOSTLE_OK;
}

static jostle_status test_pairs(uint32_t *hash) {
  uint32_t random = 1;
  for (uint32_t i = 0; i < 36; i++) {
    const jostle_placed a = {&bench, NULL, 0, JOSTLE_SPHERES + i % 3, {0, 0, 0}, about_y(0)};
    jostle_placed b = {&crate, NULL, 0, JOSTLE_SPHERES + i / 3 % 3, {0, 0, 0}, about_y(0)};
    b.position.x = real(between(&random, -METRE, METRE));
    b.position.z = real(between(&random, -METRE, METRE));
    b.rotation.x = real(between(&random, -METRE, METRE));
    jostle_gap contact;
    TRY(CALL(jostle_models_contact, &a, &b, JOSTLE_ALL_STAGES, &contact, sizeof contact));
    fold_bytes(hash, &contact, sizeof contact);
  }
  return JOSTLE_OK;
}

jostle_status scene_finish(const jostle_world *world, const crowd *crowd, uint32_t *hash) {
  jostle_counters counters;
  fold(hash, events_hash);
  for (int i = LIFT; i <= ARM; i++) TRY(mark(world, crowd->movers[i], hash));
  TRY(test_pairs(hash));
  TRY(jostle_get_counters(world, &counters, sizeof counters));
  report("rides", rides);
  report("touches", touches);
  report("decal_vertices", decal_vertices);
  report("exact_tests", counters.exact);
  return JOSTLE_OK;
}
