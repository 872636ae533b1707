/* Jostle: 3D collision for games on small machines. MIT OR Apache-2.0.
 *
 * Generated from src/ffi by cbindgen: change that, not this.
 *
 * Define JOSTLE_FIXED to use the Q16.16 library. Metres and seconds; Y is up.
 * A call that returns anything but JOSTLE_OK has changed nothing. A pointer may be NULL only where
 * it says so. Calls that take a const world may run on several threads at once, between steps. */

#ifndef JOSTLE_H
#define JOSTLE_H

#include <stdint.h>

// JOSTLE_REAL(1.5) is a constant in the library's number type. The name of jostle_world_init
// depends on that type, so a header that disagrees with the library fails to link.
#if defined(JOSTLE_FIXED)
#define JOSTLE_REAL(x) ((jostle_real)((x) * 65536.0 + ((x) < 0 ? -0.5 : 0.5)))
#define jostle_world_init jostle_world_init_fixed
#else
#define JOSTLE_REAL(x) ((jostle_real)(x))
#define jostle_world_init jostle_world_init_f32
#endif

// The library's CMake and pkg-config packages say how it treats floats on Arm.
#if defined(JOSTLE_INTERNAL_HARD_FLOAT_ABI) && JOSTLE_INTERNAL_HARD_FLOAT_ABI != defined(__ARM_PCS_VFP)
#error "Jostle was built for another float ABI: JOSTLE_RUST_TARGET must end in eabihf just when -mfloat-abi is hard"
#elif defined(JOSTLE_INTERNAL_SOFTWARE_FLOATS) && defined(__ARM_FP) && !defined(JOSTLE_FIXED)
#error "Jostle would not use this processor's FPU: set JOSTLE_RUSTC_FLAGS, such as to -Ctarget-cpu=cortex-m33"
#endif

// The default for the cache of jostle_world_def.
#define JOSTLE_DEFAULT_CACHE (sizeof(void *) == 8 ? 32u : 0u)

// The bytes that are enough for a world with the capacities of jostle_world_def, in this release.
// jostle_world_init refuses too few with JOSTLE_TOO_SMALL.
#define JOSTLE_WORLD_SIZE_WITH(events, instances, scratch, joints, movers, cache)               \
  (JOSTLE_INTERNAL_WORLD_BYTES + JOSTLE_INTERNAL_WORLD_POINTERS * sizeof(void *)                \
   + JOSTLE_INTERNAL_EVENT_BYTES * (events)                                                     \
   + (JOSTLE_INTERNAL_INSTANCE_BYTES + JOSTLE_INTERNAL_INSTANCE_POINTERS * sizeof(void *))      \
       * (instances)                                                                            \
   + (JOSTLE_INTERNAL_SCRATCH_BYTES + JOSTLE_INTERNAL_SCRATCH_POINTERS * sizeof(void *))        \
       * (scratch)                                                                              \
   + JOSTLE_INTERNAL_JOINT_BYTES * (joints)                                                     \
   + (JOSTLE_INTERNAL_MOVER_BYTES + JOSTLE_INTERNAL_LIST_BYTES * ((cache) > 0)                  \
      + (JOSTLE_INTERNAL_CACHE_BYTES + JOSTLE_INTERNAL_CACHE_POINTERS * sizeof(void *))         \
          * (cache))                                                                            \
       * ((movers) > 0 ? (movers) : JOSTLE_MAX_MOVERS))
// The same, with the default movers and cache.
#define JOSTLE_WORLD_SIZE(events, instances, scratch, joints) \
  JOSTLE_WORLD_SIZE_WITH(events, instances, scratch, joints, JOSTLE_MAX_MOVERS, JOSTLE_DEFAULT_CACHE)
#define JOSTLE_DEFAULT_WORLD_SIZE \
  JOSTLE_WORLD_SIZE(JOSTLE_DEFAULT_EVENTS, JOSTLE_DEFAULT_INSTANCES, JOSTLE_DEFAULT_SCRATCH, 0)

// Declares that many bytes, aligned for a world: static JOSTLE_MEMORY(memory, size);
#define JOSTLE_MEMORY(name, size) uint64_t name[((size) + 7) / 8]

// A `jostle_shape` that is a sphere. Its height is not read.
#define JOSTLE_SPHERE 1

// An upright capsule. Its height, from end to end, is at least twice its radius.
#define JOSTLE_CAPSULE 2

// An upright cylinder.
#define JOSTLE_CYLINDER 3

// The kind of a body that is a box about its origin.
#define JOSTLE_BOX 4

// One of a mover's contacts: its ground.
#define JOSTLE_GROUND 0

// Its wall.
#define JOSTLE_WALL 1

// Its ceiling.
#define JOSTLE_CEILING 2

// A kind of line: the outlines of movers, instances and triggers.
#define JOSTLE_DRAW_SHAPES 1

// The edges of levels' triangles.
#define JOSTLE_DRAW_TRIANGLES 2

// The lines of levels' grids.
#define JOSTLE_DRAW_CELLS 4

// A cross where each mover met the ground, a wall or a ceiling.
#define JOSTLE_DRAW_CONTACTS 8

// The normal at each of those.
#define JOSTLE_DRAW_NORMALS 16

// An event: two movers that block each other were pushed apart. It comes in every such step.
#define JOSTLE_BUMP 1

// The mover began to overlap a trigger, or a mover that doesn't block it.
#define JOSTLE_TOUCH 2

// That overlap ended, or one of the two was removed or switched off.
#define JOSTLE_UNTOUCH 3

// The mover met a wall or ceiling, having met none in the step before. For one that stops or
// bounces, the ground counts too.
#define JOSTLE_HIT_LEVEL 4

// The mover came onto the ground.
#define JOSTLE_LANDED 5

// The mover left the ground.
#define JOSTLE_LEFT_GROUND 6

// A platform has the mover against something else. It comes in every such step.
#define JOSTLE_CRUSHED 7

// Stands for an index that doesn't apply.
#define JOSTLE_NONE 4294967295u

// A model's form: its small spheres, which follow its bones.
#define JOSTLE_SPHERES 5

// Its convex parts, which keep the rest pose.
#define JOSTLE_HULLS 6

// Its triangles, which follow its bones. They are a shell, with no inside.
#define JOSTLE_TRIANGLES 7

// A target of a query: levels.
#define JOSTLE_LEVELS 1

// Solid instances.
#define JOSTLE_INSTANCES 2

