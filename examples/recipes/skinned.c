/* A skinned character from glTF: it is posed, shot limb by limb, and marked on its skin.
 *
 * jostle bake dummy.gltf --model --emit c -o dummy.c */
#include <string.h>

#include "recipe.h"

extern const unsigned char dummy_blob[];
extern const uint32_t dummy_blob_size;

/* The skeleton as the game's renderer has it from the same file, with parents first. */
enum { HIPS, HEAD, ARM, JOINT_COUNT };
static const struct {
  const char *name;
  int parent;
  vec3 offset; /* from its parent */
  int damage;
} joints[JOINT_COUNT] = {
    {"hips", -1, {0, 0.9f, 0}, 20},
    {"head", HIPS, {0, 0.6f, 0}, 100},
    {"arm", HIPS, {0.4f, 0.5f, 0}, 5},
};

static jostle_world *world;
static jostle_handle dummy;
static int joint_of_bone[JOINT_COUNT];

/* The blob has its bones in the order of the file's skin. A renderer may not, so they are matched by name. */
static void match_bones(const jostle_blob *model) {
  uint32_t parts, bones, name_length;
  const char *name;
  MUST(jostle_model_counts(model, &parts, &bones));
  EXPECT(bones == JOINT_COUNT);
  for (uint32_t bone = 0; bone < bones; bone++) {
    MUST(jostle_bone_name(model, bone, &name, &name_length));
    for (int i = 0; i < JOINT_COUNT; i++) {
      const char *own = joints[i].name;
      if (strlen(own) == name_length && memcmp(own, name, name_length) == 0) joint_of_bone[bone] = i;
    }
  }
}

/* A bone is its joint's transform in the model's space, without the inverse bind matrix. Here only the arm turns. */
static void raise_arm(float angle) {
  jostle_bone pose[JOINT_COUNT];
  uint32_t whole;
  for (int bone = 0; bone < JOINT_COUNT; bone++) {
    const int joint = joint_of_bone[bone], parent = joints[joint].parent;
    const vec3 at = parent < 0 ? joints[joint].offset : plus(joints[parent].offset, joints[joint].offset);
    const float c = joint == ARM ? cosf(angle) : 1, s = joint == ARM ? sinf(angle) : 0;
    pose[bone] = (jostle_bone){{{c, -s, 0, at.x}, {s, c, 0, at.y}, {0, 0, 1, at.z}}};
  }
  MUST(jostle_set_pose(world, dummy, pose, JOINT_COUNT, &whole));
}

/* Shoots at it from the front, and gives the damage. */
static int shoot(float x, float y, jostle_hit *hit) {
  MUST(jostle_cast_ray(world, &(jostle_ray){{x, y, 5}, {0, 0, -1}, 10}, NULL, hit, sizeof *hit));
  return hit->handle == dummy ? joints[joint_of_bone[hit->bone]].damage : 0;
}

int main(void) {
  jostle_blob model;
  jostle_hit hit;
  world = make_world();
  MUST(jostle_load_model(dummy_blob, dummy_blob_size, &model));
  match_bones(&model);
  /* It walks as a capsule, and is shot as its spheres. */
  dummy = add_mover(world, (jostle_shape){JOSTLE_CAPSULE, 0.4f, 1.8f}, (vec3){0, 0, 0}, NULL);
  MUST(jostle_set_hit_model(world, dummy, &model, JOSTLE_SPHERES));

  raise_arm(0);
  EXPECT(shoot(0, 1.7f, &hit) == 100 && shoot(0, 0.7f, &hit) == 20 && shoot(0.9f, 1.4f, &hit) == 0);
  raise_arm(1.5707964f);
  EXPECT(shoot(0.9f, 1.4f, &hit) == 5);

  /* The hit is on a sphere, and the mark goes on the front of the arm beneath that. */
  jostle_decal_def def;
  jostle_decal_vertex mark[96];
  uint32_t count;
  MUST(jostle_decal_def_default(&def, sizeof def, &hit, 0.05f));
  MUST(jostle_decal(world, &def, mark, 96, sizeof *mark, &count));
  EXPECT(count >= 3 && count <= 96 && hit.point.z > 0.061f);
  for (uint32_t i = 0; i < count; i++) {
    EXPECT(length(minus(mark[i].position, (vec3){0.9f, 1.4f, 0.06f})) < 0.04f);
    /* The renderer keeps it there by summing the posed corners of this triangle, one of the arm's, by these. */
    EXPECT(mark[i].triangle / 12 == ARM);
    EXPECT(fabsf(mark[i].weights[0] + mark[i].weights[1] + mark[i].weights[2] - 1) < 0.001f);
  }
  printf("a mark of %u triangles lies on the arm\n", (unsigned)count / 3);
}
