/* What a C library would give: the setting up of memory, and the two functions that the compiler expects. */
#include <stddef.h>
#include <stdint.h>

extern uint8_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);

void *memcpy(void *to, const void *from, size_t length) {
  while (length-- > 0) ((uint8_t *)to)[length] = ((const uint8_t *)from)[length];
  return to;
}

void *memset(void *to, int byte, size_t length) {
  while (length-- > 0) ((uint8_t *)to)[length] = (uint8_t)byte;
  return to;
}

void start(void) {
  memcpy(data_start, data_in_flash, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  main();
}
