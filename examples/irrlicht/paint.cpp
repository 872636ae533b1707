// Each texture is a function of a place in the unit square.
#include "paint.hpp"

#include <cmath>

using namespace irr;
using video::SColor;

namespace {

float fraction(float x) { return x - std::floor(x); }

// From 0 to 1, and the same all over each unit square.
float noise(float x, float y) {
  return fraction(std::sin(std::floor(x) * 12.7f + std::floor(y) * 31.3f + 1) * 437.5f);
}

SColor shade(float red, float green, float blue, float k) {
  return {255, u32(red * k), u32(green * k), u32(blue * k)};
}

SColor paving(float u, float v) {
  const bool joint = fraction(u * 2) < 0.03f || fraction(v * 2) < 0.03f;
  return shade(226, 218, 200, joint ? 0.8f : 0.92f + 0.08f * noise(u * 2, v * 2));
}

SColor brick(float u, float v) {
  const float y = v * 4, x = fraction(u + std::floor(y) / 4) * 2;
  if (fraction(x) < 0.03f || fraction(y) < 0.06f) return shade(228, 204, 176, 0.9f);
  return shade(226, 160, 118, 0.86f + 0.14f * noise(x, y));
}

SColor wood(float, float v) {
  return shade(200, 150, 84, fraction(v * 8) < 0.1f ? 0.65f : 0.85f + 0.15f * noise(0, v * 8));
}

SColor metal(float u, float v) {
  const bool stripe = fraction(v) > 0.55f && fraction(v) < 0.75f;
  if (stripe) return fraction((u + v) * 4) < 0.5f ? shade(250, 204, 50, 1) : shade(50, 54, 62, 1);
  return shade(110, 140, 165, fraction(u * 4) < 0.06f ? 0.75f : 1);
}

SColor splash(float u, float v) {
  const float angle = std::atan2(v - 0.5f, u - 0.5f), radius = std::hypot(u - 0.5f, v - 0.5f);
  const float edge = 0.34f + 0.07f * std::sin(7 * angle) + 0.04f * std::sin(4 * angle + 1);
  return {radius < edge ? 255u : 0u, 214, 24, 96};
}

SColor shadow(float u, float v) {
  return {std::hypot(u - 0.5f, v - 0.5f) < 0.48f ? 255u : 0u, 158, 150, 138};
}

video::ITexture *paint(video::IVideoDriver &driver, const char *name, SColor colour(float, float)) {
  constexpr u32 SIZE = 128;
  video::IImage *image = driver.createImage(video::ECF_A8R8G8B8, {SIZE, SIZE});
  for (u32 y = 0; y < SIZE; y++)
    for (u32 x = 0; x < SIZE; x++)
      image->setPixel(x, y, colour((float(x) + 0.5f) / SIZE, (float(y) + 0.5f) / SIZE));
  // The software driver blends partial alpha to white, so cut-outs have hard edges and no mipmaps.
  driver.setTextureCreationFlag(video::ETCF_CREATE_MIP_MAPS, colour(0, 0).getAlpha() == 255);
  video::ITexture *texture = driver.addTexture(name, image);
  image->drop();
  return texture;
}

}  // namespace

Textures::Textures(video::IVideoDriver &driver)
    : level{paint(driver, "paving", paving), paint(driver, "brick", brick),
            paint(driver, "wood", wood)},
      plain(paint(driver, "plain", [](float, float) { return SColor(0xffffffff); })),
      metal(paint(driver, "metal", ::metal)),
      splash(paint(driver, "splash", ::splash)),
      shadow(paint(driver, "shadow", ::shadow)) {}
