// The game's textures, painted by code.
#pragma once

#include <irrlicht.h>

struct Textures {
  explicit Textures(irr::video::IVideoDriver &driver);

  irr::video::ITexture *level[3];  // one for each Material
  irr::video::ITexture *plain, *metal, *splash, *shadow;
};
