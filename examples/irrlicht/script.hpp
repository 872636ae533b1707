// Plays the game by itself, and checks what happens against the plan of the yard.
#pragma once

#include <functional>
#include <string>

#include "game.hpp"

// Asked for a picture of the game as it is: its name, the player's aim, and whether it has lines.
using Photographer = std::function<void(const std::string &name, Vec3 aim, bool lines)>;

// Prints each check, and gives how many failed.
int play_script(Game &game, const Photographer &photograph);
