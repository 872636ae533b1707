/* The one routine of libgcc that the crowd needs on MIPS. */
#include <stdint.h>

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t bits = dividend < 0 ? -(uint64_t)dividend : (uint64_t)dividend, rest = 0;
  const uint64_t by = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
  for (int i = 0; i < 64; i++) {
    rest = rest << 1 | bits >> 63;
    bits <<= 1;
    if (rest >= by) rest -= by, bits |= 1;
  }
  return (dividend < 0) != (divisor < 0) ? -(int64_t)bits : (int64_t)bits;
}
