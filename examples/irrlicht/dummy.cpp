// The dummy's mesh, animation and skinning.
#include "dummy.hpp"

namespace {

// Where a bone takes a place of the rest pose.
Vec3 carry(const Pose &pose, int bone, Vec3 rest) {
  const auto part = [from_pivot = rest - JOINTS[bone].pivot](const float *row) {
    return dot({row[0], row[1], row[2]}, from_pivot) + row[3];
  };
  return {part(pose[bone].rows[0]), part(pose[bone].rows[1]), part(pose[bone].rows[2])};
}

Mesh build() {
  const std::vector<Ring> body = {
      {0, 0, 0},          {0, 0.45f, 0},       {0.12f, 0.4f, 0},     {0.16f, 0.09f, 0},
      {0.8f, 0.09f, 0},   {0.9f, 0.28f, 0.4f}, {1.1f, CHEST_RADIUS}, {1.7f, CHEST_RADIUS},
      {1.88f, 0.26f},     {1.94f, 0.1f},       {2.04f, 0.21f},       {2.18f, 0.25f},
      {2.32f, 0.2f},      {2.42f, 0}};
  const std::vector<Ring> arm = {{0, 0, 0},          {0, ARM_RADIUS, 0}, {0.2f, ARM_RADIUS},
                                 {0.75f, ARM_RADIUS}, {0.82f, 0.18f},     {0.98f, 0.18f},
                                 {1.08f, 0}};
  Mesh mesh = lathe({}, {0, 1, 0}, body, CHEST);
  for (Bone bone : {WEST_ARM, EAST_ARM}) {
    const Mesh limb = lathe(JOINTS[bone].pivot, unit(flat(JOINTS[bone].pivot)), arm, bone);
    mesh.insert(mesh.end(), limb.begin(), limb.end());
  }
  return mesh;
}

}  // namespace

const Mesh &dummy_mesh() {
  static const Mesh mesh = build();
  return mesh;
}

float joint_angle(int bone, float seconds) {
  return JOINTS[bone].swing * std::sin(2 * PI * seconds / WAVE_SECONDS);
}

Pose dummy_pose(float seconds) {
  Pose pose{};
  float angles[BONES] = {};
  for (int bone = 0; bone < BONES; bone++) {
    const Joint &joint = JOINTS[bone];
    angles[bone] = angles[joint.parent] + joint_angle(bone, seconds);
    const Vec3 at = bone == POST ? joint.pivot : carry(pose, joint.parent, joint.pivot);
    const float c = std::cos(angles[bone]), s = std::sin(angles[bone]);
    pose[bone] = {{{c, -s, 0, at.x}, {s, c, 0, at.y}, {0, 0, 1, at.z}}};
  }
  return pose;
}

Vec3 skin(const Corner &corner, const Pose &pose) {
  return carry(pose, corner.bone, corner.position) * corner.weight +
         carry(pose, JOINTS[corner.bone].parent, corner.position) * (1 - corner.weight);
}
