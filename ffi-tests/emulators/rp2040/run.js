// node run.js IMAGE: runs an image of the RP2040's flash in rp2040js, and prints what it sends to its UART.
import { readFileSync } from "node:fs";
import { Simulator } from "rp2040js";

const FLASH = 0x10000000;
const NANOSECONDS_A_CYCLE = 8;

const { clock, rp2040 } = new Simulator();
let line = "";
let hasLeft = false;

/** @param {number} byte */
function hear(byte) {
  line += String.fromCharCode(byte);
  if (!line.endsWith("\n")) return;
  process.stdout.write(line);
  hasLeft = line.startsWith("exit ");
  line = "";
}

rp2040.uart[0].onByte = hear;
rp2040.flash.set(readFileSync(process.argv[2]));
rp2040.core.VTOR = FLASH;
rp2040.core.reset();
while (!hasLeft) clock.tick(rp2040.core.executeInstruction() * NANOSECONDS_A_CYCLE);