// Movers that are not platforms.
#define JOSTLE_MOVERS 4

// Platforms.
#define JOSTLE_PLATFORMS 8

// Triggers.
#define JOSTLE_TRIGGERS 16

// A motion: it climbs steps, keeps to its slope limit and snaps to the ground.
#define JOSTLE_WALK 0

// It slides along whatever it meets, as a swimmer or a flyer does.
#define JOSTLE_SLIDE 1

// It stops dead.
#define JOSTLE_STOP 2

// It bounces.
#define JOSTLE_BOUNCE 3

// A flag: levels, solid instances and platforms stop it.
#define JOSTLE_COLLIDE_WORLD 1

// It meets other movers and triggers.
#define JOSTLE_COLLIDE_ACTORS 2

// It blocks movers that are not players. Two that block each other bump; others pass and touch.
#define JOSTLE_BLOCK_ACTORS 4

// It blocks players.
#define JOSTLE_BLOCK_PLAYERS 8

// It is a player.
#define JOSTLE_IS_PLAYER 16

// It is not snapped to the ground.
#define JOSTLE_NO_SNAP 32

// As a walker, it leaves a ramp with the speed that it had along it. It is never snapped.
#define JOSTLE_LAUNCH 64

// A bump changes its velocity, by mass and with its bounce, whatever its motion.
#define JOSTLE_BUMP_VELOCITY 128

// If it stops or bounces, it meets the hit models of other movers in place of their shapes.
#define JOSTLE_MEET_HIT_MODELS 256

// A stage that runs before the exact test of two models: the rooms of a level, in a world.
#define JOSTLE_STAGE_ROOMS 1

// Their outer and inner ellipsoids.
#define JOSTLE_STAGE_ELLIPSOIDS 2

// The tree over each one's parts.
#define JOSTLE_STAGE_TREE 4

// The nested layers around each part.
#define JOSTLE_STAGE_LAYERS 8

// Vertices against planes.
#define JOSTLE_STAGE_VERTICES 16

// Every stage. None changes a result.
#define JOSTLE_ALL_STAGES 4294967295u

// The most movers in a world.
#define JOSTLE_MAX_MOVERS 32

// The most levels in a world.
#define JOSTLE_MAX_LEVELS 8

// The default capacities.
#define JOSTLE_DEFAULT_EVENTS 64

#define JOSTLE_DEFAULT_INSTANCES 8

#define JOSTLE_DEFAULT_SCRATCH 10

// The terms of JOSTLE_WORLD_SIZE_WITH. Any release may change or remove them. Those that count
// pointers also make room for SIMD, which is only used where pointers have 64 bits.
#define JOSTLE_INTERNAL_WORLD_BYTES 116

#define JOSTLE_INTERNAL_WORLD_POINTERS 89

#define JOSTLE_INTERNAL_EVENT_BYTES 16

#define JOSTLE_INTERNAL_INSTANCE_BYTES 158

#define JOSTLE_INTERNAL_INSTANCE_POINTERS 5

#define JOSTLE_INTERNAL_SCRATCH_BYTES 48

#define JOSTLE_INTERNAL_SCRATCH_POINTERS 8

#define JOSTLE_INTERNAL_JOINT_BYTES 48

#define JOSTLE_INTERNAL_MOVER_BYTES 232

#define JOSTLE_INTERNAL_LIST_BYTES 64

#define JOSTLE_INTERNAL_CACHE_BYTES 56

#define JOSTLE_INTERNAL_CACHE_POINTERS 7

// What a stage can tell of two things: they don't overlap.
#define JOSTLE_NOT 0

// It takes a later stage to tell.
#define JOSTLE_PERHAPS 1

// They overlap.
#define JOSTLE_CERTAINLY 2

// A world. It lies at the start of the memory that it was given, which must not be moved or copied.
typedef struct jostle_world jostle_world;

// JOSTLE_OK, or why a call was refused.
typedef uint32_t jostle_status;

// A blob that has been loaded. It points into the game's bytes, which must stay where they are and
// unchanged for as long as a world uses them.
typedef struct jostle_blob {
  const void *bytes;
  uint32_t length;
} jostle_blob;

#if !defined(JOSTLE_FIXED)
// A number: metres, seconds, or a part of a direction.
typedef float jostle_real;
#endif

#if defined(JOSTLE_FIXED)
// A number in Q16.16: metres, seconds, or a part of a direction.
typedef int32_t jostle_real;
#endif

// A vector.
typedef struct jostle_vec3 {
  jostle_real x;
  jostle_real y;
  jostle_real z;
} jostle_vec3;

// A shape that stands along its up, placed by its lowest point.
typedef struct jostle_shape {
  // JOSTLE_SPHERE, JOSTLE_CAPSULE or JOSTLE_CYLINDER.
  uint32_t kind;
  // From 0.001 to 128.
  jostle_real radius;
  // Up to 256.
  jostle_real height;
} jostle_shape;

// The shape of an instance, prop or platform.
typedef struct jostle_body {
  // Its kind is JOSTLE_BOX (the default), that of an upright shape, whose origin is its lowest
  // point, or a model's form, such as JOSTLE_HULLS.
  struct jostle_shape shape;
  // How far a box reaches each way, from 0.001 to 1,024 (0.5).
  struct jostle_vec3 half;
} jostle_body;

// A rotation. It is brought to length one when it is read.
typedef struct jostle_quat {
  jostle_real x;
  jostle_real y;
  jostle_real z;
  jostle_real w;
} jostle_quat;

// A solid instance, or a trigger.
typedef struct jostle_instance_def {
  // Set by jostle_instance_def_default.
  uint32_t size;
  struct jostle_body body;
  // Where its origin is.
  struct jostle_vec3 position;
  struct jostle_quat rotation;
  // 1 if it stops nothing, and reports the movers that touch it (0).
  uint32_t trigger;
  // 0 if it starts switched off (1).
  uint32_t enabled;
  // The layers that it is on, 16 bits (1).
  uint32_t layer;
  // The layers of the movers that it meets (0xffff).
  uint32_t mask;
  // The material that hits and contacts report, unless they meet a model's triangle, 16 bits (0).
  uint32_t material;
  // The game's own value, which comes back in hits and events (0).
  uint32_t user;
} jostle_instance_def;

