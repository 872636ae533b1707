// Meshes made by code, which are both baked and drawn.
#pragma once

#include <vector>

#include "vec.hpp"

struct Corner {
  Vec3 position;
  float u = 0, v = 0;
  // In a skin, `bone` has this share of the corner, and that bone's parent has the rest.
  int bone = 0;
  float weight = 1;
};

// Three corners to a triangle, anticlockwise from outside.
using Mesh = std::vector<Corner>;

// A box whose faces are cut into tiles of at most `tile` across. Its texture repeats every 2 m.
Mesh box(Vec3 min, Vec3 max, float tile = INFINITY);

// A circle of a round body: how far along the axis it is, its radius, and its bone's share.
struct Ring {
  float along, radius, weight = 1;
};

// A round body of 16 sides through the rings. `axis` has length one, and is square to Z.
Mesh lathe(Vec3 origin, Vec3 axis, const std::vector<Ring> &rings, int bone = 0);
