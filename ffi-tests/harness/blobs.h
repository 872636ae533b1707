/* What `jostle bake --emit c` makes of each line of blobs.txt: a name, and its arguments. */
#ifndef BLOBS_H
#define BLOBS_H

#include <stdint.h>

extern const unsigned char room_blob[], crate_blob[], bench_blob[], arm_blob[];
extern const uint32_t room_blob_size, crate_blob_size, bench_blob_size, arm_blob_size;

#endif