// A mover whose body can turn, or a platform.
typedef struct jostle_prop_def {
  // Set by jostle_prop_def_default.
  uint32_t size;
  // It lies within 256 of its origin.
  struct jostle_body body;
  // Where its origin is.
  struct jostle_vec3 position;
  struct jostle_quat rotation;
  struct jostle_vec3 velocity;
  // The material that hits and contacts report, unless they meet a model's triangle, 16 bits (0).
  uint32_t material;
} jostle_prop_def;

// What the triangles of one material are like.
typedef struct jostle_surface {
  uint16_t material;
  // A mover or a query meets them when its mask shares a bit with these.
  uint16_t layers;
  // 1 if only their fronts stop anything, or else 0.
  uint8_t one_way;
} jostle_surface;

// Triangles to build a level from. A pointer may be NULL if its count is 0.
typedef struct jostle_mesh {
  // Within 16,000 of the origin along each axis.
  const struct jostle_vec3 *vertices;
  uint32_t vertex_count;
  // Three for each triangle, anticlockwise from its front. A hit names a triangle by its place here.
  const uint32_t *indices;
  uint32_t triangle_count;
  // One for each triangle, of which 2,048 may differ. If it is NULL, all have material 0.
  const uint16_t *materials;
  // A material that is not listed here is on layer 1, and stops things from both sides.
  const struct jostle_surface *surfaces;
  uint32_t surface_count;
} jostle_mesh;

// The whole state of a sphere, capsule or cylinder, for jostle_move. The game may copy it, and may change
// any field but `internal` between moves. A number that is left as it was stands for the exact one, which
// may have more bits than it shows.
typedef struct jostle_character {
  // Set by jostle_character_default and jostle_get_character.
  uint32_t size;
  // A change keeps its lowest point, and is never refused for want of room (a capsule of radius 0.4
  // and height 1.8).
  struct jostle_shape shape;
  // Its lowest point. A change places it anew, off the ground.
  struct jostle_vec3 position;
  // These two are as in jostle_mover_state.
  struct jostle_vec3 velocity;
  struct jostle_vec3 carried_velocity;
  // A change turns it as jostle_set_up does, or is undone if there is no room for that (+Y).
  struct jostle_vec3 up;
  // What one move leaves for the next. Only this release can read it.
  uint32_t internal[46];
} jostle_character;

// How a mover behaves. Defaults are in brackets.
typedef struct jostle_settings {
  // Set by jostle_settings_default and jostle_get_settings.
  uint32_t size;
  // What it does when it meets the level (JOSTLE_WALK).
  uint32_t motion;
  // Who it meets (both COLLIDE and both BLOCK flags).
  uint32_t flags;
  // The layers that it is on, 16 bits (1).
  uint32_t layer;
  // The layers of the movers, instances and surfaces that it meets (0xffff).
  uint32_t mask;
  // The movers that it passes by: see jostle_mover_bit (0).
  uint32_t ignore;
  // The game's own value, which comes back in hits and events (0).
  uint32_t user;
  // Its downward acceleration, within 2,000 either way (10).
  jostle_real gravity;
  // Its weight in a bump, from 0.001 to 10,000 (1).
  jostle_real mass;
  // The gap that it keeps from the level, from 0.002 to 0.25 (0.01).
  jostle_real skin;
  // The tallest ledge that it walks onto, up to 15 (0.35).
  jostle_real step_height;
  // The steepest ground that it stands on, up to 85 degrees (45).
  jostle_real slope_limit;
  // The farthest that it is pulled down to stay on the ground, up to 15 (0.35).
  jostle_real snap;
  // The share of its speed into a surface that a bounce gives back, from 0 to 1 (0.5).
  jostle_real bounce;
  // On the ground it slows by this many times its gravity, up to 15 (0). A mover that slides or bounces
  // comes to rest on any slope whose tangent is less.
  jostle_real friction;
} jostle_settings;

// What a query looks at. Every query takes NULL for the default: everything but triggers.
typedef struct jostle_filter {
  // Set by jostle_filter_default.
  uint32_t size;
  // The kinds of thing.
  uint32_t targets;
  // The layers of the surfaces, instances and movers, 16 bits.
  uint32_t mask;
  // The movers to pass by: see jostle_mover_bit.
  uint32_t ignore;
} jostle_filter;

// Names a mover, level or instance. Zero names nothing.
typedef uint32_t jostle_handle;

// Something that a mover met.
typedef struct jostle_contact {
  // The level, instance or mover, or zero if it met none.
  jostle_handle handle;
  // The material of its surface.
  uint32_t material;
  // Points toward the mover.
  struct jostle_vec3 normal;
} jostle_contact;

// A mover after a step.
typedef struct jostle_mover_state {
  // The lowest point of an upright shape, or the origin of a box or model.
  struct jostle_vec3 position;
  // What is left of its velocity. On a platform it is relative to the platform, and in the air it
  // leaves out `carried_velocity`.
  struct jostle_vec3 velocity;
  // The ground that it stands on.
  struct jostle_contact ground;
  // The wall that hindered it most.
  struct jostle_contact wall;
  // The ceiling that stopped it.
  struct jostle_contact ceiling;
  // 1 if it was placed so far inside the level that it has not been pushed clear.
  uint32_t stuck;
  // 1 if a platform has it against something else.
  uint32_t crushed;
  // 1 if the step ran out of room for it, and so may have moved it less far than it asked.
  uint32_t limited;
  // 1 if the step turned it less far than it was asked to, because that was not clear.
  uint32_t turn_refused;
  // The horizontal velocity that it got from a platform that it left or a steep slope that it slid
  // down. That lasts through the air whatever it is told to walk at, and ends on landing.
  struct jostle_vec3 carried_velocity;
  // The way that is up for it.
  struct jostle_vec3 up;
  // How far it really went in the step, with whatever carried, pushed or hindered it.
  struct jostle_vec3 moved;
  // The velocity of its ground, at the place where it stands.
  struct jostle_vec3 ground_velocity;
  // 1 if it has no ground, and is sliding down a slope that is too steep to stand on. That is its `wall`.
  uint32_t on_steep_ground;
} jostle_mover_state;

