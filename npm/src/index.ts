/**
 * Particle effects and motion trails on any canvas, or with none. For melonJS, import `emberwake/melonjs`.
 *
 * @module
 */

import { memory } from "./wasm.js";

export { loadSoftwareRenderer } from "./canvas/software.js";
export { type Playback, play } from "./play.js";
export { type Camera, type MatrixCamera, Renderer, type Surface } from "./renderer.js";
export { Effect, Emitter, type Thing, Trail } from "./things.js";
export type * from "./types.js";

/** The bytes of WebAssembly memory that the engine has taken. What is freed is used again, so this never falls. */
export function memoryBytes(): number {
  return memory.buffer.byteLength;
}
