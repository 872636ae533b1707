// Turns Irrlicht's keyboard and mouse events into the game's input.
#pragma once

#include <irrlicht.h>

#include "game.hpp"

class Controls : public irr::IEventReceiver {
 public:
  bool OnEvent(const irr::SEvent &event) override;

  // Turns by how far the pointer is from the middle of the window, and puts it back there.
  void look(irr::IrrlichtDevice &device);
  Vec3 aim() const;
  // The input for one step. A press counts once, however short it was.
  Input take();

  bool quit = false, lines = false;

 private:
  bool held_[irr::KEY_KEY_CODES_COUNT] = {};
  bool jump_ = false, shoot_ = false, centred_ = false;
  float yaw_ = 0, pitch_ = -0.15f;
};
