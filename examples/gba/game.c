/* The rules: gather ten coins in a minute, while three bullies shove you about. */
#include "game.h"

#include <stddef.h>

#include "hardware.h"

#define DT M(1.0 / FRAMES_A_SECOND)

enum { EVENTS = 16, INSTANCES = COINS + 1, MOVERS = 1 + BULLIES, CACHE = 10, MOST_BOXES = 12, FIRST_COIN = 1 };

__attribute__((section(".bss.fast"))) static JOSTLE_MEMORY(
    memory, JOSTLE_WORLD_SIZE_WITH(EVENTS, INSTANCES, JOSTLE_DEFAULT_SCRATCH, 0, MOVERS, CACHE));
static jostle_world *world;
static jostle_handle hero, lift, bullies[BULLIES];

static const jostle_vec3 START = {0, M(0.01), M(-1.5)};
static const jostle_vec3 POSTS[BULLIES] = {{M(5), M(0.01), M(-4)}, {M(-3), M(0.01), M(-6)}, {M(-2), M(1.51), M(-10)}};
static const jostle_vec3 LIFT_HALF = {M(1), M(1.5), M(1)};

static void must(jostle_status status) {
  while (status != JOSTLE_OK) log_text(jostle_status_message(status)), log_text("\n");
}

/* The five faces of each box that anything can meet. */
static void build_level(void) {
  static const uint8_t faces[] = {2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2, 4, 6, 7,
                                  4, 7, 5, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
  static jostle_vec3 vertices[8 * MOST_BOXES];
  static uint32_t indices[sizeof faces * MOST_BOXES], words[3000];
  jostle_mesh mesh = {vertices, 0, indices, 0, NULL, NULL, 0};
  for (const box *it = boxes; it < boxes + box_count; it++) {
    for (size_t i = 0; i < sizeof faces; i++) indices[3 * mesh.triangle_count + i] = mesh.vertex_count + faces[i];
    mesh.triangle_count += sizeof faces / 3;
    for (int i = 0; i < 8; i++) {
      vertices[mesh.vertex_count++] =
          (jostle_vec3){(i & 4 ? it->high : it->low).x, (i & 2 ? it->high : it->low).y, (i & 1 ? it->high : it->low).z};
    }
  }
  jostle_blob level;
  jostle_handle attached;
  must(jostle_build_level(&mesh, words, sizeof words, &level));
  must(jostle_attach(world, &level, 0, &attached));
}

static jostle_handle add_box(jostle_vec3 middle, jostle_vec3 half, uint32_t coin) {
  jostle_instance_def def;
  jostle_handle added;
  must(jostle_instance_def_default(&def, sizeof def));
  def.position = middle, def.body.half = half, def.user = coin, def.trigger = coin != 0;
  def.mask = 1; /* only the hero's layer */
  must(jostle_add_instance(world, &def, NULL, &added));
  return added;
}

static jostle_handle add_walker(jostle_vec3 feet, jostle_real mass, uint32_t layer) {
  jostle_mover_def def;
  jostle_settings settings;
  jostle_handle added;
  must(jostle_mover_def_default(&def, sizeof def));
  must(jostle_settings_default(&settings, sizeof settings));
  def.position = feet, def.shape.height = M(1.2);
  settings.gravity = M(20), settings.mass = mass, settings.layer = layer;
  must(jostle_add_mover(world, &def, &settings, &added));
  return added;
}

/* A pillar that rises out of the terrace, and waits for a second at each end. */
static jostle_vec3 lift_at(int frame) {
  const int phase = frame % 120, distance = phase < 60 ? phase - 20 : 120 - phase;
  const int risen = distance < 0 ? 0 : distance > 40 ? 40 : distance;
  return (jostle_vec3){M(3.9), M(0.1) + risen * M(2.9 / 40), M(-11)};
}

void begin_game(game *game) {
  jostle_world_def def;
  must(jostle_world_def_default(&def, sizeof def));
  def.events = EVENTS, def.instances = INSTANCES, def.movers = MOVERS, def.cache = CACHE;
  must(jostle_world_init(memory, sizeof memory, &def, &world));
  build_level();
  lift = add_box(lift_at(0), LIFT_HALF, 0);
  for (uint32_t i = 0; i < COINS; i++) add_box(coin_places[i], (jostle_vec3){M(0.3), M(0.3), M(0.3)}, FIRST_COIN + i);
  hero = add_walker(START, M(1), 1);
  for (int i = 0; i < BULLIES; i++) bullies[i] = add_walker(POSTS[i], M(4), 2);
  *game = (struct game){.hero = START, .coins = (1 << COINS) - 1};
}

static jostle_real limited(jostle_real value, jostle_real most) {
  return value > most ? most : value < -most ? -most : value;
}

/* The hero gathers speed, so that a shove takes a moment to recover from. */
static void steer_hero(uint32_t keys) {
  jostle_mover_state me;
  must(jostle_get_mover(world, hero, &me, sizeof me));
  const int right = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT), down = !!(keys & KEY_DOWN) - !!(keys & KEY_UP);
  const jostle_real speed = right && down ? M(3.5) : M(5);
  must(jostle_walk(world, hero, me.velocity.x + limited(right * speed - me.velocity.x, M(2)),
                   me.velocity.z + limited(down * speed - me.velocity.z, M(2))));
  if (keys & KEY_A && me.ground.handle) must(jostle_add_velocity(world, hero, &(jostle_vec3){0, M(7.5), 0}));
  if (me.position.y < M(-6)) {
    must(jostle_teleport(world, hero, &START));
    log_text("fell\n");
  }
}

