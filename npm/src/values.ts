// From a game's objects to the values that the engine reads.

import { NESTING } from "./generated/constants.js";
import { pushText, wasm } from "./wasm.js";

export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** A copy that holds only what JSON can, and infinities. A melonJS colour or vector is spelled as a file would. */
export function toValue(given: unknown, depth = 0): Value {
  if (typeof given === "number" || typeof given === "string" || typeof given === "boolean") return given;
  if (given === null || given === undefined) return null;
  // No setting takes an empty object, so the engine refuses it by name.
  if (typeof given !== "object") return {};
  if (depth >= NESTING) throw new RangeError(`the settings hold themselves, or their nesting passes ${NESTING} levels`);
  if (Array.isArray(given) || ArrayBuffer.isView(given)) {
    return Array.from(given as ArrayLike<unknown>, (item) => toValue(item, depth + 1));
  }
  const { r, g, b, alpha, x, y, z, toRGBA, normalize } = given as Record<string, unknown>;
  if (typeof toRGBA === "function") return `rgba(${r},${g},${b},${alpha})`;
  if (typeof normalize === "function") return toValue([x, y, z ?? 0]);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([key, value]) => [key, toValue(value, depth + 1)]));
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
