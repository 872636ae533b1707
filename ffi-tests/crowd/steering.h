/* The input of `jostle sim --steer`, in the integers of cli/src/steering.rs. */
#ifndef STEERING_H
#define STEERING_H

#include <stdbool.h>
#include <stdint.h>

/* One character's heading, and how far ahead of the others it is in its swing and its jumps. */
typedef struct course {
  int32_t heading, turn_rate, swing_phase, jump_phase;
} course;

/* What one character is asked to do in one step. The velocity is in 1/65,536 m/s. */
typedef struct input {
  int32_t x, z;
  /* Whether it jumps, if it is on the ground. */
  bool jump;
} input;

course course_begin(uint32_t *random);

/* Gives the input for a step, counted from zero. The speed swings from 0.6 to 1.2 times `speed`. */
input course_advance(course *course, uint32_t *random, uint32_t step, int32_t speed);

#endif