/* A bully makes for the hero while that is near its post, and otherwise goes home. */
static void steer_bully(const game *game, int i) {
  const jostle_vec3 post = POSTS[i], at = game->bullies[i];
  const jostle_vec3 away = {game->hero.x - post.x, game->hero.y - post.y, game->hero.z - post.z};
  const int is_near =
      limited(away.x, M(3.5)) == away.x && limited(away.y, M(1.2)) == away.y && limited(away.z, M(3)) == away.z;
  const jostle_vec3 goal = is_near ? game->hero : post;
  must(jostle_walk(world, bullies[i], limited(4 * (goal.x - at.x), M(2.2)), limited(4 * (goal.z - at.z), M(2.2))));
  if (at.y < post.y - M(1)) must(jostle_teleport(world, bullies[i], &post));
}

/* A bully that runs into the hero knocks it off its feet. */
static void knock(const game *game, jostle_handle bully) {
  jostle_mover_state me;
  jostle_vec3 from;
  must(jostle_get_mover(world, hero, &me, sizeof me));
  if (!me.ground.handle) return;
  must(jostle_get_position(world, bully, &from));
  must(jostle_set_velocity(world, hero, &(jostle_vec3){0, M(4), 0}));
  must(jostle_set_carried_velocity(world, hero,
                                   &(jostle_vec3){6 * (game->hero.x - from.x), 0, 6 * (game->hero.z - from.z)}));
  log_text("jostled\n");
}

static void read_events(game *game) {
  uint32_t count, overflowed;
  must(jostle_event_count(world, &count, &overflowed));
  for (uint32_t i = 0; i < count; i++) {
    jostle_event event;
    must(jostle_get_event(world, i, &event, sizeof event));
    if (event.mover != hero) continue;
    if (event.kind == JOSTLE_BUMP) knock(game, event.other);
    if (event.kind == JOSTLE_TOUCH) {
      game->coins &= ~(1u << (event.other_user - FIRST_COIN));
      must(jostle_remove(world, event.other));
      log_text(game->coins ? "coin\n" : "coin\nwon\n");
    }
  }
}

static void follow_hero(game *game) {
  jostle_mover_state me;
  must(jostle_get_mover(world, hero, &me, sizeof me));
  game->hero = me.position, game->shadow = me.position.y;
  if (me.ground.handle == lift && me.ground_velocity.y > 0) log_text("lifted\n");
  if (!me.ground.handle) {
    jostle_filter below;
    jostle_hit hit;
    must(jostle_filter_default(&below, sizeof below));
    below.targets = JOSTLE_LEVELS | JOSTLE_INSTANCES;
    must(jostle_cast_ray(world, &(jostle_ray){me.position, {0, M(-1), 0}, M(8)}, &below, &hit, sizeof hit));
    game->shadow = hit.handle ? hit.point.y : M(-99);
  }
  if (me.ground.handle || me.position.y < game->smooth_height)
    game->smooth_height += (me.position.y - game->smooth_height) / 4;
}

void play(game *game, uint32_t keys) {
  const jostle_vec3 at = lift_at(++game->frame), was = lift_at(game->frame - 1);
  if (at.y != was.y) must(jostle_move_instance(world, lift, &at, NULL));
  steer_hero(keys);
  if (game->frame > 1) {
    for (int i = 0; i < BULLIES; i++) steer_bully(game, i);
  }
  must(jostle_step(world, DT));

  follow_hero(game);
  for (int i = 0; i < BULLIES; i++) must(jostle_get_position(world, bullies[i], &game->bullies[i]));
  game->lift = (box){{at.x - LIFT_HALF.x, M(1.5), at.z - LIFT_HALF.z},
                     {at.x + LIFT_HALF.x, at.y + LIFT_HALF.y, at.z + LIFT_HALF.z}, LIFT};
  read_events(game);
}
