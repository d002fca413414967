// Blanks the static data that players need not download. Nothing moves, and a run of one byte compresses to nothing.
import { readdirSync, readFileSync } from "node:fs";
import binaryen from "binaryen";
import { powersOfFive } from "../src/powers.js";

const SHADERS = new URL("../../crates/emberwake/src/gpu/wgsl/", import.meta.url);

/**
 * @param {Buffer} program It is changed in place.
 * @returns {number} The address at which the powers of five must be put back, or 0.
 */
export function scrub(program) {
  const module = binaryen.readBinary(program);
  /** Binaryen's types have this under an older name. @type {{ offset: number, data: ArrayBuffer }} */
  const { offset, data } = Reflect.get(module, "getDataSegmentInfo")(module.getDataSegment(".rodata"));
  const start = program.indexOf(Buffer.from(data));
  const constants = program.subarray(start, start + data.byteLength);
  module.dispose();
  blankComments(constants);
  blankLocations(constants, offset);
  const powers = powersOfFive();
  const at = constants.indexOf(powers);
  if (at < 0) return 0;
  constants.fill(0, at, at + powers.length);
  return offset + at;
}

/** @type {(constants: Buffer) => void} */
function blankComments(constants) {
  for (const name of readdirSync(SHADERS)) {
    const source = readFileSync(new URL(name, SHADERS), "latin1");
    const bare = source.replace(/\/\/.*/g, (comment) => " ".repeat(comment.length));
    for (let at = 0; at >= 0; at = constants.indexOf(source, at + 1, "latin1")) {
      if (constants.toString("latin1", at, at + source.length) === source) constants.write(bare, at, "latin1");
    }
  }
}

/**
 * A location is the address and length of a file's name, a line and a column. Only panics read one, and the names hold
 * folders of the machine that built it.
 *
 * @type {(constants: Buffer, address: number) => void}
 */
function blankLocations(constants, address) {
  const before = Buffer.from(constants);
  for (let at = 0; at + 16 <= before.length; at += 4) {
    const name = before.readUInt32LE(at) - address;
    const end = name + before.readUInt32LE(at + 4);
    if (name < 0 || end - name > 500 || before.toString("latin1", end - 3, end + 1) !== ".rs\0") continue;
    constants.fill(0, name, end).fill(0, at, at + 16);
  }
}