// The answer to every query. An index that doesn't apply is JOSTLE_NONE.
typedef struct jostle_hit {
  // How far a ray or sweep went, or how far the closest point is. For an overlap it is the depth,
  // made negative.
  jostle_real distance;
  // The place on what was hit.
  struct jostle_vec3 point;
  // Points from what was hit toward the query.
  struct jostle_vec3 normal;
  // The level, instance or mover, or zero for a miss.
  jostle_handle handle;
  // The game's value for what was hit.
  uint32_t user;
  // The index of the triangle in its source file.
  uint32_t triangle;
  // The index of that triangle's object in the source file.
  uint32_t object;
  // The large sphere of a model.
  uint32_t large_sphere;
  // The small sphere of a model.
  uint32_t small_sphere;
  // The convex part of a model.
  uint32_t part;
  // The joint of an animated model.
  uint32_t bone;
  // The material of the surface, or zero where there is none.
  uint32_t material;
  // The layers of the surface, or else of the instance or mover.
  uint32_t layers;
  // 1 if it met the front of a triangle, or the outside of a solid.
  uint32_t front;
  // 1 if it started inside.
  uint32_t inside;
} jostle_hit;

// Where a mover met something, and how hard.
typedef struct jostle_collision {
  // How fast the two were closing along the normal at the start of the step.
  jostle_real speed;
  // The place and all its names, as a query gives them. The handle is zero if it met nothing. The distance
  // is the gap that is left.
  struct jostle_hit hit;
} jostle_collision;

// What a mover stands on, whether by its flat or its edge. It is all zeros for a mover in the air.
typedef struct jostle_tread {
  // The normal of that surface itself. On the nose of a stair the ground's normal leans, and this doesn't.
  struct jostle_vec3 normal;
  // How far stairs and ledges took the mover up in the last step, or if negative down. Slopes, jumps,
  // falls and platforms don't count. A camera that takes this off, and then eases it back, climbs smoothly.
  jostle_real stepped;
} jostle_tread;

// A mark to project onto one level, instance or mover.
typedef struct jostle_decal_def {
  // Set by jostle_decal_def_default.
  uint32_t size;
  // What it is put on: a level, or anything whose body or hit model is a model or a box.
  jostle_handle target;
  // Its middle.
  struct jostle_vec3 centre;
  // Points out of the surface. It is projected the other way.
  struct jostle_vec3 normal;
  // Roughly where the top of its texture is (+Y).
  struct jostle_vec3 up;
  // From 0.001 to 128.
  jostle_real width;
  jostle_real height;
  // How far it reaches in front of its middle, and behind (half its size).
  jostle_real depth;
  // 1 if it goes on the fronts of triangles, and 0 for their backs.
  uint32_t front;
  // The layers of the surfaces that take it (0xffff).
  uint32_t mask;
  // 1 if it first goes to the nearest of a model's triangles, and turns to face that. It does for a hit
  // on a sphere or a convex part, since those lie around the skin and not on it.
  uint32_t onto_skin;
} jostle_decal_def;

// A corner of one of a decal's triangles. Each three run anticlockwise, seen from its front.
typedef struct jostle_decal_vertex {
  // Where it is, on the surface itself.
  struct jostle_vec3 position;
  // Its texture coordinates, from 0 to 1: to the right, and upward.
  jostle_real uv[2];
  // The index of the source triangle that it lies on, or JOSTLE_NONE on a box.
  uint32_t triangle;
  // The weight of each of that triangle's corners, so that the game can skin it.
  jostle_real weights[3];
} jostle_decal_vertex;

// Handed a line: its kind, and its two ends. It must not change the world.
typedef void (*jostle_line_fn)(void *context,
                               uint32_t kind,
                               const struct jostle_vec3 *from,
                               const struct jostle_vec3 *to);

// Something that happened to a mover.
typedef struct jostle_event {
  // What happened. A step's events are in order of this.
  uint32_t kind;
  // Who it happened to. Of two movers, this is the one in the lower slot.
  jostle_handle mover;
  // The mover, level or instance that it met or left.
  jostle_handle other;
  // The game's value for `mover`.
  uint32_t mover_user;
  // The game's value for `other`.
  uint32_t other_user;
} jostle_event;

// A mover to add. The default is a character at the origin.
typedef struct jostle_mover_def {
  // Set by jostle_mover_def_default.
  uint32_t size;
  // Its lowest point.
  struct jostle_vec3 position;
  // Within 2,000 either way on each axis.
  struct jostle_vec3 velocity;
  // Its shape (a capsule of radius 0.4 and height 1.8).
  struct jostle_shape shape;
} jostle_mover_def;

// A joint's transform in its model's space.
typedef struct jostle_bone {
  // Part i of a place becomes rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3].
  jostle_real rows[3][4];
} jostle_bone;

// The path of a ray or a sweep.
typedef struct jostle_ray {
  // Where it starts.
  struct jostle_vec3 from;
  // The way it goes. It need not have length one; with no length at all, the ray misses.
  struct jostle_vec3 direction;
  // How far it goes, up to 16,000.
  jostle_real length;
} jostle_ray;

// How many pairs each stage has settled. The counts wrap.
typedef struct jostle_counters {
  uint32_t rooms;
  uint32_t ellipsoids;
  uint32_t tree;
  uint32_t layers;
  uint32_t vertices;
  // The pairs of pieces that came to the exact test.
  uint32_t exact;
} jostle_counters;

// The capacities of a world.
typedef struct jostle_world_def {
  // Set by jostle_world_def_default.
  uint32_t size;
  // The most events in a step, up to 65,536.
  uint32_t events;
  // One for each instance, trigger and platform, and for each box or model on a mover, up to 16,383.
  uint32_t instances;
  // The triangles that a mover can weigh at once, from 4 to 255. Fewer makes dense places slower.
  // Two worlds give the same bits only if they have the same scratch.
  uint32_t scratch;
  // The joints of all the poses of animated models, up to 65,535 (0).
  uint32_t joints;
  // The most movers, up to 32. Zero stands for 32.
  uint32_t movers;
  // The triangles near each mover that are kept ready from step to step, up to 255. It makes steps
  // faster, and changes no result (JOSTLE_DEFAULT_CACHE).
  uint32_t cache;
} jostle_world_def;

// Told a mover's position at the end of a straight piece of its path. It must not call the library.
typedef void (*jostle_trace_fn)(void *context,
                                jostle_handle mover,
                                const struct jostle_vec3 *position);

// How far apart two bodies are, at their nearest or deepest pair of pieces.
typedef struct jostle_gap {
  // Along the normal. If they overlap it is the depth, made negative.
  jostle_real distance;
  // Points from the second toward the first.
  struct jostle_vec3 normal;
} jostle_gap;

