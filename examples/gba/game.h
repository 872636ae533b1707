/* The state of the game. game.c plays it, and view.c draws it. */
#ifndef GAME_H
#define GAME_H

#include "jostle.h"

#define M JOSTLE_REAL /* metres, in Q16.16 */

enum { FRAMES_A_SECOND = 20, SECONDS = 60, BULLIES = 3, COINS = 10 };
enum colour { SKY, GRASS, STONE, SAND, LIFT, HERO, BULLY, GOLD, WHITE, SHADOW, COLOURS };

typedef struct box {
  jostle_vec3 low, high;
  enum colour colour;
} box;

/* The level. Each box comes after all those that it could hide from the camera. */
extern const box boxes[];
/* The lift stands to the left of the box with the index `tower`. */
extern const int box_count, tower;
extern const jostle_vec3 coin_places[COINS];

typedef struct game {
  jostle_vec3 hero, bullies[BULLIES];
  /* The height of the ground under the hero, and that of its feet with stairs smoothed out. */
  jostle_real shadow, smooth_height;
  box lift;
  /* A bit for each coin that is left. */
  uint32_t coins;
  int frame;
} game;

void begin_game(game *game);

/* One frame, with those keys held. */
void play(game *game, uint32_t keys);

static inline int is_over(const game *game) { return !game->coins || game->frame >= SECONDS * FRAMES_A_SECOND; }

#endif
