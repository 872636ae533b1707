/* See steering.h. cli/src/steering.rs gives the reason for each constant and choice. */
#include "steering.h"

#include "crowd.h"

enum {
  ONE = 1 << 16,
  TURN = 1 << 16,
  MAX_TURN_RATE = 521,
  TURN_STEPS = 45,
  SWING_STEPS = 240,
  JUMP_STEPS = 300,
  MAX_SPEED = 2000 * ONE
};

static int32_t magnitude(int32_t a) { return a < 0 ? -a : a; }

static int64_t sine(int32_t angle) {
  const int64_t x = ONE - 4 * magnitude((angle + TURN / 4) % TURN - TURN / 2);
  const int64_t square = x * x / ONE;
  return x * (102933 - square * (42155 - square * 4758 / ONE) / ONE) / ONE;
}

static int32_t component(int64_t speed, int32_t angle) {
  const int32_t value = (int32_t)(speed * sine(angle) / ONE);
  return value > MAX_SPEED ? MAX_SPEED : value < -MAX_SPEED ? -MAX_SPEED : value;
}

course course_begin(uint32_t *random) {
  course course;
  course.heading = between(random, 0, TURN - 1);
  course.turn_rate = 0;
  course.swing_phase = between(random, 0, SWING_STEPS - 1);
  course.jump_phase = between(random, 0, JUMP_STEPS - 1);
  return course;
}

input course_advance(course *course, uint32_t *random, uint32_t step, int32_t speed) {
  if (step % TURN_STEPS == 0) course->turn_rate = between(random, -MAX_TURN_RATE, MAX_TURN_RATE);
  course->heading = (course->heading + course->turn_rate + TURN) % TURN;
  const int32_t half = SWING_STEPS / 2;
  const int32_t swing = magnitude(((int32_t)step + course->swing_phase) % SWING_STEPS - half);
  const int64_t now = (int64_t)speed * 3 * (half + swing) / (5 * half);
  return (input){component(now, course->heading + TURN / 4), component(now, course->heading),
                 ((int32_t)step + course->jump_phase) % JUMP_STEPS == 0};
}
