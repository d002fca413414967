// From a game's objects to the values that the engine reads.

import { FILE_BYTES, NESTING } from "./generated/constants.js";
import { pushText, wasm } from "./wasm.js";

export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** A copy that holds only what JSON can, and infinities. A melonJS colour or vector is spelled as a file would. */
export function toValue(given: unknown): Value {
  let room = FILE_BYTES;
  /** A file of this value would take at least so many bytes more. */
  const take = (bytes: number): void => {
    room -= bytes;
    if (room < 0) throw new RangeError(`the settings are larger than the limit of ${FILE_BYTES >> 20} MiB`);
  };
  const copy = (given: unknown, depth: number): Value => {
    take(typeof given === "string" ? given.length : 1);
    if (typeof given === "number" || typeof given === "string" || typeof given === "boolean") return given;
    if (given === null || given === undefined) return null;
    // No setting takes an empty object, so the engine refuses it by name.
    if (typeof given !== "object") return {};
    if (depth >= NESTING)
      throw new RangeError(`the settings hold themselves, or their nesting passes ${NESTING} levels`);
    if (Array.isArray(given) || ArrayBuffer.isView(given)) {
      take((given as unknown[]).length ?? 0);
      return Array.from(given as ArrayLike<unknown>, (item) => copy(item, depth + 1));
    }
    const { r, g, b, alpha, x, y, z, toRGBA, normalize } = given as Record<string, unknown>;
    if (typeof toRGBA === "function") return `rgba(${r},${g},${b},${alpha})`;
    if (typeof normalize === "function") return copy([x, y, z ?? 0], depth);
    const entries = Object.entries(given).filter(([, value]) => value !== undefined);
    take(4 * entries.length);
    return Object.fromEntries(entries.map(([key, value]) => [key, copy(value, depth + 1)]));
  };
  return copy(given, 0);
}

/** A list is copied, so that the game may go on to change its own. One too long to be taken is left to be refused. */
export function owned<T>(value: T): T {
  return Array.isArray(value) && value.length <= FILE_BYTES ? ([...value] as T) : value;
}

export function push(value: Value): void {
  if (value === null) wasm.push_null();
  else if (typeof value === "number") wasm.push_number(value);
  else if (typeof value === "string") pushText(value);
  else if (typeof value === "boolean") wasm.push_bool(value);
  else if (Array.isArray(value)) {
    value.forEach(push);
    wasm.push_list(value.length);
  } else {
    const entries = Object.entries(value);
    entries.flat().forEach(push);
    wasm.push_object(entries.length);
  }
}

/** Equal only for equal values. */
export function keyOf(value: Value): string {
  const text = JSON.stringify(value);
  // JSON makes null of NaN and of both infinities.
  const spell = (_: string, item: unknown): unknown => (typeof item === "number" ? `${item}` : item);
  return text.includes("null") ? text + JSON.stringify(value, spell) : text;
}
