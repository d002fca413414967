// Starts the engine, and carries numbers, text and errors between it and JavaScript.

import { fromColumns } from "./columns.js";
import type { Exports, SoftwareExports } from "./exports.js";
import { MEMORY_PAGES, PACKED, SIZE } from "./generated/engine.js";
import { unpack } from "./lzma.js";

const MOST_WARNINGS = 200;

export const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES });
const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
const warned = new Set<string>();
let failure: unknown;
let callee: object = {};

/** What the engine sends during a call. */
export const inbox = {
  wanted: [] as { name: string; isShader: boolean }[],
  receive: (_numbers: Float32Array): void => {},
};

/** Says each thing once, so that a game's loop does not repeat it. */
export function warn(message: string): void {
  if (warned.size < MOST_WARNINGS && !warned.has(message)) {
    warned.add(message);
    console.warn(`emberwake: ${message}`);
  }
}

const host = {
  /** The topics are those of `host.rs`. */
  hear(topic: number, at: number, length: number): void {
    const text = textAt(at, length);
    if (topic === 0) warn(text);
    else if (topic <= 2) failure ??= new (topic === 1 ? TypeError : RangeError)(text);
    else inbox.wanted.push({ name: text, isShader: topic === 4 });
  },
  spell: (number: number, digits: number, at: number, room: number): number =>
    encoder.encodeInto(`${Number(number.toPrecision(digits))}`, bytesAt(at, room)).written,
  parse: (at: number, length: number): number => Number(textAt(at, length)),
  receive: (at: number, count: number): void => inbox.receive(floatsAt(at, count)),
};

/** An exception must not unwind through the engine, so it waits until the engine's call has returned. */
function importsOf(owner: () => object): WebAssembly.ModuleImports {
  const forward =
    (name: string | symbol) =>
    (...args: number[]): unknown => {
      try {
        return failure === undefined ? Reflect.apply(Reflect.get(owner(), name), owner(), args) : 0;
      } catch (error) {
        failure = error;
        return 0;
      }
    };
  return new Proxy({}, { get: (_, name) => forward(name) });
}

const drawing = importsOf(() => callee);
const imports = { env: { memory }, host: importsOf(() => host), device: drawing, canvas: drawing };

export const engine = new WebAssembly.Module(fromColumns(unpack(PACKED, SIZE)));
export const wasm = new WebAssembly.Instance(engine, imports).exports as unknown as Exports;
const numbersAt = wasm.start();
let numbersView = floatsAt(numbersAt, 32);

/** The software renderer is cut from the same program, and runs in the engine's memory. */
export async function startSoftware(packed: string, size: number): Promise<SoftwareExports> {
  const module = await WebAssembly.compile(fromColumns(unpack(packed, size)));
  // Starting it sets the program's static data to its first values again.
  const statics = bytesAt(0, wasm.__heap_base.value).slice();
  const { exports } = new WebAssembly.Instance(module, imports);
  bytesAt(0, statics.length).set(statics);
  return exports as unknown as SoftwareExports;
}

/** Throws whatever went wrong in the call that gave `result`. */
export function checked<T>(result: T): T {
  const error = failure;
  failure = undefined;
  if (error !== undefined) throw error;
  return result;
}

/** Names the device or the painter that the engine's next drawing call drives. */
export function drawThrough(target: object): void {
  callee = target;
}

/** The engine's buffer for two matrices. */
export function numbers(): Float32Array {
  // A view is emptied when the memory grows.
  if (numbersView.length === 0) numbersView = floatsAt(numbersAt, 32);
  return numbersView;
}

export function bytesAt(at: number, length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory.buffer, at >>> 0, length);
}

export function floatsAt(at: number, count: number): Float32Array {
  return new Float32Array(memory.buffer, at >>> 0, count);
}

export function textAt(at: number, length: number): string {
  return decoder.decode(bytesAt(at, length));
}

export function sendBytes(bytes: ArrayLike<number>): void {
  reserve(bytes.length).set(bytes);
}

export function pushText(text: string): void {
  wasm.push_text(encoder.encodeInto(text, reserve(3 * text.length)).written);
}

function reserve(length: number): Uint8Array {
  const at = length < 2 ** 31 ? wasm.reserve_bytes(length) : 0;
  if (at === 0) throw new RangeError(`there is no memory for ${length} bytes of a picture or a text`);
  return bytesAt(at, length);
}
