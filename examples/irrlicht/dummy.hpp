// The target: a skinned dummy that sways and waves. Every joint turns about Z.
#pragma once

#include <array>

#include "mesh.hpp"

enum Bone { POST, CHEST, WEST_ARM, EAST_ARM, BONES };

struct Joint {
  const char *name;
  Bone parent;
  Vec3 pivot;   // at rest, in the model's space
  float swing;  // in radians, each way
};

constexpr Joint JOINTS[BONES] = {{"post", POST, {0, 0, 0}, 0},
                                 {"chest", POST, {0, 1, 0}, 0.2f},
                                 {"west_arm", CHEST, {-0.3f, 1.7f, 0}, 0.7f},
                                 {"east_arm", CHEST, {0.3f, 1.7f, 0}, 0.7f}};
constexpr float WAVE_SECONDS = 3, ARM_RADIUS = 0.11f, CHEST_RADIUS = 0.38f;

// Each joint's transform into the model's space, which is what jostle_set_pose takes.
using Pose = std::array<jostle_bone, BONES>;

const Mesh &dummy_mesh();
float joint_angle(int bone, float seconds);
Pose dummy_pose(float seconds);

// Where a corner of the mesh is in a pose.
Vec3 skin(const Corner &corner, const Pose &pose);
