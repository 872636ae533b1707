/* These addresses suit QEMU's mps2-an386, and these sizes a small Cortex-M4F. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 32K
}
