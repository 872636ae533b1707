/* The fuzzer's bytes, read as the arguments of C calls. Most are sound. Some are null, stale, not
 * finite or too small. Every pointer that is not null is to an allocation of just the size that the
 * call is told, so that AddressSanitizer sees any access outside it. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include <stddef.h>

#include "jostle.h"

enum { BLOBS = 4 };

/* A level, and then three models. */
extern jostle_blob blobs[BLOBS];

void begin_arguments(const uint8_t *input, size_t length);
int has_arguments(void);
/* Frees what the last call pointed to. */
void release_arguments(void);

uint32_t below(uint32_t count);
/* Mostly `usual`. */
uint32_t about(uint32_t usual);
/* Mostly from 0 to `usual`. */
jostle_real amount(double usual);
jostle_vec3 vector(double usual);
/* One of those that calls have given. */
jostle_handle handle(void);
/* Where a call puts a new handle. */
jostle_handle *new_handle(void);

/* Room for a result. */
void *out(size_t size);
/* A copy of a value, cut off or padded with zeros to `size`. */
void *in(const void *value, size_t known, size_t size);

const jostle_blob *blob(void);
const jostle_vec3 *vector_in(double usual);
const jostle_quat *rotation_in(void);
const jostle_shape *shape_in(void);
const jostle_ray *ray_in(void);
const jostle_bone *pose_in(uint32_t bones);
const jostle_placed *placed_in(void);
const jostle_filter *filter_in(void);
const jostle_settings *settings_in(void);
const jostle_mover_def *mover_in(void);
const jostle_instance_def *instance_in(void);
const jostle_prop_def *prop_in(void);
const jostle_decal_def *decal_in(const jostle_hit *hit);
/* `last`, perhaps with a field changed. */
jostle_character *character_in(const jostle_character *last);
const jostle_mesh *mesh_in(void);

#endif
