// Draws the game with Irrlicht.
#pragma once

#include <string>

#include "game.hpp"
#include "paint.hpp"

class View {
 public:
  View(irr::video::IVideoDriver &driver, const Game &game);

  // Shows a frame from behind the player. `lines` adds Jostle's debug lines.
  void draw(Vec3 aim, bool lines);
  // Saves the last frame.
  void save(const std::string &path);

 private:
  using Vertices = std::vector<irr::video::S3DVertex>;

  void set_camera(Vec3 aim);
  void draw_people(Vec3 aim);
  void draw_dummy();
  void draw_marks();
  void draw_decal(const Decal &decal, irr::video::ITexture *texture);
  void draw_lines();
  void draw_sight();
  void submit(const Vertices &vertices, irr::video::ITexture *texture);
  float sunshine(Vec3 place, Vec3 normal) const;
  Vertices light(const Mesh &mesh, Vec3 offset, Vec3 colour, bool shadows = false) const;

  irr::video::IVideoDriver &driver_;
  const Game &game_;
  Textures textures_;
  std::vector<Vertices> blocks_;
};
