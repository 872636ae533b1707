/* Puts the file BLOB in read-only memory as NAME, with its length in NAME_size. */
#define JOIN(a, b) a##b
#define SIZE(name) JOIN(name, _size)

#ifdef _WIN32
  .section .rdata
#else
  .section .rodata.blob, "a"
#endif
  .global NAME, SIZE(NAME)
  .balign 4
SIZE(NAME):
  .4byte 1f - NAME
NAME:
  .incbin BLOB
1:

#if defined(__linux__) && __STDC_HOSTED__
  .section .note.GNU-stack, "", %progbits
#endif
