/* Models, and tests of them that need no world. */
#include "check.h"

static void a_model_tells_its_parts_and_bones(void) {
  jostle_blob bench = MODEL(bench), arm = MODEL(arm), blob;
  uint32_t parts, bones, length;
  const char *name;
  OK(jostle_model_counts, &bench, &parts, &bones);
  CHECK(parts == 2 && bones == 0);
  OK(jostle_bone_name, &arm, 1, &name, &length);
  CHECK(length == 5 && name[0] == 'l' && name[4] == 'r');

  REFUSED(NULL_POINTER, jostle_load_model, NULL, arm_blob_size, &blob);
  REFUSED(NULL_POINTER, jostle_load_model, arm_blob, arm_blob_size, NULL);
  REFUSED(CUT_OFF, jostle_load_model, arm_blob, arm_blob_size - 4, &blob);
  REFUSED(WRONG_KIND, jostle_load_model, room_blob, room_blob_size, &blob);
  REFUSED(WRONG_KIND, jostle_model_counts, &room, &parts, &bones);
  REFUSED(NULL_POINTER, jostle_model_counts, NULL, &parts, &bones);
  REFUSED(NULL_POINTER, jostle_model_counts, &arm, NULL, &bones);
  REFUSED(NULL_POINTER, jostle_model_counts, &arm, &parts, NULL);
  REFUSED(OUT_OF_RANGE, jostle_bone_name, &arm, 2, &name, &length);
  REFUSED(NULL_POINTER, jostle_bone_name, NULL, 0, &name, &length);
  REFUSED(NULL_POINTER, jostle_bone_name, &arm, 0, NULL, &length);
  REFUSED(NULL_POINTER, jostle_bone_name, &arm, 0, &name, NULL);
}

static void two_crates_overlap_by_what_their_places_say(void) {
  const jostle_blob crate = MODEL(crate);
  const jostle_placed a = {&crate, NULL, 0, JOSTLE_HULLS, {0, 0, 0}, UNTURNED};
  /* Turned by 45 degrees, its edge reaches 0.7071 m toward the first. */
  jostle_placed b = {&crate, NULL, 0, JOSTLE_HULLS, {R(1.1), 0, 0}, {0, R(0.382683), 0, R(0.92388)}};
  jostle_gap contact;
  uint32_t answer;
  OK(jostle_models_overlap, &a, &b, JOSTLE_ALL_STAGES, &answer);
  CHECK(answer == 1);
  OK(jostle_models_contact, &a, &b, JOSTLE_ALL_STAGES, &contact, sizeof contact);
  CLOSE(contact.distance, 1.1 - 0.5 - 0.7071);
  CLOSE_TO(contact.normal, -1, 0, 0);

  b.position.x = R(9);
  OK(jostle_models_overlap, &a, &b, 0, &answer);
  CHECK(answer == 0);
  OK(jostle_models_contact, &a, &b, JOSTLE_ALL_STAGES, &contact, sizeof contact);
  CHECK(contact.distance == 0);
  CLOSE_TO(contact.normal, 0, 0, 0);
  OK(jostle_models_stage, &a, 0, &b, 0, JOSTLE_STAGE_ELLIPSOIDS, &answer);
  CHECK(answer == JOSTLE_NOT);
  b.position.x = R(0.1);
  OK(jostle_models_stage, &a, 0, &b, 0, JOSTLE_STAGE_ELLIPSOIDS, &answer);
  CHECK(answer == JOSTLE_CERTAINLY);
  REFUSED(OUT_OF_RANGE, jostle_models_stage, &a, 1, &b, 0, JOSTLE_STAGE_LAYERS, &answer);
  REFUSED(OUT_OF_RANGE, jostle_models_stage, &a, 0, &b, 0, 0, &answer);
}

