/* Everything is a box, drawn from back to front. The camera looks level, from so high that the horizon is above the
 * screen. So a box's front is a rectangle, its top is a trapezium, and only its two ends need a division. */
#include "view.h"

#include "hardware.h"
#include "screen.h"

enum { FOCUS = 250, HORIZON = -62, TOP = 0, FRONT, SIDE, SHADES };

static jostle_vec3 eye;

void set_colours(void) {
  static const uint8_t colours[COLOURS][3] = {
      [SKY] = {13, 21, 31},   [GRASS] = {10, 23, 9}, [STONE] = {20, 21, 24}, [SAND] = {29, 24, 15},
      [LIFT] = {22, 12, 29},  [HERO] = {7, 15, 31},  [BULLY] = {31, 7, 6},   [GOLD] = {31, 29, 4},
      [WHITE] = {31, 31, 31}, [SHADOW] = {5, 8, 8}};
  for (int i = 0; i < COLOURS * SHADES; i++) {
    const uint8_t *full = colours[i / SHADES];
    const int light = i % SHADES == SIDE ? 5 : i % SHADES == FRONT && i / SHADES != GOLD ? 6 : 8;
    PALETTE[i] = (uint16_t)(full[0] * light / 8 | full[1] * light / 8 << 5 | full[2] * light / 8 << 10);
  }
}

/* One end of a box, on the screen. */
typedef struct end {
  int left, top, right, bottom;
} end;

static end project(const box *it, jostle_real z) {
  const int32_t depth = eye.z - z < M(4) ? M(4) : eye.z - z, scale = (FOCUS << 16) / (depth >> 8);
  return (end){
      WIDTH / 2 + (((it->low.x - eye.x) >> 8) * scale >> 16), HORIZON + (((eye.y - it->high.y) >> 8) * scale >> 16),
      WIDTH / 2 + (((it->high.x - eye.x) >> 8) * scale >> 16), HORIZON + (((eye.y - it->low.y) >> 8) * scale >> 16)};
}

static void draw_box(const box *it) {
  const end far = project(it, it->low.z), near = project(it, it->high.z);
  const uint32_t colour = it->colour * SHADES;
  /* The top and the front then cover all of this that is no side. */
  if (far.left < near.left) {
    fill_rectangle(far.left, far.top, near.left, far.bottom, colour + SIDE);
    fill_trapezium(far.bottom, near.bottom, far.left, near.left, near.left, near.left, colour + SIDE);
  }
  if (far.right > near.right) {
    fill_rectangle(near.right, far.top, far.right, far.bottom, colour + SIDE);
    fill_trapezium(far.bottom, near.bottom, near.right, near.right, far.right, near.right, colour + SIDE);
  }
  fill_trapezium(far.top, near.top, far.left, near.left, far.right, near.right, colour + TOP);
  fill_rectangle(near.left, near.top, near.right, near.bottom, colour + FRONT);
}

static box around(jostle_vec3 feet, jostle_real half_width, jostle_real half_depth, jostle_real height,
                  enum colour colour) {
  return (box){{feet.x - half_width, feet.y, feet.z - half_depth},
               {feet.x + half_width, feet.y + height, feet.z + half_depth},
               colour};
}

static void draw_actor(const box *it) {
  draw_box(it);
  if (it->colour == GOLD) return;
  const end face = project(it, it->high.z);
  const int size = (face.right - face.left) / 4, y = face.top + size;
  for (int x = face.left + 1, eyes = 0; eyes < 2; x = face.right - size - 2, eyes++) {
    fill_rectangle(x, y, x + size + 1, y + size + 1, WHITE * SHADES);
    fill_rectangle(x + 1, y + 1, x + size, y + size, SHADOW * SHADES);
  }
}

/* The hero, the bullies and the coins. Nothing of the level hides them. */
static void draw_actors(const game *game) {
  box actors[1 + BULLIES + COINS];
  int count = 0;
  actors[count++] = around(game->hero, M(0.35), M(0.3), M(1.2), HERO);
  for (int i = 0; i < BULLIES; i++) actors[count++] = around(game->bullies[i], M(0.42), M(0.35), M(1.1), BULLY);
  for (int i = 0; i < COINS; i++) {
    const int turn = (game->frame + 3 * i) % 16 - 8;
    const jostle_vec3 under = {coin_places[i].x, coin_places[i].y - M(0.25), coin_places[i].z};
    if (game->coins >> i & 1)
      actors[count++] = around(under, M(0.06) + (turn < 0 ? -turn : turn) * M(0.025), M(0.05), M(0.5), GOLD);
  }
  const box shadow = around((jostle_vec3){game->hero.x, game->shadow, game->hero.z}, M(0.4), M(0.4), 0, SHADOW);
  draw_box(&shadow);
  for (uint32_t left = (1u << count) - 1; left;) {
    int farthest = -1;
    for (int i = 0; i < count; i++) {
      if (left >> i & 1 && (farthest < 0 || actors[i].high.z < actors[farthest].high.z)) farthest = i;
    }
    draw_actor(&actors[farthest]);
    left &= ~(1u << farthest);
  }
}

/* Two digits, each three squares wide and five high. */
static void draw_number(int number, int left, int top, int size, enum colour colour) {
  static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717};
  for (int digit = 0; digit < 2; digit++, left += 4 * size) {
    uint32_t squares = digits[digit ? number % 10 : number / 10];
    for (int y = top + 4 * size; y >= top; y -= size) {
      for (int x = left + 2 * size; x >= left; x -= size, squares >>= 1) {
        if (squares & 1) fill_rectangle(x, y, x + size, y + size, colour * SHADES);
      }
    }
  }
}

/* The coins that are gathered, and the seconds that are left. Those are the score, which fills the screen at the end.
 */
static void draw_score(const game *game) {
  const int gathered = COINS - __builtin_popcount(game->coins), seconds = SECONDS - game->frame / FRAMES_A_SECOND;
  for (int i = 0; i < COINS; i++) fill_rectangle(4 + 8 * i, 4, 10 + 8 * i, 12, (i < gathered ? GOLD : SHADOW) * SHADES);
  if (is_over(game)) {
    fill_rectangle(76, 46, 164, 114, SHADOW * SHADES);
    draw_number(seconds, 85, 55, 10, game->coins ? BULLY : GOLD);
  } else {
    draw_number(seconds, WIDTH - 18, 4, 2, WHITE);
  }
}

void draw(const game *game) {
  eye = (jostle_vec3){game->hero.x - game->hero.x / 4, game->smooth_height + M(10), game->hero.z + M(15)};
  fill_rectangle(0, 0, WIDTH, HEIGHT, SKY);
  for (int i = 0; i < box_count; i++) {
    if (i == (eye.x < game->lift.high.x ? tower + 1 : tower)) draw_box(&game->lift);
    draw_box(&boxes[i]);
  }
  draw_actors(game);
  draw_score(game);
}
