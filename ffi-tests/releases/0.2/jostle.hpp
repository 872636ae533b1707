// Jostle for C++17: a thin wrapper of jostle.h, with no heap, exceptions or RTTI. MIT OR Apache-2.0.
//
// Each function here is the C function of the same name, and jostle.h says what it does. Define
// JOSTLE_FIXED to use the Q16.16 library.

#ifndef JOSTLE_HPP
#define JOSTLE_HPP

#include "jostle.h"

// Xlib defines this as a macro. After that header, write `auto` for jostle::Status.
#pragma push_macro("Status")
#undef Status

namespace jostle {

using Real = jostle_real;
using Handle = jostle_handle;
using Vec3 = jostle_vec3;
using Blob = jostle_blob;
using Shape = jostle_shape;
using Ray = jostle_ray;
using Hit = jostle_hit;
using Event = jostle_event;
using MoverState = jostle_mover_state;
using Quat = jostle_quat;
using Bone = jostle_bone;
using Placed = jostle_placed;
using Gap = jostle_gap;
using Counters = jostle_counters;
using Collision = jostle_collision;
using Tread = jostle_tread;
using Mesh = jostle_mesh;
using Surface = jostle_surface;
using DecalDef = jostle_decal_def;
using DecalVertex = jostle_decal_vertex;

// A constant in the library's number type.
constexpr Real real(double value) { return JOSTLE_REAL(value); }
constexpr Vec3 vec3(double x, double y, double z) { return {real(x), real(y), real(z)}; }

constexpr Shape sphere(Real radius) { return {JOSTLE_SPHERE, radius, 0}; }
constexpr Shape capsule(Real radius, Real height) { return {JOSTLE_CAPSULE, radius, height}; }
constexpr Shape cylinder(Real radius, Real height) { return {JOSTLE_CYLINDER, radius, height}; }

// True if a call was carried out.
struct [[nodiscard]] Status {
  jostle_status code = JOSTLE_OK;

  explicit operator bool() const { return code == JOSTLE_OK; }
  const char *message() const { return jostle_status_message(code); }
};

// A status, and what the call gave. The value is all zeros if the call was refused.
template <class T>
struct [[nodiscard]] Result : Status {
  T value{};

  T &operator*() { return value; }
  const T &operator*() const { return value; }
  T *operator->() { return &value; }
  const T *operator->() const { return &value; }
};

// For this header only. It may change in any release.
namespace detail {

// Calls a function whose last parameter is its result.
template <class T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
  Result<T> result;
  result.code = function(arguments..., &result.value);
  return result;
}

// Calls a function whose last parameters are its result and that result's size.
template <class T, class Function, class... Arguments>
Result<T> get_sized(Function function, Arguments... arguments) {
  Result<T> result;
  result.code = function(arguments..., &result.value, sizeof(T));
  return result;
}

// A definition that starts with its defaults.
template <class T, jostle_status (*fill)(T *, uint32_t)>
struct Defaulted : T {
  Defaulted() { fill(this, sizeof(T)); }
  Defaulted(const T &other) : T(other) {}
};

}  // namespace detail

using WorldDef = detail::Defaulted<jostle_world_def, jostle_world_def_default>;
using MoverDef = detail::Defaulted<jostle_mover_def, jostle_mover_def_default>;
using Character = detail::Defaulted<jostle_character, jostle_character_default>;
using Settings = detail::Defaulted<jostle_settings, jostle_settings_default>;
using Filter = detail::Defaulted<jostle_filter, jostle_filter_default>;
using InstanceDef = detail::Defaulted<jostle_instance_def, jostle_instance_def_default>;
using PropDef = detail::Defaulted<jostle_prop_def, jostle_prop_def_default>;

struct Bounds {
  Vec3 min, max;
};

struct EventCount {
  uint32_t count, overflowed;
};

struct ModelCounts {
  uint32_t parts, bones;
};

