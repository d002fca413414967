// WebAssembly interleaves opcodes with indices, offsets and constants. With each kind in a column of its own, it
// compresses to a tenth less. The build parts them, and the package joins them, by the one walk.

const [OPCODES, LOCALS, LOADS, STORES, WHOLES, BRANCHES, FLOATS, VECTORS, HEADS, REST] = Array(10).keys();
/** Where each column starts comes first. */
const HEADER_BYTES = 4 * (REST + 1);
const CODE_SECTION = 10;
/** Blocks, calls, and the prefix of bulk memory. */
const TAKES_A_NUMBER = new Set([0x02, 0x03, 0x04, 0x10, 0x11, 0xfc]);

/** @type {(program: Uint8Array) => Uint8Array} */
export function toColumns(program) {
  /** @type {number[][]} */
  const columns = Array.from({ length: REST + 1 }, () => []);
  walk(program.length, (column, at) => {
    columns[column].push(program[at]);
    return program[at];
  });
  const parted = new Uint8Array(HEADER_BYTES + program.length);
  const starts = new Uint32Array(parted.buffer, 0, REST + 1);
  let end = HEADER_BYTES;
  columns.forEach((bytes, column) => {
    starts[column] = end;
    parted.set(bytes, end);
    end += bytes.length;
  });
  return parted;
}

/** @type {(parted: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function fromColumns(parted) {
  const program = new Uint8Array(parted.length - HEADER_BYTES);
  const next = new Int32Array(parted.slice(0, HEADER_BYTES).buffer);
  walk(program.length, (column, at) => {
    program[at] = parted[next[column]++];
    return program[at];
  });
  return program;
}

/**
 * Every constant and offset in a program's code, which is to say every address that it names, and much else.
 *
 * @type {(program: Uint8Array) => number[]}
 */
export function wholesIn(program) {
  /** @type {number[]} */
  const found = [];
  let [value, shift] = [0, 0];
  walk(program.length, (column, at) => {
    if (column === WHOLES || column === LOADS || column === STORES) {
      [value, shift] = [value | ((program[at] & 127) << shift), shift + 7];
      if (program[at] < 128) {
        found.push(value);
        [value, shift] = [0, 0];
      }
    }
    return program[at];
  });
  return found;
}

/**
 * Visits a program's bytes in order. `move` is told the column and the place of each, and returns its value.
 *
 * @type {(size: number, move: (column: number, at: number) => number) => void}
 */
function walk(size, move) {
  let at = 0;
  /** @type {(column: number, count: number) => void} */
  const bytes = (column, count) => {
    for (const end = at + count; at < end; ) move(column, at++);
  };
  /** @type {(column: number) => number} */
  const number = (column) => {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = move(column, at++);
      value |= (byte & 127) << shift;
    }
    return value;
  };
  /** An alignment, and an offset. @type {(isStore: boolean) => void} */
  const address = (isStore) => {
    number(OPCODES);
    number(isStore ? STORES : LOADS);
  };

  /** The operands left out here pass for opcodes that have none. The build checks the round trip. */
  const instruction = () => {
    const opcode = move(OPCODES, at++);
    if (opcode >= 0x20 && opcode <= 0x22) number(LOCALS);
    else if (opcode >= 0x28 && opcode <= 0x3e) address(opcode >= 0x36);
    else if (opcode === 0x41 || opcode === 0x42) number(WHOLES);
    else if (opcode === 0x43 || opcode === 0x44) bytes(FLOATS, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0x0c || opcode === 0x0d) number(BRANCHES);
    else if (opcode === 0x0e) for (let count = number(BRANCHES); count >= 0; count--) number(BRANCHES);
    else if (TAKES_A_NUMBER.has(opcode)) number(OPCODES);
    else if (opcode === 0xfd) {
      const simd = number(OPCODES);
      if (simd <= 11 || (simd >= 84 && simd <= 93)) address(simd === 11);
      if (simd === 12 || simd === 13) bytes(VECTORS, 16);
      if ((simd >= 21 && simd <= 34) || (simd >= 84 && simd <= 91)) number(OPCODES);
    }
  };

  bytes(REST, 8);
  while (at < size) {
    const [section, length] = [number(REST), number(REST)];
    if (section !== CODE_SECTION) bytes(REST, length);
    for (let functions = section === CODE_SECTION ? number(REST) : 0; functions > 0; functions--) {
      const end = number(HEADS) + at;
      for (let numbers = 2 * number(HEADS); numbers > 0; numbers--) number(HEADS);
      while (at < end) instruction();
    }
  }
}
