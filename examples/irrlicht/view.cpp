// Lights the game's meshes, and hands their triangles to Irrlicht's driver.
#include "view.hpp"

#include <numeric>

using namespace irr;

namespace {

constexpr Vec3 UP = {0, 1, 0}, WHITE = {255, 255, 255}, SUN = {0.45f, 0.74f, 0.5f};

// Irrlicht's axes are left-handed.
core::vector3df mirror(Vec3 place) { return {place.x, place.y, -place.z}; }

Vec3 normal_of(Vec3 a, Vec3 b, Vec3 c) { return unit(cross(b - a, c - a)); }

video::SMaterial unlit() {
  video::SMaterial material;
  material.Lighting = false;
  return material;
}

// The default mover's shape.
Mesh capsule() {
  std::vector<Ring> rings;
  for (int i = 0; i <= 9; i++) {
    const float angle = PI / 8 * float(i < 5 ? i : i - 1);
    rings.push_back({(i < 5 ? 0.4f : 1.4f) - 0.4f * std::cos(angle), 0.4f * std::sin(angle)});
  }
  return lathe({}, UP, rings);
}

}  // namespace

void View::draw(Vec3 aim, bool lines) {
  driver_.beginScene(true, true, video::SColor(255, 158, 200, 236));
  set_camera(aim);
  for (size_t i = 0; i < blocks_.size(); i++)
    submit(blocks_[i], textures_.level[BLOCKS[i].material]);
  for (auto [platform, half] : {std::pair{game_.lift, LIFT_HALF}, {game_.door, DOOR_HALF}})
    submit(light(box(half * -1, half, 1), game_.state(platform).position, WHITE), textures_.metal);
  draw_people(aim);
  draw_dummy();
  draw_marks();
  if (lines) draw_lines();
  draw_sight();
  driver_.endScene();
}

View::View(video::IVideoDriver &driver, const Game &game)
    : driver_(driver), game_(game), textures_(driver) {
  for (const Block &block : BLOCKS)
    blocks_.push_back(light(box(block.min, block.max, 0.5f), {}, WHITE, true));
}

void View::save(const std::string &path) {
  video::IImage *image = driver_.createScreenShot();
  const bool saved = image && driver_.writeImageToFile(image, path.c_str());
  if (image) image->drop();
  if (!saved) throw std::runtime_error("can't write " + path);
}

void View::set_camera(Vec3 aim) {
  const core::dimension2du size = driver_.getScreenSize();
  const Vec3 eye = game_.camera(aim);
  core::matrix4 projection, view;
  projection.buildProjectionMatrixPerspectiveFovLH(0.95f, float(size.Width) / float(size.Height),
                                                   0.1f, 100);
  view.buildCameraLookAtMatrixLH(mirror(eye), mirror(eye + aim), mirror(UP));
  driver_.setTransform(video::ETS_PROJECTION, projection);
  driver_.setTransform(video::ETS_VIEW, view);
  driver_.setTransform(video::ETS_WORLD, core::matrix4());
}

void View::draw_people(Vec3 aim) {
  static const Mesh body = capsule();
  static const Mesh eye = lathe({}, UP, {{-0.08f, 0}, {-0.04f, 0.06f}, {0.04f, 0.06f}, {0.08f, 0}});
  const auto person = [&](Vec3 feet, Vec3 facing, Vec3 colour) {
    submit(light(body, feet, colour), textures_.plain);
    const Vec3 ahead = unit(flat(facing)), face = feet + UP * 1.45f + ahead * 0.36f;
    for (float side : {-0.13f, 0.13f})
      submit(light(eye, face + cross(ahead, UP) * side, {30, 30, 40}), textures_.plain);
  };
  constexpr Vec3 COATS[] = {{90, 190, 150}, {250, 200, 90}, {170, 140, 220}};
  for (int i = 0; i < CROWD; i++) {
    const jostle::MoverState walker = game_.state(game_.crowd[i]);
    person(walker.position, walker.velocity, COATS[i % 3]);
  }
  person(game_.state(game_.player).position, aim, {60, 130, 240});
}

void View::draw_dummy() {
  Mesh posed = dummy_mesh();
  for (Corner &corner : posed) corner.position = skin(corner, game_.pose);
  submit(light(posed, game_.state(game_.dummy).position, {255, 246, 226}), textures_.plain);
}

