/* Loading blobs, and the messages of statuses. */
#include "check.h"

enum { VERSION_BYTE = 4 };

static void a_level_is_read_in_place_and_gives_its_bounds(void) {
  jostle_blob trusted;
  jostle_vec3 min, max;
  OK(jostle_load_trusted, room_blob, room_blob_size, &trusted);
  CHECK(trusted.bytes == room_blob && trusted.length == room_blob_size);
  OK(jostle_level_bounds, &trusted, &min, &max);
  CLOSE_TO(min, -10, 0, -10);
  CLOSE_TO(max, 10, 4, 10);
  REFUSED(NULL_POINTER, jostle_level_bounds, NULL, &min, &max);
  REFUSED(NULL_POINTER, jostle_level_bounds, &room, NULL, &max);
  REFUSED(NULL_POINTER, jostle_level_bounds, &room, &min, NULL);
}

#define BOTH_REFUSE(status, ...) \
  (REFUSED(status, jostle_load_level, __VA_ARGS__), REFUSED(status, jostle_load_trusted, __VA_ARGS__))

static void each_fault_of_a_blob_has_its_own_status(void) {
  const uint32_t size = room_blob_size;
  jostle_blob blob = {NULL, 0};
  BOTH_REFUSE(NULL_POINTER, NULL, size, &blob);
  BOTH_REFUSE(NULL_POINTER, room_blob, size, NULL);
  BOTH_REFUSE(CUT_OFF, copy_of(room_blob, size - 1), size - 1, &blob);
  BOTH_REFUSE(CUT_OFF, room_blob, 0, &blob);

  uint8_t *shifted = (uint8_t *)board_take(size + 1) + 1;
  for (uint32_t i = 0; i < size; i++) shifted[i] = room_blob[i];
  BOTH_REFUSE(MISALIGNED, shifted, size, &blob);

  uint8_t *bytes = copy_of(room_blob, size);
  bytes[size / 2] ^= 1;
  REFUSED(DAMAGED, jostle_load_level, bytes, size, &blob);
  bytes[VERSION_BYTE] = 200;
  BOTH_REFUSE(LATER_VERSION, bytes, size, &blob);
  bytes[0] = 'x';
  BOTH_REFUSE(NOT_A_BLOB, bytes, size, &blob);
  CHECK(blob.bytes == NULL);
}

static bool is_same_text(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

static void each_status_has_a_message_of_its_own(void) {
  const char *unknown = VALUE(jostle_status_message, 0xffffffff);
  CHECK(is_same_text(jostle_status_message(JOSTLE_DAMAGED), "the blob or snapshot is damaged"));
  CHECK(is_same_text(unknown, "unknown status"));
  for (jostle_status status = JOSTLE_OK; status <= JOSTLE_MISSING_BLOB; status++) {
    const char *message = jostle_status_message(status);
    CHECK(*message && !is_same_text(message, unknown));
    for (jostle_status other = JOSTLE_OK; other < status; other++) {
      CHECK(!is_same_text(message, jostle_status_message(other)));
    }
  }
}

void test_blobs(void) {
  TEST(a_level_is_read_in_place_and_gives_its_bounds);
  TEST(each_fault_of_a_blob_has_its_own_status);
  TEST(each_status_has_a_message_of_its_own);
}
