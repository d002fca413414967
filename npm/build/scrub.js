// Blanks the static data that players need not download. Nothing moves, and a run of one byte compresses to nothing.
import { readdirSync, readFileSync } from "node:fs";
import binaryen from "binaryen";
import { wholesIn } from "../src/columns.js";

const SHADERS = new URL("../../crates/emberwake/src/gpu/wgsl/", import.meta.url);
/** Beside a sign, unless it parts `> =` or `- -`. */
const NEEDLESS_SPACE = /(?!(?<=>) =|(?<=-) -)(?:(?<=[-=,+*/:;{}&|]) | (?=[-=,+*/:;{}&|]))/g;

/**
 * @param {Buffer} program With its stubs. It is changed in place.
 * @param {Buffer} linked The same, as the linker left it.
 * @param {string} map The linker's list of where it put things.
 */
export function scrub(program, linked, map) {
  const module = binaryen.readBinary(program);
  /** Binaryen's types have this under an older name. @type {{ offset: number, data: ArrayBuffer }} */
  const { offset, data } = Reflect.get(module, "getDataSegmentInfo")(module.getDataSegment(".rodata"));
  const start = program.indexOf(Buffer.from(data));
  const constants = program.subarray(start, start + data.byteLength);
  const variables = Buffer.from(Reflect.get(module, "getDataSegmentInfo")(module.getDataSegment(".data")).data);
  module.dispose();
  blankOrphans(constants, offset, map, wholesIn(linked), [...wholesIn(program), ...wordsOf(variables)]);
  squeezeShaders(constants);
  blankLocations(constants, offset);
}

/**
 * Blanks each constant that the code led to `before` its stubs were put in, and does not lead to `after`. One that no
 * address was ever seen to lie in is reached by arithmetic, and stays.
 *
 * @type {(constants: Buffer, address: number, map: string, before: number[], after: number[]) => void}
 */
function blankOrphans(constants, address, map, before, after) {
  /** @type {Buffer[]} The constant that each byte is part of. */
  const owners = [];
  for (const [, start, size] of map.matchAll(/^ *([\da-f]+) +[\da-f]+ +([\da-f]+) .*:\(\.rodata.*\)$/gm)) {
    const [at, length] = [Number.parseInt(start, 16) - address, Number.parseInt(size, 16)];
    const owner = constants.subarray(at, at + length);
    for (let index = at; index < at + length; index++) owners[index] = owner;
  }
  /** @type {(addresses: number[]) => Set<Buffer>} */
  const reachedFrom = (addresses) => {
    const reached = new Set(addresses.flatMap((at) => owners[at - address] ?? []));
    for (const owner of reached) {
      for (const at of wordsOf(owner)) if (owners[at - address]) reached.add(owners[at - address]);
    }
    return reached;
  };
  const seen = reachedFrom(before);
  const needed = reachedFrom([...after, ...[...new Set(owners)].filter((it) => it && !seen.has(it)).flatMap(wordsOf)]);
  for (const owner of seen) if (!needed.has(owner)) owner.fill(0);
}

/** @type {(bytes: Buffer) => number[]} */
function wordsOf(bytes) {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
}

/** @type {(constants: Buffer) => void} */
function squeezeShaders(constants) {
  for (const name of readdirSync(SHADERS)) {
    const source = readFileSync(new URL(name, SHADERS), "latin1");
    // A declaration still starts its line, which is how the engine finds it.
    const lines = source
      .replace(/\s*\/\/.*/g, "")
      .replace(/\n+ +/g, " ")
      .replace(/\n+/g, "\n");
    const bare = lines.replace(NEEDLESS_SPACE, "").padEnd(source.length, "\n");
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