void View::draw_marks() {
  for (jostle::Handle walker : game_.crowd) draw_decal(game_.shadow(walker), textures_.shadow);
  draw_decal(game_.shadow(game_.player), textures_.shadow);
  draw_decal(game_.shadow(game_.dummy), textures_.shadow);
  for (const Decal &decal : game_.decals) draw_decal(decal, textures_.splash);
}

void View::draw_decal(const Decal &decal, video::ITexture *texture) {
  // A decal lies on its surface, so it is lifted to win the depth test.
  const float lift = texture == textures_.shadow ? 0.004f : 0.008f;
  Mesh mesh;
  for (const jostle_decal_vertex &vertex : decal.vertices)
    mesh.push_back({game_.place(decal, vertex), vertex.uv[0], 1 - vertex.uv[1]});
  submit(light(mesh, decal.hit.normal * lift, WHITE), texture);
}

void View::draw_lines() {
  const auto line = [](void *driver, uint32_t kind, const Vec3 *from, const Vec3 *to) {
    const video::SColor colour = kind == JOSTLE_DRAW_SHAPES ? 0xff103020 : 0xffff2020;
    static_cast<video::IVideoDriver *>(driver)->draw3DLine(mirror(*from), mirror(*to), colour);
  };
  driver_.setMaterial(unlit());
  const Vec3 centre = game_.state(game_.player).position;
  must(jostle_draw(game_.world.c(), JOSTLE_DRAW_SHAPES | JOSTLE_DRAW_CONTACTS | JOSTLE_DRAW_NORMALS,
                   &centre, 20, line, &driver_));
}

void View::draw_sight() {
  const s32 x = s32(driver_.getScreenSize().Width / 2), y = s32(driver_.getScreenSize().Height / 2);
  driver_.draw2DRectangle(video::SColor(0xffffffff), {x - 7, y - 1, x + 7, y + 1});
  driver_.draw2DRectangle(video::SColor(0xffffffff), {x - 1, y - 7, x + 1, y + 7});
}

void View::submit(const Vertices &vertices, video::ITexture *texture) {
  if (vertices.empty()) return;
  video::SMaterial material = unlit();
  material.setTexture(0, texture);
  if (texture == textures_.splash || texture == textures_.shadow)
    material.MaterialType = video::EMT_TRANSPARENT_ALPHA_CHANNEL_REF;
  material.MaterialTypeParam = 0.5f;  // the least alpha that a cut-out draws
  std::vector<u16> indices(vertices.size());
  std::iota(indices.begin(), indices.end(), u16(0));
  driver_.setMaterial(material);
  driver_.drawIndexedTriangleList(vertices.data(), u32(vertices.size()), indices.data(),
                                  u32(indices.size() / 3));
}

// The share of four rays toward the sun that the level lets through.
float View::sunshine(Vec3 place, Vec3 normal) const {
  jostle::Filter filter;
  filter.targets = JOSTLE_LEVELS;
  float share = 0;
  for (float x : {-0.06f, 0.06f})
    for (float z : {-0.06f, 0.06f}) {
      const jostle::Ray ray = {place + normal * 0.02f + SUN * 0.02f, SUN + Vec3{x, 0, z}, 10};
      if (!must(game_.world.cast_ray_any(ray, filter))) share += 0.25f;
    }
  return share;
}

View::Vertices View::light(const Mesh &mesh, Vec3 offset, Vec3 colour, bool shadows) const {
  Vertices vertices;
  for (size_t i = 0; i < mesh.size(); i += 3) {
    const Vec3 normal = normal_of(mesh[i].position, mesh[i + 1].position, mesh[i + 2].position);
    // Irrlicht's triangles run clockwise.
    for (const Corner &corner : {mesh[i], mesh[i + 2], mesh[i + 1]}) {
      const Vec3 place = corner.position + offset;
      float sun = std::fmax(0, dot(normal, SUN));
      if (shadows && sun > 0) sun *= sunshine(place, normal);
      const Vec3 lit = colour * std::fmin(1, 0.6f + 0.08f * normal.y + 0.45f * sun);
      vertices.emplace_back(mirror(place), mirror(normal),
                            video::SColor(255, u32(lit.x), u32(lit.y), u32(lit.z)),
                            core::vector2df(corner.u, corner.v));
    }
  }
  return vertices;
}
