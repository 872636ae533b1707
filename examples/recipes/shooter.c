/* A shooter: a corridor with 40 doors and 200 grenades, and a client that predicts its player.
 * Only the player takes a mover's slot. One world stands for the server's and for the client's copy. */
#include <string.h>

#include "recipe.h"

enum { DOORS = 40, GRENADES = 200, FRAMES = 1800, LATENCY = 6 /* frames */ };

static jostle_world *world;
static jostle_handle player, doors[DOORS];
static jostle_character grenades[GRENADES];
static jostle_settings bouncing;
static jostle_filter scenery; /* all but the player */
static int openings, bounces;

/* Each door slides aside while the player is near it. */
static void work_doors(void) {
  const vec3 feet = state_of(world, player).position;
  for (int i = 0; i < DOORS; i++) {
    vec3 at;
    MUST(jostle_get_position(world, doors[i], &at));
    const float aside = fminf(fmaxf(at.z + (fabsf(at.x - feet.x) < 5 ? 8 : -8) * DT, 0), 4);
    openings += at.z == 0 && aside > 0;
    if (aside != at.z) MUST(jostle_move_instance(world, doors[i], &(vec3){at.x, at.y, aside}, NULL));
  }
}

static void throw_grenades(void) {
  MUST(jostle_settings_default(&bouncing, sizeof bouncing));
  bouncing.motion = JOSTLE_BOUNCE;
  bouncing.friction = 0.6f;
  for (int i = 0; i < GRENADES; i++) {
    MUST(jostle_character_default(&grenades[i], sizeof *grenades));
    grenades[i].shape = (jostle_shape){JOSTLE_SPHERE, 0.1f, 0};
    grenades[i].position = (vec3){4.0f * (i % DOORS) + 8, 1, 0};
    grenades[i].velocity = (vec3){8 * cosf(i), 3, 8 * sinf(i)};
  }
}

static void move_grenades(void) {
  for (int i = 0; i < GRENADES; i++) {
    jostle_mover_state met;
    MUST(jostle_move(world, &grenades[i], &bouncing, &scenery, DT, &met, sizeof met));
    bounces += met.wall.handle != 0;
  }
}

/* What the player presses in a frame: it runs down the corridor, weaving into the walls. */
static vec3 input(int frame) { return (vec3){6, 0, 4 * cosf(frame / 40.0f)}; }

static void predict(jostle_character *me, int frame) {
  me->velocity.x = input(frame).x;
  me->velocity.z = input(frame).z;
  MUST(jostle_move(world, me, NULL, &scenery, DT, NULL, 0));
}

int main(void) {
  world = make_world();
  add_box(world, (vec3){-9, -1, -9}, (vec3){200, 0, 9});
  add_box(world, (vec3){-9, 0, -3}, (vec3){200, 4, -2});
  add_box(world, (vec3){-9, 0, 2}, (vec3){200, 4, 3});
  add_box(world, (vec3){-9, 0, -2}, (vec3){-8, 4, 2});
  for (int i = 0; i < DOORS; i++) {
    doors[i] = add_box(world, (vec3){4 * i + 9.9f, 0, -2}, (vec3){4 * i + 10.1f, 4, 2});
  }
  player = add_mover(world, (jostle_shape){JOSTLE_CAPSULE, 0.4f, 1.8f}, (vec3){0, 0.01f, 0}, NULL);
  MUST(jostle_filter_default(&scenery, sizeof scenery));
  scenery.ignore = jostle_mover_bit(player);
  throw_grenades();

  /* The client is ahead of the server, and keeps where it thought that each frame would end. */
  static jostle_character predicted[FRAMES + LATENCY];
  jostle_character me, truth;
  int corrections = 0;
  MUST(jostle_get_character(world, player, &me, sizeof me));
  for (int frame = 0; frame < LATENCY; frame++) predict(&me, frame), predicted[frame] = me;
  for (int frame = 0; frame < FRAMES; frame++) {
    work_doors();
    if (frame == 300) MUST(jostle_add_velocity(world, player, &(vec3){0, 4, 0})); /* a blast */
    MUST(jostle_walk(world, player, input(frame).x, input(frame).z));
    MUST(jostle_step(world, DT));
    move_grenades();

    /* The server's word on a frame arrives. If it differs, the client plays its later inputs again. */
    MUST(jostle_get_character(world, player, &truth, sizeof truth));
    if (memcmp(&truth, &predicted[frame], sizeof truth) != 0) {
      me = truth, corrections++;
      for (int later = frame + 1; later < frame + LATENCY; later++) predict(&me, later), predicted[later] = me;
    }
    predict(&me, frame + LATENCY), predicted[frame + LATENCY] = me;
  }

  EXPECT(corrections == 1); /* only the blast, which the client could not know of */
  EXPECT(openings == DOORS && truth.position.x > 4 * DOORS + 10);
  EXPECT(bounces > GRENADES);
  for (int i = 0; i < GRENADES; i++) {
    EXPECT(length(grenades[i].velocity) == 0 && fabsf(grenades[i].position.y - 0.01f) < 0.001f);
    EXPECT(fabsf(grenades[i].position.z) < 1.9f);
  }
  printf("%d doors, %d bounces off walls, and %d correction\n", openings, bounces, corrections);
}
