#include "arguments.h"

#include <stdlib.h>
#include <string.h>

enum { HANDLES = 16, MOST_POINTERS = 16 };

jostle_blob blobs[BLOBS];

static const uint8_t *next, *end;
static jostle_handle handles[HANDLES];
static uint32_t handle_count, pointer_count;
static void *pointers[MOST_POINTERS];

void begin_arguments(const uint8_t *input, size_t length) {
  next = input;
  end = input + length;
  memset(handles, 0, sizeof handles);
  handle_count = 0;
}

int has_arguments(void) { return next < end; }

void release_arguments(void) {
  while (pointer_count > 0) free(pointers[--pointer_count]);
}

static uint32_t byte(void) { return next < end ? *next++ : 0; }

static uint32_t word(void) {
  uint32_t bits = 0;
  for (int i = 0; i < 4; i++) bits |= byte() << 8 * i;
  return bits;
}

static int rarely(void) { return byte() >= 250; }

uint32_t below(uint32_t count) { return byte() % count; }

uint32_t about(uint32_t usual) { return rarely() ? below(2 * usual + 9) : usual; }

static uint32_t code(uint32_t usual) { return rarely() ? word() : usual; }

jostle_real amount(double usual) {
  static const double limits[] = {0, 2e-5, 0.001, 0.002, 1, 128, 256, 1024, 2000, 16000, 32767};
  uint32_t choice = byte();
  if (choice >= 252) {
    uint32_t bits = word();
    jostle_real any;
    memcpy(&any, &bits, sizeof any);
    return any;
  }
  double value = choice < 240 ? usual * (choice + 1) / 240 : limits[below(11)];
  return JOSTLE_REAL(value);
}

static jostle_real with_sign(double usual, uint32_t sign) {
  jostle_real value = amount(usual);
  /* The least integer has no negative. */
  return sign == 3 ? 0 : sign == 0 || value < 0 ? value : -value;
}

jostle_vec3 vector(double usual) {
  uint32_t signs = byte();
  jostle_vec3 made;
  made.x = with_sign(usual, signs & 3);
  made.y = with_sign(usual, signs >> 2 & 3);
  made.z = with_sign(usual, signs >> 4 & 3);
  return made;
}

jostle_handle handle(void) { return code(handles[below(handle_count ? handle_count : 1)]); }

jostle_handle *new_handle(void) {
  if (rarely()) return NULL;
  return &handles[handle_count < HANDLES ? handle_count++ : below(HANDLES)];
}

void *out(size_t size) {
  if (rarely()) return NULL;
  if (pointer_count == MOST_POINTERS) abort();
  return pointers[pointer_count++] = calloc(size, 1);
}

void *in(const void *value, size_t known, size_t size) {
  void *copy = out(size);
  return copy ? memcpy(copy, value, known < size ? known : size) : NULL;
}

#define VALUE(value) in(&value, sizeof value, sizeof value)

/* A definition as an older or newer header would lay it out. It always has room for its size. */
static void *definition(void *def, uint32_t known) {
  uint32_t size = about(known);
  memcpy(def, &size, sizeof size);
  return in(def, known, size < sizeof size ? sizeof size : size);
}

const jostle_blob *blob(void) { return in(&blobs[below(BLOBS)], sizeof *blobs, sizeof *blobs); }

const jostle_vec3 *vector_in(double usual) {
  jostle_vec3 made = vector(usual);
  return VALUE(made);
}

static jostle_quat rotation(void) {
  jostle_vec3 axis = vector(1);
  return (jostle_quat){axis.x, axis.y, axis.z, amount(1)};
}

const jostle_quat *rotation_in(void) {
  jostle_quat made = rotation();
  return VALUE(made);
}

static jostle_shape shape(uint32_t kinds) {
  jostle_shape made;
  made.kind = code(1 + below(kinds));
  made.radius = amount(0.6);
  made.height = amount(4);
  return made;
}

const jostle_shape *shape_in(void) {
  jostle_shape made = shape(JOSTLE_CYLINDER);
  return VALUE(made);
}

static jostle_body body(void) {
  jostle_body made;
  made.shape = shape(JOSTLE_TRIANGLES);
  made.half.x = amount(2);
  made.half.y = amount(1);
  made.half.z = amount(2);
  return made;
}

const jostle_ray *ray_in(void) {
  jostle_ray made;
  made.from = vector(4);
  made.direction = vector(1);
  made.length = amount(30);
  return VALUE(made);
}

const jostle_bone *pose_in(uint32_t bones) {
  jostle_bone *pose = out(bones * sizeof *pose);
  for (uint32_t bone = 0; pose && bone < bones; bone++) {
    for (int axis = 0; axis < 3; axis++) pose[bone].rows[axis][axis] = JOSTLE_REAL(1);
    for (uint32_t changes = below(4); changes > 0; changes--) {
      uint32_t at = byte();
      pose[bone].rows[at % 3][at >> 2 & 3] = with_sign(1, at >> 6);
    }
  }
  return pose;
}

