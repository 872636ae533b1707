// Makes boxes and round bodies.
#include "mesh.hpp"

namespace {

int tiles(Vec3 edge, float tile) { return int(std::fmax(1, std::ceil(length(edge) / tile))); }

void add_face(Mesh &mesh, Vec3 origin, Vec3 right, Vec3 up, float tile) {
  const int columns = tiles(right, tile), rows = tiles(up, tile);
  const auto corner = [&](int column, int row) {
    const Vec3 place = origin + right * (float(column) / columns) + up * (float(row) / rows);
    return Corner{place, dot(place, unit(right)) / 2 + 8, dot(place, unit(up)) / 2 + 8};
  };
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++)
      mesh.insert(mesh.end(), {corner(i, j), corner(i + 1, j), corner(i + 1, j + 1),  //
                               corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
}

}  // namespace

Mesh box(Vec3 min, Vec3 max, float tile) {
  const Vec3 x = {max.x - min.x, 0, 0}, y = {0, max.y - min.y, 0}, z = {0, 0, max.z - min.z};
  Mesh mesh;
  add_face(mesh, min + z, x, y, tile);
  add_face(mesh, min + x, x * -1, y, tile);
  add_face(mesh, min, z, y, tile);
  add_face(mesh, min + x + z, z * -1, y, tile);
  add_face(mesh, min + y, z, x, tile);
  add_face(mesh, min, x, z, tile);
  return mesh;
}

Mesh lathe(Vec3 origin, Vec3 axis, const std::vector<Ring> &rings, int bone) {
  constexpr int SIDES = 16;
  const Vec3 front = {0, 0, 1}, right = cross(axis, front);
  const auto corner = [&](const Ring &ring, int side) {
    const float angle = 2 * PI * float(side % SIDES) / SIDES;
    const Vec3 out = front * std::cos(angle) + right * std::sin(angle);
    return Corner{origin + axis * ring.along + out * ring.radius, 0, 0, bone, ring.weight};
  };
  Mesh mesh;
  for (size_t i = 0; i + 1 < rings.size(); i++) {
    const Ring &low = rings[i], &high = rings[i + 1];
    for (int j = 0; j < SIDES; j++) {
      if (low.radius > 0)
        mesh.insert(mesh.end(), {corner(low, j), corner(low, j + 1), corner(high, j + 1)});
      if (high.radius > 0)
        mesh.insert(mesh.end(), {corner(low, j), corner(high, j + 1), corner(high, j)});
    }
  }
  return mesh;
}