// Text in a blob, with no NUL after it.
struct Name {
  const char *text;
  uint32_t length;
};

struct Triangle {
  Vec3 corners[3];
};

inline Result<Blob> load_level(const void *bytes, uint32_t length) {
  return detail::get<Blob>(jostle_load_level, bytes, length);
}
inline Result<Blob> load_trusted(const void *bytes, uint32_t length) {
  return detail::get<Blob>(jostle_load_trusted, bytes, length);
}
inline Result<uint32_t> build_level_size(const Mesh &mesh) {
  return detail::get<uint32_t>(jostle_build_level_size, &mesh);
}
inline Result<Blob> build_level(const Mesh &mesh, void *memory, uint32_t length) {
  return detail::get<Blob>(jostle_build_level, &mesh, memory, length);
}
inline Result<Bounds> level_bounds(const Blob &level) {
  Result<Bounds> result;
  result.code = jostle_level_bounds(&level, &result->min, &result->max);
  return result;
}
inline Result<uint32_t> world_size(const WorldDef &def = {}) {
  return detail::get<uint32_t>(jostle_world_size, &def);
}
inline uint32_t mover_bit(Handle mover) { return jostle_mover_bit(mover); }

inline Result<DecalDef> decal_def_default(const Hit &hit, Real width) {
  Result<DecalDef> result;
  result.code = jostle_decal_def_default(&*result, sizeof(DecalDef), &hit, width);
  return result;
}

// Models, and tests of them that need no world

inline Result<Blob> load_model(const void *bytes, uint32_t length) {
  return detail::get<Blob>(jostle_load_model, bytes, length);
}
inline Result<ModelCounts> model_counts(const Blob &model) {
  Result<ModelCounts> result;
  result.code = jostle_model_counts(&model, &result->parts, &result->bones);
  return result;
}
inline Result<Name> bone_name(const Blob &model, uint32_t bone) {
  Result<Name> result;
  result.code = jostle_bone_name(&model, bone, &result->text, &result->length);
  return result;
}
inline Result<uint32_t> model_contains(const Placed &model, const Vec3 &point) {
  return detail::get<uint32_t>(jostle_model_contains, &model, &point);
}
inline Result<uint32_t> models_overlap(const Placed &a, const Placed &b,
                                       uint32_t stages = JOSTLE_ALL_STAGES) {
  return detail::get<uint32_t>(jostle_models_overlap, &a, &b, stages);
}
inline Result<Gap> models_contact(const Placed &a, const Placed &b,
                                  uint32_t stages = JOSTLE_ALL_STAGES) {
  return detail::get_sized<Gap>(jostle_models_contact, &a, &b, stages);
}
inline Result<uint32_t> models_stage(const Placed &a, uint32_t a_part, const Placed &b,
                                     uint32_t b_part, uint32_t stage) {
  return detail::get<uint32_t>(jostle_models_stage, &a, a_part, &b, b_part, stage);
}

// Bodies, with no world

inline Result<Gap> bodies_gap(const InstanceDef &a, const Blob *a_model, const InstanceDef &b,
                              const Blob *b_model, Real reach) {
  return detail::get_sized<Gap>(jostle_bodies_gap, &a, a_model, &b, b_model, reach);
}
inline Result<Hit> body_ray(const InstanceDef &def, const Blob *model, const Ray &ray) {
  return detail::get_sized<Hit>(jostle_body_ray, &def, model, &ray);
}

// Points to a world in the game's memory, and is cheap to copy. One that was not made by `init`
// refuses every call.
class World {
 public:
  World() = default;
  explicit World(jostle_world *world) : world_(world) {}

  static Result<World> init(void *memory, uint32_t length, const WorldDef &def = {}) {
    Result<World> result;
    result.code = jostle_world_init(memory, length, &def, &result->world_);
    return result;
  }

  // For the functions of jostle.h.
  jostle_world *c() const { return world_; }

  // Levels

