import { numbers, sendBytes } from "./wasm.js";

/** What a queue's `camera` holds, as `camera.rs` reads it. */
export const [SIMPLE_CAMERA, MATRICES, MATRICES_WITH_DEPTH] = [0, 1, 2];

/** Nodes that wait to be drawn through one camera, the last on top. */
export class Queue {
  /** For matrices: the view, and then the projection. */
  readonly camera = new Float32Array(32);
  cameraKind = MATRICES;
  length = 0;
  #nodes = new Uint32Array(64);

  push(node: number): void {
    if (this.length === this.#nodes.length) {
      const nodes = new Uint32Array(2 * this.length);
      nodes.set(this.#nodes);
      this.#nodes = nodes;
    }
    this.#nodes[this.length++] = node;
  }

  /** Moves its contents to the engine, for a drawing call. */
  handOver(): void {
    sendBytes(new Uint8Array(this.#nodes.buffer, 0, 4 * this.length));
    numbers().set(this.camera);
    this.length = 0;
  }
}
