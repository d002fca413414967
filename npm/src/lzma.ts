// The WebAssembly is inlined as LZMA, which is a quarter smaller than what gzip makes of it. Browsers decompress only
// asynchronously, and a library's decoder (lzma1) is 13 KB gzipped, which the download has no room for.

const HEADER_BYTES = 13;

/** Decodes base64 that holds an `.lzma` file, whose contents are `size` bytes. */
export function unpack(base64: string, size: number): Uint8Array<ArrayBuffer> {
  const input = atob(base64);
  const output = new Uint8Array(size);
  const properties = input.charCodeAt(0);
  const [contextBits, positionMask] = [properties % 9, (1 << Math.floor(properties / 45)) - 1];
  const odds = (count: number): Uint16Array => new Uint16Array(count).fill(1024);
  const [literals, kinds, slots, lowBits, alignments] = [0x300 << contextBits, 12 * 36, 256, 128, 16].map(odds);
  const [matchLengths, repeatLengths] = [odds(516), odds(516)];

  let read = HEADER_BYTES + 1;
  // Both are unsigned, and kept as signed so that they stay machine integers.
  let range = -1;
  let code = 0;
  while (read < HEADER_BYTES + 5) code = (code << 8) | input.charCodeAt(read++);

  /** Takes the part of the range below `bound` or above it, and returns which. */
  function split(bound: number, rest: number): number {
    const bit = code >>> 0 >= bound >>> 0 ? 1 : 0;
    if (bit) code = (code - bound) | 0;
    range = bit ? rest : bound;
    if (range >>> 24 === 0) {
      range <<= 8;
      code = (code << 8) | input.charCodeAt(read++);
    }
    return bit;
  }

  function readBit(table: Uint16Array, index: number): number {
    const chance = table[index];
    const bound = Math.imul(range >>> 11, chance);
    const bit = split(bound, (range - bound) | 0);
    table[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  function readTree(table: Uint16Array, start: number, bits: number, isReversed = false): number {
    let [node, reversed] = [1, 0];
    for (let place = 0; place < bits; place++) {
      node = 2 * node + readBit(table, start + node);
      reversed |= (node & 1) << place;
    }
    return isReversed ? reversed : node - (1 << bits);
  }

  function readLength(table: Uint16Array, phase: number): number {
    if (!readBit(table, 0)) return readTree(table, 2 + 16 * phase, 3);
    return readBit(table, 1) ? 16 + readTree(table, 258, 8) : 8 + readTree(table, 10 + 16 * phase, 3);
  }

  function readDistance(length: number): number {
    const slot = readTree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bits;
    if (slot < 14) return distance + readTree(lowBits, distance - slot, bits, true);
    for (let place = bits - 1; place >= 4; place--) distance += split(range >>> 1, range >>> 1) << place;
    return distance + readTree(alignments, 0, 4, true);
  }

  /** After a match, the byte that would have continued it predicts this one for as long as they agree. */
  function readLiteral(previous: number, predicted: number): number {
    const start = 0x300 * (previous >> (8 - contextBits));
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const agrees = predicted >= 0 && (predicted | 256) >> (place + 1) === node;
      node = 2 * node + readBit(literals, start + node + (agrees ? 256 + 256 * ((predicted >> place) & 1) : 0));
    }
    return node;
  }

  const recent = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < size; ) {
    const [phase, row, followsLiteral] = [at & positionMask, 36 * state, state < 7];
    if (!readBit(kinds, row + phase)) {
      output[at] = readLiteral(at > 0 ? output[at - 1] : 0, followsLiteral ? -1 : output[at - recent[0] - 1]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (readBit(kinds, row + 32)) {
      const which = readBit(kinds, row + 33) && 1 + (readBit(kinds, row + 34) && 1 + readBit(kinds, row + 35));
      const isLong = which > 0 || readBit(kinds, row + 16 + phase);
      if (isLong) length = 2 + readLength(repeatLengths, phase);
      recent.unshift(...recent.splice(which, 1));
      state = followsLiteral ? (isLong ? 8 : 9) : 11;
    } else {
      length = 2 + readLength(matchLengths, phase);
      recent.pop();
      recent.unshift(readDistance(length - 2));
      state = followsLiteral ? 7 : 10;
    }
    for (const back = recent[0] + 1; length-- > 0; at++) output[at] = output[at - back];
  }
  return output;
}
