import { LAYER_ROWS } from "../generated/constants.js";
import type { Queue } from "../queue.js";
import { checked, drawThrough, wasm } from "../wasm.js";

/** A surface is four times its page, plus 0 or 1 for colour and 2 or 3 for a blur. This stands for none. */
export const NO_SURFACE = -1;
const IDLE_MILLIS = 5000;

/**
 * A GPU as the engine drives it, in about this order. `gpu.rs` walks the frame's plan; a device only turns each step into
 * its API's calls. An argument whose name ends in `At` points into the engine's memory, and flags come as 0 or 1.
 */
export abstract class Device {
  readonly #gpu = wasm.make_gpu();

  abstract setIndices(indicesAt: number, count: number): void;
  /** The name is `user`, `scatter`, `particles`, `ribbons`, or the fragment stage of a patch. */
  abstract addProgram(key: number, nameAt: number, nameLength: number, wgslAt: number, wgslLength: number): void;
  abstract addPicture(key: number, width: number, height: number, levels: number): void;
  abstract writePicture(key: number, level: number, width: number, height: number, pixelsAt: number): void;
  /** Frees a picture or a program. */
  abstract forget(key: number): void;
  /** Makes a new resident texture. The former one lasts until the frame begins. */
  abstract resizeResident(height: number, layers: number): void;
  /** Copies from the former resident texture to the new one. */
  abstract keepRows(fromLayer: number, fromTop: number, layer: number, top: number, rows: number): void;
  /** Frees every surface. Each is made again at this size when it is next used. */
  abstract resizePages(width: number, height: number): void;
  /** Picks a frame texture. */
  abstract beginFrame(rows: number): void;
  /** Into the resident texture, or else the frame's. */
  abstract writeRows(isResident: number, layer: number, top: number, width: number, rows: number, at: number): void;
  abstract scatter(program: number, layer: number, runs: number): void;
  abstract beginPass(surface: number, clears: number, width: number, height: number): void;
  abstract scissor(x: number, y: number, width: number, height: number): void;
  /** Goes back to the host's target. */
  abstract beginMain(): void;
  /** Copies a part of the host's viewport to the corner of the backdrop texture. */
  abstract capture(x: number, y: number, width: number, height: number): void;
  abstract usePicture(key: number): void;
  abstract useSurfaces(color: number, blurred: number): void;
  /** `plain` is the program to use if a user's cannot be. */
  abstract draw(
    program: number,
    plain: number,
    blend: number,
    isTested: number,
    indices: number,
    firstInstance: number,
    instances: number,
  ): void;

  /** Frees the engine's side. Call it once. */
  destroy(): void {
    wasm.free_gpu(this.#gpu);
  }

  protected run(queue: Queue, width: number, height: number, largestSide: number): void {
    queue.handOver();
    drawThrough(this);
    checked(wasm.draw_on_gpu(this.#gpu, queue.cameraKind, width, height, largestSide));
  }
}

/** The factors on colour and on alpha, each an index in the order of the engine's `BlendFactor`. */
export function blendFactors<T>(blend: number, names: readonly T[]): [T, T, T, T] {
  return [names[blend & 7], names[(blend >> 3) & 7], names[(blend >> 6) & 7], names[(blend >> 9) & 7]];
}

export function blendSubtracts(blend: number): boolean {
  return blend >> 12 !== 0;
}

/** The height and the layers of a frame texture. */
export function shapeOf(rows: number): [number, number] {
  return [Math.min(rows, LAYER_ROWS), Math.ceil(rows / LAYER_ROWS)];
}

/** A frame has lists of many sizes, and each uploads into a texture that fits it. One that lies idle is freed. */
export class FrameTextures<T> {
  #held: { texture: T; rows: number; usedAt: number }[] = [];

  constructor(
    private readonly make: (rows: number) => T,
    private readonly free: (texture: T) => void,
  ) {}

  take(rows: number, isFree: (texture: T) => boolean = () => true): T {
    const now = performance.now();
    let found = this.#held.find((it) => it.rows === rows && isFree(it.texture));
    if (!found) {
      found = { texture: this.make(rows), rows, usedAt: now };
      this.#held.push(found);
    }
    found.usedAt = now;
    this.freeUnusedSince(now - IDLE_MILLIS);
    return found.texture;
  }

  freeUnusedSince(time: number): void {
    if (this.#held.every((it) => it.usedAt >= time)) return;
    for (const it of this.#held) if (it.usedAt < time) this.free(it.texture);
    this.#held = this.#held.filter((it) => it.usedAt >= time);
  }
}