static void spheres_follow_a_pose(void) {
  const jostle_blob arm = MODEL(arm);
  const jostle_bone bent[] = BENT_ARM;
  jostle_placed placed = {&arm, NULL, 0, JOSTLE_SPHERES, {0, 0, 0}, UNTURNED};
  uint32_t inside;
  OK(jostle_model_contains, &placed, &V(0.9, 1.19, 0), &inside);
  CHECK(inside == 0);
  placed.pose = bent;
  placed.bones = 2;
  OK(jostle_model_contains, &placed, &V(0.9, 1.19, 0), &inside);
  CHECK(inside == 1);
}

static uint32_t answer;
static jostle_gap contact;

#define PAIRS_REFUSE(status, a, b)                                             \
  (REFUSED(status, jostle_models_overlap, a, b, 0, &answer),                   \
   REFUSED(status, jostle_models_contact, a, b, 0, &contact, sizeof contact),  \
   REFUSED(status, jostle_models_stage, a, 0, b, 0, JOSTLE_STAGE_LAYERS, &answer))

static void a_badly_placed_model_is_refused(void) {
  const jostle_blob crate = MODEL(crate);
  const jostle_placed good = {&crate, NULL, 0, JOSTLE_HULLS, {0, 0, 0}, UNTURNED};
  jostle_placed other = good;
  jostle_real *const numbers[] = {&other.position.y, &other.rotation.x, &other.rotation.w};
  EACH_BAD_FIELD(numbers) {
    PAIRS_REFUSE(OUT_OF_RANGE, &good, &other);
    REFUSED(OUT_OF_RANGE, jostle_model_contains, &other, &good.position, &answer);
  }
  EACH_BAD_NUMBER REFUSED(OUT_OF_RANGE, jostle_model_contains, &good, &(jostle_vec3){0, 0, bad}, &answer);
  other.bones = 1;
  PAIRS_REFUSE(NULL_POINTER, &other, &good);
  PAIRS_REFUSE(NULL_POINTER, NULL, &good);
  PAIRS_REFUSE(NULL_POINTER, &good, NULL);
  REFUSED(NULL_POINTER, jostle_model_contains, NULL, &good.position, &answer);
  REFUSED(NULL_POINTER, jostle_model_contains, &good, NULL, &answer);

  REFUSED(NULL_POINTER, jostle_model_contains, &good, &good.position, NULL);
  REFUSED(NULL_POINTER, jostle_models_overlap, &good, &good, 0, NULL);
  REFUSED(NULL_POINTER, jostle_models_stage, &good, 0, &good, 0, JOSTLE_STAGE_LAYERS, NULL);
  REFUSED(NULL_POINTER, jostle_models_contact, &good, &good, 0, NULL, sizeof contact);
  REFUSED(TOO_SMALL, jostle_models_contact, &good, &good, 0, &contact, 4);
}

static void a_stage_that_is_off_settles_nothing(void) {
  const jostle_blob crate = MODEL(crate);
  jostle_prop_def def;
  jostle_handle prop;
  jostle_counters counters;
  OK(jostle_prop_def_default, &def, sizeof def);
  def.body.shape.kind = JOSTLE_HULLS;
  def.position = V(0, 5, 5);
  OK(jostle_add_prop, world, &def, &crate, NULL, &prop);
  def.position.x = R(0.8);
  OK(jostle_add_prop, world, &def, &crate, NULL, &prop);
  OK(jostle_set_stages, world, 0);
  run(1);
  OK(jostle_get_counters, world, &counters, sizeof counters);
  CHECK(counters.exact > 0 && counters.ellipsoids + counters.layers + counters.vertices == 0);
  REFUSED(NULL_POINTER, jostle_set_stages, NULL, 0);
  REFUSED(NULL_POINTER, jostle_get_counters, NULL, &counters, sizeof counters);
  REFUSED(NULL_POINTER, jostle_get_counters, world, NULL, sizeof counters);
  REFUSED(TOO_SMALL, jostle_get_counters, world, &counters, 4);
}

void test_models(void) {
  TEST(a_model_tells_its_parts_and_bones);
  TEST(two_crates_overlap_by_what_their_places_say);
  TEST(spheres_follow_a_pose);
  TEST(a_badly_placed_model_is_refused);
  TEST(a_stage_that_is_off_settles_nothing);
}
