// The keys and the mouse.
#include "controls.hpp"

#include <algorithm>
#include <utility>

using namespace irr;

bool Controls::OnEvent(const SEvent &event) {
  if (event.EventType == EET_MOUSE_INPUT_EVENT)
    shoot_ |= event.MouseInput.Event == EMIE_LMOUSE_PRESSED_DOWN;
  if (event.EventType == EET_KEY_INPUT_EVENT && event.KeyInput.Key < KEY_KEY_CODES_COUNT) {
    const EKEY_CODE key = event.KeyInput.Key;
    const bool pressed = event.KeyInput.PressedDown && !held_[key];
    held_[key] = event.KeyInput.PressedDown;
    jump_ |= pressed && key == KEY_SPACE;
    lines ^= pressed && key == KEY_TAB;
    quit |= pressed && key == KEY_ESCAPE;
  }
  return false;
}

void Controls::look(IrrlichtDevice &device) {
  constexpr float RADIANS_PER_PIXEL = 0.003f, STEEPEST = 1.3f;
  if (!device.isWindowActive()) {
    centred_ = false;
    return;
  }
  const core::dimension2du size = device.getVideoDriver()->getScreenSize();
  const core::position2di middle(s32(size.Width / 2), s32(size.Height / 2));
  const core::position2di moved = device.getCursorControl()->getPosition() - middle;
  device.getCursorControl()->setPosition(middle);
  if (!std::exchange(centred_, true)) return;
  yaw_ += float(moved.X) * RADIANS_PER_PIXEL;
  pitch_ = std::clamp(pitch_ - float(moved.Y) * RADIANS_PER_PIXEL, -STEEPEST, STEEPEST);
}

Vec3 Controls::aim() const {
  return {std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_), -std::cos(yaw_) * std::cos(pitch_)};
}

Input Controls::take() {
  const Vec3 ahead = unit(flat(aim())), right = cross(ahead, {0, 1, 0});
  const Vec3 walk = ahead * float(held_[KEY_KEY_W] - held_[KEY_KEY_S]) +
                    right * float(held_[KEY_KEY_D] - held_[KEY_KEY_A]);
  return {unit(walk), aim(), std::exchange(jump_, false), std::exchange(shoot_, false)};
}
