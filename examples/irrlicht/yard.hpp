// The plan of the level, in metres. The door is to the north, which is -Z.
#pragma once

#include "vec.hpp"

enum Material { PAVING, BRICK, WOOD };
constexpr const char *MATERIAL_NAMES[] = {"paving", "brick", "wood"};

struct Block {
  const char *name;
  Material material;
  Vec3 min, max;
};

constexpr Block BLOCKS[] = {
    {"floor", PAVING, {-10.5f, -0.5f, -14.5f}, {10.5f, 0, 10.5f}},
    {"west", BRICK, {-10.5f, 0, -15}, {-10, 5, 10.5f}},
    {"east", BRICK, {10, 0, -15}, {10.5f, 5, 10.5f}},
    {"south", BRICK, {-10, 0, 10}, {10, 5, 10.5f}},
    {"north", BRICK, {-10, 0, -15}, {10, 5, -14}},
    {"left_of_door", BRICK, {-10, 0, -8.5f}, {-1.5f, 5, -8}},
    {"right_of_door", BRICK, {1.5f, 0, -8.5f}, {10, 5, -8}},
    {"lintel", BRICK, {-1.5f, 3.5f, -8.5f}, {1.5f, 5, -8}},
    {"balcony", PAVING, {-10, 0, -8}, {-6, 3, -3}},
    {"crate", WOOD, {5, 0, 5}, {7, 1, 7}},
    {"far_crate", WOOD, {-2, 0, -13.5f}, {-0.5f, 1.5f, -12}},
    {"corner_crate", WOOD, {8, 0, -7.5f}, {9.5f, 1.5f, -6}},
};

// The baker takes it for a trigger by its name.
constexpr Block PORCH = {"porch-trigger", PAVING, {-2, 0, -10.5f}, {2, 3, -6}};

// The door slides east, into the wall.
constexpr Vec3 DOOR_HALF = {1.5f, 1.75f, 0.1f}, DOOR_SHUT = {0, 1.75f, -8.25f};
constexpr float DOOR_TRAVEL = 2.9f, DOOR_SPEED = 4;

// The lift is a pillar that rises out of the floor, so nobody can get under it.
constexpr Vec3 LIFT_HALF = {1, 1.5f, 1}, LIFT_DOWN = {-5, -1.4f, -6};
constexpr float LIFT_TRAVEL = 2.9f, LIFT_SPEED = 1.5f;

constexpr Vec3 PLAYER_START = {1, 0.01f, 6}, DUMMY_PLACE = {4, 0.01f, -4};

// The crowd walks round a ring.
constexpr Vec3 RING_CENTRE = {-4, 0.01f, 0};
constexpr float RING_RADIUS = 2.2f;
constexpr int CROWD = 9;
