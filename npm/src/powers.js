/**
 * The table with which Rust's standard library reads decimals: the leading 128 bits of each power of five from -342 to
 * 308. Its 10 KB do not compress, so the build blanks them wherever it finds just these bytes, and we put them back.
 *
 * @returns {Uint8Array}
 */
export function powersOfFive() {
  const words = new BigUint64Array(2 * 651);
  /** @type {(whole: bigint) => bigint} */
  const bitsIn = (whole) => BigInt(whole.toString(2).length);
  for (let exponent = -342; exponent <= 308; exponent++) {
    let value = 5n ** BigInt(Math.abs(exponent));
    if (exponent < 0) value = (1n << (exponent < -27 ? 2n * bitsIn(value) + 128n : bitsIn(value) + 127n)) / value + 1n;
    value <<= 128n - bitsIn(value);
    words.set([value >> 64n, value], 2 * (exponent + 342));
  }
  return new Uint8Array(words.buffer);
}