// A model in a form and a place, to test without a world.
typedef struct jostle_placed {
  const struct jostle_blob *model;
  // Its pose, which may be NULL if `bones` is 0.
  const struct jostle_bone *pose;
  uint32_t bones;
  // JOSTLE_SPHERES, JOSTLE_HULLS or JOSTLE_TRIANGLES.
  uint32_t form;
  struct jostle_vec3 position;
  struct jostle_quat rotation;
} jostle_placed;

// The call was carried out.
#define JOSTLE_OK 0

// A pointer is NULL.
#define JOSTLE_NULL_POINTER 1

// The handle is zero, of the wrong kind, or names something that was removed.
#define JOSTLE_STALE_HANDLE 2

// A number is not finite, or is outside its range.
#define JOSTLE_OUT_OF_RANGE 3

// The world has no room for another of these.
#define JOSTLE_FULL 4

// The memory, buffer or struct is too small.
#define JOSTLE_TOO_SMALL 5

// The memory is not aligned.
#define JOSTLE_MISALIGNED 6

// The bytes are not a blob.
#define JOSTLE_NOT_A_BLOB 7

// The blob or snapshot is cut off.
#define JOSTLE_CUT_OFF 8

// The blob or snapshot is damaged.
#define JOSTLE_DAMAGED 9

// The blob or snapshot needs a later version of Jostle.
#define JOSTLE_LATER_VERSION 10

// The blob, snapshot or object is of the wrong kind for this call.
#define JOSTLE_WRONG_KIND 11

// The change would put a mover inside solid geometry.
#define JOSTLE_BLOCKED 12

// The snapshot names a blob that was not supplied.
#define JOSTLE_MISSING_BLOB 13

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Loads a level and verifies all of it. The bytes must start at a multiple of 4.
jostle_status jostle_load_level(const void *bytes, uint32_t length, struct jostle_blob *level);

// Loads a level or model that the game trusts, in constant time. Damage that this misses gives
// wrong answers, and never a read outside the blob.
jostle_status jostle_load_trusted(const void *bytes, uint32_t length, struct jostle_blob *blob);

// Gives the least and greatest corner of the box around a level's triangles.
jostle_status jostle_level_bounds(const struct jostle_blob *level,
                                  struct jostle_vec3 *min,
                                  struct jostle_vec3 *max);

// Fills in the defaults. `size` is `sizeof *def`.
jostle_status jostle_instance_def_default(struct jostle_instance_def *def, uint32_t size);

// Fills in the defaults. `size` is `sizeof *def`.
jostle_status jostle_prop_def_default(struct jostle_prop_def *def, uint32_t size);

// Gives the bytes of memory that jostle_build_level needs for a mesh. It refuses what that would.
jostle_status jostle_build_level_size(const struct jostle_mesh *mesh, uint32_t *bytes);

// Builds a level in `length` bytes of memory that start at a multiple of 4, ready to attach. Its blob is the
// first `level->length` bytes, and the rest is then free, as are the mesh's arrays. The same numbers give the
// same bytes on every processor. A vertex or an index that is out of range, or too many triangles or
// materials, is JOSTLE_OUT_OF_RANGE, and too little memory is JOSTLE_TOO_SMALL.
jostle_status jostle_build_level(const struct jostle_mesh *mesh,
                                 void *memory,
                                 uint32_t length,
                                 struct jostle_blob *level);

// Fills in the default character, at rest at the origin. `size` is `sizeof *character`.
jostle_status jostle_character_default(struct jostle_character *character, uint32_t size);

// Moves a character on by `dt` seconds, by the same rules as a step, and gives what it met in `state`.
// The world doesn't know of it: it pushes no mover, touches no trigger and has no events. The movers that
// would block it stand in its way. It rides whatever platform it stands on, as far as that has gone since
// its last move. `settings`, `filter` and `state` may be NULL. `size` is `sizeof *state`.
jostle_status jostle_move(const struct jostle_world *world,
                          struct jostle_character *character,
                          const struct jostle_settings *settings,
                          const struct jostle_filter *filter,
                          jostle_real dt,
                          struct jostle_mover_state *state,
                          uint32_t size);

// Gives the exact state of a mover that is a sphere, capsule or cylinder. `size` is `sizeof *character`.
jostle_status jostle_get_character(const struct jostle_world *world,
                                   jostle_handle mover,
                                   struct jostle_character *character,
                                   uint32_t size);

// Gives such a mover that state. Its settings stay as they are. If that leaves it inside something, the
// next steps push it out.
jostle_status jostle_set_character(struct jostle_world *world,
                                   jostle_handle mover,
                                   const struct jostle_character *character);

// Gives the point, the names and the speed of a mover's JOSTLE_GROUND, JOSTLE_WALL or JOSTLE_CEILING. They
// are looked up now, at about the cost of a move, so ask before changing the world. A platform that is its
// wall or its ceiling counts as still. `size` is `sizeof *collision`.
jostle_status jostle_get_contact(const struct jostle_world *world,
                                 jostle_handle mover,
                                 uint32_t kind,
                                 struct jostle_collision *collision,
                                 uint32_t size);

// The same for the event of the last step with that index. Of two movers the hit is on `other`, unless
// only that one stops or bounces: then it is on the mover that it struck.
jostle_status jostle_get_event_contact(const struct jostle_world *world,
                                       uint32_t index,
                                       struct jostle_collision *collision,
                                       uint32_t size);

// The same for a character that jostle_move has moved with those settings, which may be NULL.
jostle_status jostle_character_contact(const struct jostle_world *world,
                                       const struct jostle_character *character,
                                       const struct jostle_settings *settings,
                                       uint32_t kind,
                                       struct jostle_collision *collision,
                                       uint32_t size);

// Gives what a mover stands on, and how far it has stepped. It is looked up as a contact is. `size` is
// `sizeof *tread`.
jostle_status jostle_get_tread(const struct jostle_world *world,
                               jostle_handle mover,
                               struct jostle_tread *tread,
                               uint32_t size);

// The same for a character that jostle_move has moved with those settings, which may be NULL.
jostle_status jostle_character_tread(const struct jostle_world *world,
                                     const struct jostle_character *character,
                                     const struct jostle_settings *settings,
                                     struct jostle_tread *tread,
                                     uint32_t size);

// Fills in a square mark `width` across where a hit is, on the side that was hit. `size` is
// `sizeof *def`.
jostle_status jostle_decal_def_default(struct jostle_decal_def *def,
                                       uint32_t size,
                                       const struct jostle_hit *hit,
                                       jostle_real width);

