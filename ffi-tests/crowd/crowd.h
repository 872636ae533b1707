/* The crowd of `jostle sim`, in C. It makes the choices of cli/src/crowd.rs, in the same integers,
 * and so reaches the same hash. It needs no C library, and no floating point with JOSTLE_FIXED. */
#ifndef CROWD_H
#define CROWD_H

#include <stdbool.h>

#include "jostle.h"
#include "steering.h"

/* One metre, in the units that choices are made in. */
#define METRE 65536
#define CROWD_DT JOSTLE_REAL(1.0 / 60.0)

/* Returns a failed call's status. */
#define TRY(call)                           \
  do {                                      \
    jostle_status tried = (call);           \
    if (tried != JOSTLE_OK) return tried;   \
  } while (0)

#ifdef JOSTLE_FIXED
static inline jostle_real real(int32_t units) { return units; }
static inline int32_t raw(jostle_real value) { return value; }
#else
static inline jostle_real real(int32_t units) { return (float)units * (1.0f / METRE); }
static inline int32_t raw(jostle_real value) { return (int32_t)(value * METRE); }
#endif

static inline jostle_vec3 vector(int32_t x, int32_t y, int32_t z) {
  return (jostle_vec3){real(x), real(y), real(z)};
}

/* What a crowd is to be. */
typedef struct plan {
  uint32_t seed;
  int32_t speed;
  uint32_t shape;
  /* With `is_near`, it starts within 20 m of `near`. */
  bool is_near;
  int32_t near[3];
  /* Whether it steers, in place of holding each velocity for a second. */
  bool steer;
  int count;
} plan;

#define DEFAULT_PLAN {1, 5 * METRE, JOSTLE_CAPSULE, false, {0, 0, 0}, false, JOSTLE_MAX_MOVERS}

typedef struct crowd {
  int count;
  jostle_handle movers[JOSTLE_MAX_MOVERS];
  jostle_vec3 starts[JOSTLE_MAX_MOVERS];
  input inputs[JOSTLE_MAX_MOVERS];
  course courses[JOSTLE_MAX_MOVERS];
  bool steer;
  /* One that falls below this is put back at its start. */
  jostle_real floor;
  int32_t speed;
  uint32_t headings;
  uint32_t steps;
} crowd;

/* Adds its characters to a world that has `level` attached. It is JOSTLE_BLOCKED if there is no floor
 * with room for one. */
jostle_status crowd_add(crowd *crowd, jostle_world *world, const jostle_blob *level,
                        const plan *plan);

/* Chooses the next step's inputs, and leaves the world alone. */
void crowd_choose(crowd *crowd);

/* Readies the next step: chooses, puts back those that fell, and gives each its velocity. */
jostle_status crowd_steer(crowd *crowd, jostle_world *world);

/* A seeded number from `low` to `high`, which are under 2^31 apart. */
int32_t between(uint32_t *random, int32_t low, int32_t high);

#endif
