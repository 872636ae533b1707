// Arithmetic on Jostle's vectors. The game uses the f32 library, and right-handed axes with Y up.
#pragma once

#include <cmath>

#include "jostle.hpp"

using jostle::Vec3;

constexpr float PI = 3.14159265f;

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 flat(Vec3 a) { return {a.x, 0, a.z}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

// The same way with length one, or zero if it has no way.
inline Vec3 unit(Vec3 a) { return length(a) > 1e-9f ? a * (1 / length(a)) : Vec3{}; }