// Writes a decal's triangles, three vertices each, and gives how many vertices it has in all. If
// that is over `capacity`, whole triangles were left out. `stride` is `sizeof *vertices`.
jostle_status jostle_decal(const struct jostle_world *world,
                           const struct jostle_decal_def *def,
                           struct jostle_decal_vertex *vertices,
                           uint32_t capacity,
                           uint32_t stride,
                           uint32_t *count);

// Hands `line` each line of the given kinds, for all that is within `reach` of a place along each
// axis. `reach` is up to 128.
jostle_status jostle_draw(const struct jostle_world *world,
                          uint32_t kinds,
                          const struct jostle_vec3 *centre,
                          jostle_real reach,
                          jostle_line_fn line,
                          void *context);

// Gives how many events the last step has, and 1 in `overflowed` if there were more than there is
// room for. Touches and untouches that were left out come in a later step, so they still pair up.
jostle_status jostle_event_count(const struct jostle_world *world,
                                 uint32_t *count,
                                 uint32_t *overflowed);

// Gives one of those events. `size` is `sizeof *event`.
jostle_status jostle_get_event(const struct jostle_world *world,
                               uint32_t index,
                               struct jostle_event *event,
                               uint32_t size);

// Loads a model and verifies all of it. The bytes must start at a multiple of 4.
jostle_status jostle_load_model(const void *bytes, uint32_t length, struct jostle_blob *model);

// Gives how many convex parts and bones a model has.
jostle_status jostle_model_counts(const struct jostle_blob *model,
                                  uint32_t *parts,
                                  uint32_t *bones);

// Gives a bone's name, which lies in the blob, and its length in bytes.
jostle_status jostle_bone_name(const struct jostle_blob *model,
                               uint32_t bone,
                               const char **name,
                               uint32_t *length);

// Adds a solid instance for each movable object that is baked in a level and is not in the world yet,
// with the object's id as its user value, and gives how many that is. They are removed with the level.
// `jostle_move_instance` moves them. If one would be over a mover, that is `JOSTLE_BLOCKED`.
jostle_status jostle_add_movables(struct jostle_world *world,
                                  jostle_handle level,
                                  uint32_t *count);

// Writes up to `capacity` of the movable objects with that id that were added from a level, and gives
// how many there are.
jostle_status jostle_find_movables(const struct jostle_world *world,
                                   jostle_handle level,
                                   uint32_t id,
                                   jostle_handle *movables,
                                   uint32_t capacity,
                                   uint32_t *count);

// Fills in the defaults. `size` is `sizeof *def`.
jostle_status jostle_mover_def_default(struct jostle_mover_def *def, uint32_t size);

// Adds a sphere, capsule or cylinder. If it is placed inside the level or inside another mover, the
// next steps push it out. `settings` may be NULL, for the defaults.
jostle_status jostle_add_mover(struct jostle_world *world,
                               const struct jostle_mover_def *def,
                               const struct jostle_settings *settings,
                               jostle_handle *mover);

// A mover's bit in a set of movers to ignore, or zero if the handle is not a mover's.
uint32_t jostle_mover_bit(jostle_handle mover);

// Writes up to `capacity` of the movers' handles, in order of slot, and gives how many there are.
jostle_status jostle_list_movers(const struct jostle_world *world,
                                 jostle_handle *movers,
                                 uint32_t capacity,
                                 uint32_t *count);

// Gives where a mover is, and what it met in the last step. `size` is `sizeof *state`.
jostle_status jostle_get_mover(const struct jostle_world *world,
                               jostle_handle mover,
                               struct jostle_mover_state *state,
                               uint32_t size);

// Sets a mover's whole velocity, which ends any carried one.
jostle_status jostle_set_velocity(struct jostle_world *world,
                                  jostle_handle mover,
                                  const struct jostle_vec3 *velocity);

// Sets the horizontal part of a mover's velocity, and leaves it rising or falling as it was.
jostle_status jostle_walk(struct jostle_world *world,
                          jostle_handle mover,
                          jostle_real x,
                          jostle_real z);

// The same for a mover with any up. The part of `velocity` that is along that is left out.
jostle_status jostle_walk_along(struct jostle_world *world,
                                jostle_handle mover,
                                const struct jostle_vec3 *velocity);

// Adds to a mover's velocity: a jump, or a knock.
jostle_status jostle_add_velocity(struct jostle_world *world,
                                  jostle_handle mover,
                                  const struct jostle_vec3 *change);

// Sets a mover's carried velocity, without the part that is along its up. Zero ends it, for a game in
// which a jump takes nothing from a platform.
jostle_status jostle_set_carried_velocity(struct jostle_world *world,
                                          jostle_handle mover,
                                          const struct jostle_vec3 *velocity);

// Sets the way that is up for a sphere or a capsule, which its gravity, steps, slopes and snap follow. It
// need not have length one. On the ground its velocity turns with it, and in the air it doesn't. A capsule
// turns about the middle of its round foot, and it is JOSTLE_BLOCKED if there is no room for that.
jostle_status jostle_set_up(struct jostle_world *world,
                            jostle_handle mover,
                            const struct jostle_vec3 *up);

// Places a mover anew, off the ground and with the velocity that it had.
jostle_status jostle_teleport(struct jostle_world *world,
                              jostle_handle mover,
                              const struct jostle_vec3 *position);

// Gives an upright mover another shape with the same lowest point: it crouches, or stands. It is
// JOSTLE_BLOCKED if that shape would not be clear.
jostle_status jostle_resize(struct jostle_world *world,
                            jostle_handle mover,
                            const struct jostle_shape *shape);

// Adds a solid instance or a trigger. `model` may be NULL unless the body is a model. A solid one
// is JOSTLE_BLOCKED if it would be over a mover that it stops.
jostle_status jostle_add_instance(struct jostle_world *world,
                                  const struct jostle_instance_def *def,
                                  const struct jostle_blob *model,
                                  jostle_handle *instance);

// Adds a mover whose body can turn. It can't be JOSTLE_TRIANGLES. `model` may be NULL unless the
// body is a model. `settings` may be NULL, for the defaults with JOSTLE_SLIDE.
jostle_status jostle_add_prop(struct jostle_world *world,
                              const struct jostle_prop_def *def,
                              const struct jostle_blob *model,
                              const struct jostle_settings *settings,
                              jostle_handle *mover);

