// Opens a window, and plays the game in it: from the keyboard and mouse, or from the script.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "controls.hpp"
#include "script.hpp"
#include "view.hpp"

using namespace irr;

namespace {

// Steps at a fixed rate, however fast frames are drawn.
void play(IrrlichtDevice &device, Controls &controls, Game &game, View &view) {
  constexpr float LONGEST_FRAME = 0.25f;
  device.getCursorControl()->setVisible(false);
  u32 then = device.getTimer()->getRealTime();
  float owed = 0;
  while (device.run() && !controls.quit) {
    const u32 now = device.getTimer()->getRealTime();
    owed += std::min(float(now - then) / 1000, LONGEST_FRAME);
    then = now;
    if (owed < DT) {
      device.sleep(1);
      continue;
    }
    controls.look(device);
    for (; owed >= DT; owed -= DT) game.update(controls.take());
    view.draw(controls.aim(), controls.lines);
  }
}

int run(video::E_DRIVER_TYPE driver, const char *pictures) {
  Controls controls;
  SIrrlichtCreationParameters parameters;
  parameters.DriverType = driver;
  parameters.WindowSize = {960, 540};
  parameters.Bits = 32;
  parameters.ZBufferBits = 24;
  parameters.EventReceiver = &controls;
  parameters.LoggingLevel = ELL_ERROR;
  const auto drop = [](IrrlichtDevice *device) { device->drop(); };
  const std::unique_ptr<IrrlichtDevice, decltype(drop)> device(createDeviceEx(parameters), drop);
  if (!device) throw std::runtime_error("can't open a window; without OpenGL, try --software");
  device->setWindowCaption(L"Jostle: WASD, Space, mouse, Tab for lines, Esc to quit");

  Game game;
  View view(*device->getVideoDriver(), game);
  if (!pictures) {
    play(*device, controls, game, view);
    return 0;
  }
  const int failures = play_script(game, [&](const std::string &name, Vec3 aim, bool lines) {
    device->run();
    view.draw(aim, lines);
    view.save(pictures + ("/" + name) + ".png");
  });
  std::printf("%d steps, %d failed checks\n", game.steps, failures);
  return failures != 0;
}

}  // namespace

int main(int count, char **arguments) try {
  const std::string flag = count > 1 ? arguments[1] : "";
  if (count == 1) return run(video::EDT_OPENGL, nullptr);
  if (count == 2 && flag == "--software") return run(video::EDT_BURNINGSVIDEO, nullptr);
  if (count == 3 && flag == "--script") return run(video::EDT_BURNINGSVIDEO, arguments[2]);
  std::fputs("usage: yard [--software | --script FOLDER_FOR_PICTURES]\n", stderr);
  return 2;
} catch (const std::exception &error) {
  std::fprintf(stderr, "yard: %s\n", error.what());
  return 1;
}
