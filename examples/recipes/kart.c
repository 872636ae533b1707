/* A kart on a track that is built at run time: it jumps a ramp, goes round a loop, and shunts a rival. */
#include "recipe.h"

enum { ROAD, LOOP }; /* materials */
enum { MOST_POINTS = 100 };

static jostle_world *world;
/* The middle of the track, and the material of the stretch that ends at each point. */
static vec3 points[MOST_POINTS];
static uint16_t stretches[MOST_POINTS];
static uint32_t count;

static void add_point(float x, float y, float z, uint16_t material) {
  points[count] = (vec3){x, y, z};
  stretches[count++] = material;
}

/* Each stretch is two triangles, 3 m wide. */
static void build_track(void) {
  static vec3 vertices[2 * MOST_POINTS];
  static uint32_t indices[6 * MOST_POINTS];
  static uint16_t materials[2 * MOST_POINTS];
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t quad[] = {0, 1, 3, 0, 3, 2};
    vertices[2 * i] = plus(points[i], (vec3){0, 0, -1.5f});
    vertices[2 * i + 1] = plus(points[i], (vec3){0, 0, 1.5f});
    for (int corner = 0; corner < 6; corner++) indices[6 * i + corner] = 2 * i + quad[corner];
    if (i > 0) materials[2 * i - 2] = materials[2 * i - 1] = stretches[i];
  }
  const jostle_mesh mesh = {vertices, 2 * count, indices, 2 * count - 2, materials, NULL, 0};
  uint32_t bytes;
  jostle_blob track;
  jostle_handle level;
  MUST(jostle_build_level_size(&mesh, &bytes));
  MUST(jostle_build_level(&mesh, malloc(bytes), bytes, &track));
  MUST(jostle_attach(world, &track, 0, &level));
}

/* On the ground the kart makes for the track ahead. The loop holds it, whichever way up that is. */
static void drive(jostle_handle kart) {
  jostle_collision ground;
  MUST(jostle_get_contact(world, kart, JOSTLE_GROUND, &ground, sizeof ground));
  if (!ground.hit.handle) return;
  const uint32_t stretch = ground.hit.triangle / 2;
  const vec3 along = minus(points[stretch + 1], points[stretch]);
  const vec3 inward = {0, 0, points[stretch + 1].z - ground.hit.point.z};
  const vec3 velocity = plus(times(along, 20 / length(along)), times(inward, 5));
  MUST(jostle_set_up(world, kart, ground.hit.material == LOOP ? &ground.hit.normal : &(vec3){0, 1, 0}));
  MUST(jostle_walk_along(world, kart, &velocity));
}

int main(void) {
  world = make_world();
  add_point(-20, 0, 0, ROAD);
  add_point(0, 0, 0, ROAD);
  add_point(8, 2, 0, ROAD); /* the ramp */
  add_point(9, 0, 0, ROAD);
  add_point(50, 0, 0, ROAD);
  for (int i = 1; i <= 64; i++) {
    const float angle = i * 6.2831853f / 64;
    add_point(50 + 6 * sinf(angle), 6 - 6 * cosf(angle), i * 4.0f / 64, LOOP);
  }
  add_point(200, 0, 4, ROAD);
  build_track();

  jostle_settings settings;
  MUST(jostle_settings_default(&settings, sizeof settings));
  settings.flags |= JOSTLE_LAUNCH | JOSTLE_BUMP_VELOCITY;
  settings.friction = 0.5f;
  const jostle_shape ball = {JOSTLE_SPHERE, 0.5f, 0};
  const jostle_handle kart = add_mover(world, ball, (vec3){-15, 0.01f, 0}, &settings);
  const jostle_handle rival = add_mover(world, ball, (vec3){100, 0.01f, 4}, &settings);

  float jump = 0, rival_speed = 0;
  int frames_upside_down = 0;
  for (int frame = 0; frame < 900; frame++) {
    if (rival_speed == 0) drive(kart); /* after the shunt, both coast */
    MUST(jostle_step(world, DT));
    const jostle_mover_state me = state_of(world, kart);
    if (me.position.x < 40) jump = fmaxf(jump, me.position.y - 2);
    if (me.up.y < 0.99f) EXPECT(me.ground.handle);
    frames_upside_down += me.up.y < 0;
    rival_speed = fmaxf(rival_speed, length(state_of(world, rival).velocity));
  }

  EXPECT(jump > 1.0f && jump < 1.25f); /* it left the ramp rising at nearly 5 m/s */
  EXPECT(frames_upside_down > 45);     /* half of the loop is 17 m */
  EXPECT(fabsf(rival_speed - 15) < 0.5f); /* their masses are equal, and the bounce is a half */
  /* Friction stops the rival in v² ÷ 2μg. */
  EXPECT(fabsf(state_of(world, rival).position.x - (100 + 15 * 15 / 10.0f)) < 1.5f);
  EXPECT(length(state_of(world, kart).velocity) == 0);
  printf("a jump of %.2f m, %d frames upside down, and a shunt at %.1f m/s\n", jump, frames_upside_down, rival_speed);
}
