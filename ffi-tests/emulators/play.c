/* play ROM ROUTE: plays examples/gba by its keys, along a route. It prints the game's log, and then the most
 * pictures of the display that one frame took. The route's pictures are saved in the present folder. */
#include "gba.h"

#include <math.h>
#include <stdio.h>

#include "../../examples/gba/hardware.h"

enum { MOST_FRAMES = 1200 };

static struct mCore *core;
static double hero[3], stride[3], goal[3];
static bool is_jumping, has_won;
static uint32_t frames, last_picture, slowest;

/* It lets go of a key early, since the hero takes a moment to stop. */
static uint32_t key_for(int axis, uint32_t less, uint32_t more) {
  const double left = goal[axis] - hero[axis] - stride[axis];
  return left > 0.15 ? more : left < -0.15 ? less : 0;
}

/* The game says where the hero is just before it reads the keys. */
static void hear(const char *line) {
  uint32_t at[3];
  if (sscanf(line, "at %x %x %x", &at[0], &at[1], &at[2]) != 3) {
    puts(line);
    has_won |= strcmp(line, "won") == 0;
    return;
  }
  for (int axis = 0; axis < 3; axis++) {
    stride[axis] = (int32_t)at[axis] / 65536.0 - hero[axis];
    hero[axis] += stride[axis];
  }
  const uint32_t picture = core->frameCounter(core),
                 keys = key_for(0, KEY_LEFT, KEY_RIGHT) | key_for(2, KEY_UP, KEY_DOWN);
  if (frames++ > 0 && picture - last_picture > slowest) slowest = picture - last_picture;
  last_picture = picture;
  core->setKeys(core, keys | (is_jumping && keys ? KEY_A : 0));
}

/* The game stops once it is won. */
static bool has_arrived(void) {
  return has_won || (hypot(goal[0] - hero[0], goal[2] - hero[2]) < 0.4 && fabs(goal[1] - hero[1]) < 0.1);
}

int main(int count, char **arguments) {
  FILE *route = count == 3 ? fopen(arguments[2], "r") : NULL;
  if (!route) return fputs("usage: play ROM ROUTE\n", stderr), 2;
  core = start_gba(arguments[1], hear);
  for (char line[256], word[64]; fgets(line, sizeof line, route);) {
    if (sscanf(line, "picture %59s", word) == 1) {
      for (int i = 0; i < 7; i++) core->runFrame(core);
      save_picture(strcat(word, ".ppm"));
    } else if (sscanf(line, "%63s %lf %lf %lf", word, &goal[0], &goal[1], &goal[2]) == 4) {
      is_jumping = strcmp(word, "jump") == 0;
      while (!has_arrived() && frames < MOST_FRAMES) core->runFrame(core);
      if (!has_arrived())
        return printf("lost at %.2f %.2f %.2f, on the way to: %s", hero[0], hero[1], hero[2], line), 1;
    }
  }
  printf("frames %u\nslowest %u\n", frames, slowest);
}
