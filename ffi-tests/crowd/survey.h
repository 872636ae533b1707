/* Rays, casts and overlaps from each member of a crowd, folded into one hash. */
#ifndef SURVEY_H
#define SURVEY_H

#include "crowd.h"

/* Folds every answer into `hash`, and adds how many of them were hits to `hits`. */
jostle_status survey(const jostle_world *world, const crowd *crowd, uint32_t *hash, uint32_t *hits);

/* Folds in one word. */
static inline void fold(uint32_t *hash, uint32_t word) {
  *hash = (*hash ^ word) * 0x9e3779b1u;
  *hash ^= *hash >> 15;
}

#endif
