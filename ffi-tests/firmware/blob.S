/* Puts the file BLOB in read-only memory as NAME, with its length in NAME_size. */
#define JOIN(a, b) a##b
#define SIZE(name) JOIN(name, _size)

  .section .rodata.blob, "a"
  .global NAME, SIZE(NAME)
  .balign 4
SIZE(NAME):
  .4byte 1f - NAME
NAME:
  .incbin BLOB
1:

#ifdef __linux__
  .section .note.GNU-stack, "", %progbits
#endif
