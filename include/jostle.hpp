// Jostle for C++17: a thin wrapper of jostle.h, with no heap, exceptions or RTTI. MIT OR Apache-2.0.
//
// Each function here is the C function of the same name, and jostle.h says what it does. Define
// JOSTLE_FIXED to use the Q16.16 library.

#ifndef JOSTLE_HPP
#define JOSTLE_HPP

#include "jostle.h"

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
using Settings = detail::Defaulted<jostle_settings, jostle_settings_default>;
using Filter = detail::Defaulted<jostle_filter, jostle_filter_default>;

struct Bounds {
  Vec3 min, max;
};

struct EventCount {
  uint32_t count, overflowed;
};

inline Result<Blob> load_level(const void *bytes, uint32_t length) {
  return detail::get<Blob>(jostle_load_level, bytes, length);
}
inline Result<Blob> load_trusted(const void *bytes, uint32_t length) {
  return detail::get<Blob>(jostle_load_trusted, bytes, length);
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
  Status set_velocity(Handle mover, const Vec3 &velocity) {
    return {jostle_set_velocity(world_, mover, &velocity)};
  }
  Status add_velocity(Handle mover, const Vec3 &change) {
    return {jostle_add_velocity(world_, mover, &change)};
  }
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

// Room for a world with the capacities of jostle_world_def. It is several KB, so on a board make it
// a static. It can't be copied or moved, since a world points into itself.
template <uint32_t Events = JOSTLE_DEFAULT_EVENTS, uint32_t Instances = JOSTLE_DEFAULT_INSTANCES,
          uint32_t Scratch = JOSTLE_DEFAULT_SCRATCH, uint32_t Joints = 0>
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
    return World::init(words_, sizeof words_, def);
  }

 private:
  JOSTLE_MEMORY(words_, JOSTLE_WORLD_SIZE(Events, Instances, Scratch, Joints));
};

}  // namespace jostle

#endif