const jostle_placed *placed_in(void) {
  jostle_placed made;
  made.model = blob();
  made.bones = below(4);
  made.pose = pose_in(made.bones);
  made.form = code(JOSTLE_SPHERES + below(3));
  made.position = vector(1);
  made.rotation = rotation();
  return VALUE(made);
}

const jostle_filter *filter_in(void) {
  jostle_filter made;
  jostle_filter_default(&made, sizeof made);
  made.targets = code(31 - below(32));
  made.mask = code(made.mask);
  made.ignore = code(0);
  return definition(&made, sizeof made);
}

const jostle_settings *settings_in(void) {
  jostle_settings made;
  jostle_settings_default(&made, sizeof made);
  made.motion = code(below(4));
  switch (below(12)) {
  case 1: made.flags = code(byte() | below(2) << 8); break;
  case 2: made.layer = code(byte()), made.mask = code(byte()); break;
  case 3: made.ignore = word(); break;
  case 4: made.gravity = with_sign(30, below(4)); break;
  case 5: made.mass = amount(10); break;
  case 6: made.skin = amount(0.25); break;
  case 7: made.step_height = amount(15), made.snap = amount(15); break;
  case 8: made.slope_limit = amount(85); break;
  case 9: made.bounce = amount(1); break;
  case 10: made.friction = amount(2); break;
  }
  return definition(&made, sizeof made);
}

const jostle_mover_def *mover_in(void) {
  jostle_mover_def made;
  jostle_mover_def_default(&made, sizeof made);
  made.position = vector(4);
  made.velocity = vector(10);
  made.shape = shape(JOSTLE_CYLINDER);
  return definition(&made, sizeof made);
}

const jostle_instance_def *instance_in(void) {
  jostle_instance_def made;
  jostle_instance_def_default(&made, sizeof made);
  made.body = body();
  made.position = vector(4);
  made.rotation = rotation();
  made.trigger = code(below(2));
  made.enabled = code(1);
  made.layer = code(1);
  made.material = code(0);
  return definition(&made, sizeof made);
}

const jostle_prop_def *prop_in(void) {
  jostle_prop_def made;
  jostle_prop_def_default(&made, sizeof made);
  made.body = body();
  made.position = vector(4);
  made.rotation = rotation();
  made.velocity = vector(10);
  made.material = code(0);
  return definition(&made, sizeof made);
}

const jostle_decal_def *decal_in(const jostle_hit *hit) {
  jostle_decal_def made = {0};
  jostle_decal_def_default(&made, sizeof made, hit, amount(3));
  switch (below(6)) {
  case 1: made.target = handle(); break;
  case 2: made.centre = vector(4), made.normal = vector(1); break;
  case 3: made.up = vector(1); break;
  case 4: made.height = amount(3), made.depth = amount(3); break;
  case 5: made.onto_skin = code(below(2)); break;
  }
  return definition(&made, sizeof made);
}

jostle_character *character_in(const jostle_character *last) {
  jostle_character made = *last;
  switch (below(10)) {
  case 1: made.position = vector(4); break;
  case 2: made.velocity = vector(60); break;
  case 3: made.carried_velocity = vector(10); break;
  case 4: made.up = vector(1); break;
  case 5: made.shape = shape(JOSTLE_CYLINDER); break;
  case 6: made.internal[below(sizeof made.internal / sizeof *made.internal)] ^= word(); break;
  }
  return definition(&made, sizeof made);
}

const jostle_mesh *mesh_in(void) {
  jostle_mesh made = {0};
  jostle_vec3 *vertices = out((made.vertex_count = 3 + below(6)) * sizeof *vertices);
  uint32_t *indices = out((made.triangle_count = below(6)) * 3 * sizeof *indices);
  uint16_t *materials = out(made.triangle_count * sizeof *materials);
  jostle_surface *surfaces = out((made.surface_count = below(2)) * sizeof *surfaces);
  for (uint32_t i = 0; vertices && i < made.vertex_count; i++) vertices[i] = vector(9);
  for (uint32_t i = 0; indices && i < 3 * made.triangle_count; i++) indices[i] = code(below(made.vertex_count));
  for (uint32_t i = 0; materials && i < made.triangle_count; i++) materials[i] = (uint16_t)code(below(3));
  if (surfaces && made.surface_count) *surfaces = (jostle_surface){1, (uint16_t)byte(), (uint8_t)about(1)};
  made.vertices = vertices, made.indices = indices, made.materials = materials, made.surfaces = surfaces;
  return VALUE(made);
}