  Result<Handle> attach(const Blob &level, uint32_t user = 0) {
    return detail::get<Handle>(jostle_attach, world_, &level, user);
  }
  Status remove(Handle handle) { return {jostle_remove(world_, handle)}; }
  Status set_enabled(Handle handle, bool enabled) {
    return {jostle_set_enabled(world_, handle, enabled)};
  }
  Result<uint32_t> room(Handle level, const Vec3 &point) const {
    return detail::get<uint32_t>(jostle_room, world_, level, &point);
  }

  // Movers

  Result<Handle> add_mover(const MoverDef &def, const Settings &settings = {}) {
    return detail::get<Handle>(jostle_add_mover, world_, &def, &settings);
  }
  Result<uint32_t> list_movers(Handle *movers, uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_list_movers, world_, movers, capacity);
  }
  Result<MoverState> get_mover(Handle mover) const {
    return detail::get_sized<MoverState>(jostle_get_mover, world_, mover);
  }
  Status walk(Handle mover, Real x, Real z) { return {jostle_walk(world_, mover, x, z)}; }
  Status walk_along(Handle mover, const Vec3 &velocity) {
    return {jostle_walk_along(world_, mover, &velocity)};
  }
  Status set_velocity(Handle mover, const Vec3 &velocity) {
    return {jostle_set_velocity(world_, mover, &velocity)};
  }
  Status add_velocity(Handle mover, const Vec3 &change) {
    return {jostle_add_velocity(world_, mover, &change)};
  }
  Status set_carried_velocity(Handle mover, const Vec3 &velocity) {
    return {jostle_set_carried_velocity(world_, mover, &velocity)};
  }
  Status set_up(Handle mover, const Vec3 &up) { return {jostle_set_up(world_, mover, &up)}; }
  Status teleport(Handle mover, const Vec3 &position) {
    return {jostle_teleport(world_, mover, &position)};
  }
  Status resize(Handle mover, const Shape &shape) { return {jostle_resize(world_, mover, &shape)}; }
  Result<jostle_settings> get_settings(Handle mover) const {
    return detail::get_sized<jostle_settings>(jostle_get_settings, world_, mover);
  }
  Status set_settings(Handle mover, const Settings &settings) {
    return {jostle_set_settings(world_, mover, &settings)};
  }
  Result<Collision> get_contact(Handle mover, uint32_t kind) const {
    return detail::get_sized<Collision>(jostle_get_contact, world_, mover, kind);
  }
  Result<Tread> get_tread(Handle mover) const {
    return detail::get_sized<Tread>(jostle_get_tread, world_, mover);
  }

  // Characters, which the game keeps

  Result<MoverState> move(jostle_character &character, Real dt, const Settings &settings = {},
                          const Filter &filter = {}) const {
    return detail::get_sized<MoverState>(jostle_move, world_, &character, &settings, &filter, dt);
  }
  Result<jostle_character> get_character(Handle mover) const {
    return detail::get_sized<jostle_character>(jostle_get_character, world_, mover);
  }
  Status set_character(Handle mover, const jostle_character &character) {
    return {jostle_set_character(world_, mover, &character)};
  }
  Result<Collision> character_contact(const jostle_character &character, uint32_t kind,
                                      const Settings &settings = {}) const {
    return detail::get_sized<Collision>(jostle_character_contact, world_, &character, &settings,
                                        kind);
  }
  Result<Tread> character_tread(const jostle_character &character,
                                const Settings &settings = {}) const {
    return detail::get_sized<Tread>(jostle_character_tread, world_, &character, &settings);
  }

  // Instances, triggers, props and platforms

  Result<Handle> add_instance(const InstanceDef &def, const Blob *model = nullptr) {
    return detail::get<Handle>(jostle_add_instance, world_, &def, model);
  }
  Result<Handle> add_prop(const PropDef &def, const Blob *model = nullptr,
                          const Settings *settings = nullptr) {
    return detail::get<Handle>(jostle_add_prop, world_, &def, model, settings);
  }
  Result<Handle> add_platform(const PropDef &def, const Blob *model = nullptr,
                              const Settings *settings = nullptr) {
    return detail::get<Handle>(jostle_add_platform, world_, &def, model, settings);
  }
  Status move_platform(Handle platform, const Vec3 &position) {
    return {jostle_move_platform(world_, platform, &position)};
  }
  Status move_instance(Handle instance, const Vec3 &position, const Quat *rotation = nullptr) {
    return {jostle_move_instance(world_, instance, &position, rotation)};
  }
  Result<Vec3> get_position(Handle handle) const {
    return detail::get<Vec3>(jostle_get_position, world_, handle);
  }
  Status set_rotation(Handle mover, const Quat &rotation) {
    return {jostle_set_rotation(world_, mover, &rotation)};
  }
  Result<Quat> get_rotation(Handle handle) const {
    return detail::get<Quat>(jostle_get_rotation, world_, handle);
  }
  Status set_hit_model(Handle mover, const Blob *model, uint32_t form) {
    return {jostle_set_hit_model(world_, mover, model, form)};
  }
  Result<uint32_t> set_pose(Handle handle, const Bone *pose, uint32_t bones) {
    return detail::get<uint32_t>(jostle_set_pose, world_, handle, pose, bones);
  }
  Result<uint32_t> add_triggers(Handle level) {
    return detail::get<uint32_t>(jostle_add_triggers, world_, level);
  }
  Result<uint32_t> find_triggers(Handle level, uint32_t id, Handle *triggers,
                                 uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_find_triggers, world_, level, id, triggers, capacity);
  }
  Result<uint32_t> add_movables(Handle level) {
    return detail::get<uint32_t>(jostle_add_movables, world_, level);
  }
  Result<uint32_t> find_movables(Handle level, uint32_t id, Handle *movables,
                                 uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_find_movables, world_, level, id, movables, capacity);
  }
  Result<uint32_t> touching(Handle trigger, Handle *movers, uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_touching, world_, trigger, movers, capacity);
  }
  Status set_stages(uint32_t stages) { return {jostle_set_stages(world_, stages)}; }
  Result<Counters> get_counters() const {
    return detail::get_sized<Counters>(jostle_get_counters, world_);
  }

  // The step

  Status step(Real dt) { return {jostle_step(world_, dt)}; }
  // Calls `trace(Handle, const Vec3 &)`, which must not throw.
  template <class Trace>
  Status step_traced(Real dt, Trace trace) {
    auto tell = [](void *context, Handle mover, const Vec3 *position) noexcept {
      (*static_cast<Trace *>(context))(mover, *position);
    };
    return {jostle_step_traced(world_, dt, tell, &trace)};
  }
  Result<EventCount> event_count() const {
    Result<EventCount> result;
    result.code = jostle_event_count(world_, &result->count, &result->overflowed);
    return result;
  }
  Result<Event> get_event(uint32_t index) const {
    return detail::get_sized<Event>(jostle_get_event, world_, index);
  }
  Result<Collision> get_event_contact(uint32_t index) const {
    return detail::get_sized<Collision>(jostle_get_event_contact, world_, index);
  }

  // Queries. A miss is a call that was carried out, and a hit whose handle is zero.

  Result<Hit> cast_ray(const Ray &ray, const Filter &filter = {}) const {
    return detail::get_sized<Hit>(jostle_cast_ray, world_, &ray, &filter);
  }
  Result<uint32_t> cast_ray_any(const Ray &ray, const Filter &filter = {}) const {
    return detail::get<uint32_t>(jostle_cast_ray_any, world_, &ray, &filter);
  }
  Result<uint32_t> cast_ray_all(const Ray &ray, Hit *hits, uint32_t capacity,
                                const Filter &filter = {}) const {
    return detail::get<uint32_t>(jostle_cast_ray_all, world_, &ray, &filter, hits, capacity, stride);
  }
  Result<Hit> cast_sphere(const Ray &ray, Real radius, const Filter &filter = {}) const {
    return detail::get_sized<Hit>(jostle_cast_sphere, world_, &ray, radius, &filter);
  }
  Result<Hit> sweep(const Shape &shape, const Ray &ray, const Filter &filter = {}) const {
    return detail::get_sized<Hit>(jostle_sweep, world_, &shape, &ray, &filter);
  }
  Result<uint32_t> overlap(const Shape &shape, const Vec3 &position, Hit *hits, uint32_t capacity,
                           const Filter &filter = {}) const {
    return detail::get<uint32_t>(jostle_overlap, world_, &shape, &position, &filter, hits, capacity,
                                 stride);
  }
  Result<Hit> closest_point(const Vec3 &position, Real reach, const Filter &filter = {}) const {
    return detail::get_sized<Hit>(jostle_closest_point, world_, &position, reach, &filter);
  }
  Result<Triangle> hit_triangle(const Hit &hit) const {
    Result<Triangle> result;
    result.code = jostle_hit_triangle(world_, &hit, result->corners);
    return result;
  }

  // Drawing

  Result<uint32_t> decal(const DecalDef &def, DecalVertex *vertices, uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_decal, world_, &def, vertices, capacity,
                                 uint32_t{sizeof *vertices});
  }
  // Calls `line(uint32_t kind, const Vec3 &from, const Vec3 &to)`, which must not throw.
  template <class Line>
  Status draw(uint32_t kinds, const Vec3 &centre, Real reach, Line line) const {
    auto hand = [](void *context, uint32_t kind, const Vec3 *from, const Vec3 *to) noexcept {
      (*static_cast<Line *>(context))(kind, *from, *to);
    };
    return {jostle_draw(world_, kinds, &centre, reach, hand, &line)};
  }

  // Snapshots

  Result<uint32_t> hash() const { return detail::get<uint32_t>(jostle_hash, world_); }
  Result<uint32_t> snapshot_size() const {
    return detail::get<uint32_t>(jostle_snapshot_size, world_);
  }
  Result<uint32_t> save(void *buffer, uint32_t capacity) const {
    return detail::get<uint32_t>(jostle_save, world_, buffer, capacity);
  }
  Status restore(const void *snapshot, uint32_t length, const Blob *blobs = nullptr,
                 uint32_t count = 0) {
    return {jostle_restore(world_, snapshot, length, blobs, count)};
  }

 private:
  static constexpr uint32_t stride = sizeof(Hit);

  jostle_world *world_ = nullptr;
};

// Room for a world with the capacities of jostle_world_def. It is several KB, and over 100 with
// a desktop's cache, so make it a static. It can't be copied or moved, since a world points into itself.
template <uint32_t Events = JOSTLE_DEFAULT_EVENTS, uint32_t Instances = JOSTLE_DEFAULT_INSTANCES,
          uint32_t Scratch = JOSTLE_DEFAULT_SCRATCH, uint32_t Joints = 0,
          uint32_t Movers = JOSTLE_MAX_MOVERS, uint32_t Cache = JOSTLE_DEFAULT_CACHE>
class Memory {
 public:
  Memory() = default;
  Memory(const Memory &) = delete;
  Memory &operator=(const Memory &) = delete;

  // Makes an empty world in it, in place of any that was there.
  Result<World> init() {
    WorldDef def;
    def.events = Events;
    def.instances = Instances;
    def.scratch = Scratch;
    def.joints = Joints;
    def.movers = Movers;
    def.cache = Cache;
    return World::init(words_, sizeof words_, def);
  }

 private:
  JOSTLE_MEMORY(words_, JOSTLE_WORLD_SIZE_WITH(Events, Instances, Scratch, Joints, Movers, Cache));
};

}  // namespace jostle

#pragma pop_macro("Status")

#endif