// Adds a mover that nothing stops or pushes, and that carries and pushes other movers. Of its
// settings only the layer, mask, ignore set and user value count. `model` and `settings` may be
// NULL as for a prop. It is JOSTLE_BLOCKED if it would be over a mover that it stops.
jostle_status jostle_add_platform(struct jostle_world *world,
                                  const struct jostle_prop_def *def,
                                  const struct jostle_blob *model,
                                  const struct jostle_settings *settings,
                                  jostle_handle *platform);

// Sets where a platform goes in the next step, whatever its velocity. It carries and pushes movers.
jostle_status jostle_move_platform(struct jostle_world *world,
                                   jostle_handle platform,
                                   const struct jostle_vec3 *position);

// Sets where a solid instance or a trigger goes in the next step, and the rotation that it turns to, which
// may be NULL for none. A solid one carries and pushes movers: it counts as a platform while it moves, and
// until whoever it crushed is clear. A trigger touches whoever it passes over.
jostle_status jostle_move_instance(struct jostle_world *world,
                                   jostle_handle instance,
                                   const struct jostle_vec3 *position,
                                   const struct jostle_quat *rotation);

// Gives where an instance's origin is, or a mover's position.
jostle_status jostle_get_position(const struct jostle_world *world,
                                  jostle_handle handle,
                                  struct jostle_vec3 *position);

// Sets the rotation that a prop or platform turns to in the next step. A prop goes only as far as
// is clear. A hit model turns at once.
jostle_status jostle_set_rotation(struct jostle_world *world,
                                  jostle_handle mover,
                                  const struct jostle_quat *rotation);

// Gives how an instance, prop, platform or hit model is turned.
jostle_status jostle_get_rotation(const struct jostle_world *world,
                                  jostle_handle handle,
                                  struct jostle_quat *rotation);

// Gives an upright mover a model, in a form, that rays and sweeps meet in place of its shape. Its
// origin is at the mover's lowest point. A `form` of 0 takes it away, and `model` may then be NULL.
jostle_status jostle_set_hit_model(struct jostle_world *world,
                                   jostle_handle mover,
                                   const struct jostle_blob *model,
                                   uint32_t form);

// Copies a pose, a transform for each bone in the skin's order, to a skinned model that is in the
// form of spheres or triangles. A prop goes only as far toward it as is clear: `whole` is 1 if it
// went all the way. The first pose takes its joints from the world's memory.
jostle_status jostle_set_pose(struct jostle_world *world,
                              jostle_handle handle,
                              const struct jostle_bone *pose,
                              uint32_t bones,
                              uint32_t *whole);

// Gives the three corners of the model's triangle that a hit names, as it is placed and posed now.
// It is JOSTLE_WRONG_KIND if the hit names none.
jostle_status jostle_hit_triangle(const struct jostle_world *world,
                                  const struct jostle_hit *hit,
                                  struct jostle_vec3 *corners);

// Fills in the defaults. `size` is `sizeof *filter`.
jostle_status jostle_filter_default(struct jostle_filter *filter, uint32_t size);

// Gives the closest hit of a ray. `size` is `sizeof *hit`.
jostle_status jostle_cast_ray(const struct jostle_world *world,
                              const struct jostle_ray *ray,
                              const struct jostle_filter *filter,
                              struct jostle_hit *hit,
                              uint32_t size);

// Gives 1 if a ray hits anything. It stops at the first hit that it finds, so it is the quickest.
jostle_status jostle_cast_ray_any(const struct jostle_world *world,
                                  const struct jostle_ray *ray,
                                  const struct jostle_filter *filter,
                                  uint32_t *hit);

// Writes the nearest hits of a ray, in order, and gives how many there are in all. If that is over
// `capacity`, the farthest were left out. `stride` is `sizeof *hits`.
jostle_status jostle_cast_ray_all(const struct jostle_world *world,
                                  const struct jostle_ray *ray,
                                  const struct jostle_filter *filter,
                                  struct jostle_hit *hits,
                                  uint32_t capacity,
                                  uint32_t stride,
                                  uint32_t *count);

// Gives the first hit of a sphere whose centre follows a ray. One that starts by touching something
// may leave it or slide along it. One that starts over 1 mm inside hits at distance zero.
jostle_status jostle_cast_sphere(const struct jostle_world *world,
                                 const struct jostle_ray *ray,
                                 jostle_real radius,
                                 const struct jostle_filter *filter,
                                 struct jostle_hit *hit,
                                 uint32_t size);

// Gives the first hit of a shape whose lowest point follows a ray. It starts as a sphere does.
jostle_status jostle_sweep(const struct jostle_world *world,
                           const struct jostle_shape *shape,
                           const struct jostle_ray *ray,
                           const struct jostle_filter *filter,
                           struct jostle_hit *hit,
                           uint32_t size);

// Writes the deepest place of each thing that a shape overlaps, deepest first, and gives how many
// there are in all. `position` is its lowest point. `hits` may be NULL if `capacity` is 0.
jostle_status jostle_overlap(const struct jostle_world *world,
                             const struct jostle_shape *shape,
                             const struct jostle_vec3 *position,
                             const struct jostle_filter *filter,
                             struct jostle_hit *hits,
                             uint32_t capacity,
                             uint32_t stride,
                             uint32_t *count);

// Gives the closest point on anything within `reach` of a position. `reach` is up to 128.
jostle_status jostle_closest_point(const struct jostle_world *world,
                                   const struct jostle_vec3 *position,
                                   jostle_real reach,
                                   const struct jostle_filter *filter,
                                   struct jostle_hit *hit,
                                   uint32_t size);

// Fills in the defaults. `size` is `sizeof *settings`.
jostle_status jostle_settings_default(struct jostle_settings *settings, uint32_t size);

// Gives how a mover behaves. `size` is `sizeof *settings`.
jostle_status jostle_get_settings(const struct jostle_world *world,
                                  jostle_handle mover,
                                  struct jostle_settings *settings,
                                  uint32_t size);

// Changes how a mover behaves.
jostle_status jostle_set_settings(struct jostle_world *world,
                                  jostle_handle mover,
                                  const struct jostle_settings *settings);

// Gives a digest of everything that decides later steps. It is the same on every processor.
jostle_status jostle_hash(const struct jostle_world *world, uint32_t *hash);

// Gives the most bytes that a snapshot of this world can take.
jostle_status jostle_snapshot_size(const struct jostle_world *world, uint32_t *bytes);

// Writes a snapshot, and gives its length. It is the same bytes on every processor.
jostle_status jostle_save(const struct jostle_world *world,
                          void *buffer,
                          uint32_t capacity,
                          uint32_t *length);

// Makes the world what it was when a snapshot was saved, with the same handles and no events. The
// levels that the snapshot names are looked for in the world as it is, and then in `blobs`; its
// models only in `blobs`, which may be NULL if `count` is 0.
jostle_status jostle_restore(struct jostle_world *world,
                             const void *snapshot,
                             uint32_t length,
                             const struct jostle_blob *blobs,
                             uint32_t count);

// Chooses which stages run before the exact test of two movers that are models.
jostle_status jostle_set_stages(struct jostle_world *world, uint32_t stages);

// Gives how many pairs each stage has settled since the world was made. `size` is `sizeof *counters`.
jostle_status jostle_get_counters(const struct jostle_world *world,
                                  struct jostle_counters *counters,
                                  uint32_t size);

// What a status means, in one line. Never NULL.
const char *jostle_status_message(jostle_status status);

// Adds an instance for each trigger that is baked in a level and is not in the world yet, with the
// trigger's id as its user value, and gives how many that is. They are removed with the level.
jostle_status jostle_add_triggers(struct jostle_world *world, jostle_handle level, uint32_t *count);

// Writes up to `capacity` of the triggers with that id that were added from a level, and gives how
// many there are.
jostle_status jostle_find_triggers(const struct jostle_world *world,
                                   jostle_handle level,
                                   uint32_t id,
                                   jostle_handle *triggers,
                                   uint32_t capacity,
                                   uint32_t *count);

// Writes up to `capacity` of the movers that are in a trigger, and gives how many there are.
jostle_status jostle_touching(const struct jostle_world *world,
                              jostle_handle trigger,
                              jostle_handle *movers,
                              uint32_t capacity,
                              uint32_t *count);

// Fills in the defaults. `size` is `sizeof *def`.
jostle_status jostle_world_def_default(struct jostle_world_def *def, uint32_t size);

// Gives the bytes that a world takes in this release. `def` may be NULL, for the defaults.
jostle_status jostle_world_size(const struct jostle_world_def *def, uint32_t *bytes);

#if !defined(JOSTLE_FIXED)
// Makes an empty world in `length` bytes of memory that is aligned for a pointer. There is nothing
// to free. `def` may be NULL, for the defaults. Call it as jostle_world_init.
jostle_status jostle_world_init_f32(void *memory,
                                    uint32_t length,
                                    const struct jostle_world_def *def,
                                    struct jostle_world **world);
#endif

#if defined(JOSTLE_FIXED)
// Makes an empty world in `length` bytes of memory that is aligned for a pointer. There is nothing
// to free. `def` may be NULL, for the defaults. Call it as jostle_world_init.
jostle_status jostle_world_init_fixed(void *memory,
                                      uint32_t length,
                                      const struct jostle_world_def *def,
                                      struct jostle_world **world);
#endif

// Adds a level, switched on. `user` comes back in hits and events. It is JOSTLE_BLOCKED if it
// would cut through a mover that it stops.
jostle_status jostle_attach(struct jostle_world *world,
                            const struct jostle_blob *level,
                            uint32_t user,
                            jostle_handle *handle);

// Takes a mover, instance or level out of the world. Its touches end in the next step.
jostle_status jostle_remove(struct jostle_world *world, jostle_handle handle);

// Switches a level or an instance off (0) or on. It is JOSTLE_BLOCKED if that would put a mover inside.
jostle_status jostle_set_enabled(struct jostle_world *world,
                                 jostle_handle handle,
                                 uint32_t enabled);

// Moves everything on by `dt` seconds, from 0 to 1.
jostle_status jostle_step(struct jostle_world *world, jostle_real dt);

// The same as jostle_step, and tells `trace` each straight piece of each path.
jostle_status jostle_step_traced(struct jostle_world *world,
                                 jostle_real dt,
                                 jostle_trace_fn trace,
                                 void *context);

// Gives the number of the room of a level that a point is in.
jostle_status jostle_room(const struct jostle_world *world,
                          jostle_handle level,
                          const struct jostle_vec3 *point,
                          uint32_t *room);

// Gives the gap between two bodies, with no world. If it is not under `reach`, which is up to 128,
// its distance is `reach` and its normal is zero. Of the definitions only the bodies, positions and
// rotations count, and a model may be NULL unless its body is one. `size` is `sizeof *gap`.
jostle_status jostle_bodies_gap(const struct jostle_instance_def *a,
                                const struct jostle_blob *a_model,
                                const struct jostle_instance_def *b,
                                const struct jostle_blob *b_model,
                                jostle_real reach,
                                struct jostle_gap *gap,
                                uint32_t size);

// Gives where a ray first meets a body, with no world. The handle is JOSTLE_NONE for a hit, and zero
// for a miss. `model` may be NULL unless the body is a model. `size` is `sizeof *hit`.
jostle_status jostle_body_ray(const struct jostle_instance_def *def,
                              const struct jostle_blob *model,
                              const struct jostle_ray *ray,
                              struct jostle_hit *hit,
                              uint32_t size);

// Gives 1 if a point is within a model's parts or spheres.
jostle_status jostle_model_contains(const struct jostle_placed *model,
                                    const struct jostle_vec3 *point,
                                    uint32_t *inside);

// Gives 1 if two models overlap. `stages` is JOSTLE_ALL_STAGES, or those that are to run.
jostle_status jostle_models_overlap(const struct jostle_placed *a,
                                    const struct jostle_placed *b,
                                    uint32_t stages,
                                    uint32_t *overlap);

// Gives the gap between the deepest pieces of two models. If they don't overlap it is all zeros, as
// jostle_bodies_gap gives with no reach. `size` is `sizeof *gap`.
jostle_status jostle_models_contact(const struct jostle_placed *a,
                                    const struct jostle_placed *b,
                                    uint32_t stages,
                                    struct jostle_gap *gap,
                                    uint32_t size);

// Gives what one stage alone can tell of a part of each of two models: JOSTLE_NOT, JOSTLE_PERHAPS
// or JOSTLE_CERTAINLY. The ellipsoids tell of the whole models.
jostle_status jostle_models_stage(const struct jostle_placed *a,
                                  uint32_t a_part,
                                  const struct jostle_placed *b,
                                  uint32_t b_part,
                                  uint32_t stage,
                                  uint32_t *verdict);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* JOSTLE_H */
