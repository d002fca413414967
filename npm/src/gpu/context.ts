import type { Queue } from "../queue.js";
import type { Owner } from "./loan.js";
import { WebGLDevice } from "./webgl.js";

/** Draws in a WebGL 2 context, through any number of losses of it. */
export class WebGLContext {
  #device?: WebGLDevice;

  readonly #onLoss = (event?: Event): void => {
    // Without this, the browser does not restore it.
    if (this.owner === "us") event?.preventDefault();
    this.#device?.destroy();
    this.#device = undefined;
  };

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly owner: Owner,
  ) {
    gl.canvas.addEventListener("webglcontextlost", this.#onLoss);
  }

  render(queue: Queue, testsDepth: boolean): void {
    try {
      if (this.gl.isContextLost()) return;
      this.#device ??= new WebGLDevice(this.gl, this.owner);
      this.#device.render(queue, testsDepth);
    } catch (error) {
      this.#release();
      if (!this.gl.isContextLost()) throw error;
    } finally {
      queue.length = 0;
    }
  }

  destroy(): void {
    this.gl.canvas.removeEventListener("webglcontextlost", this.#onLoss);
    this.#release();
  }

  #release(): void {
    this.#device?.release();
    this.#onLoss();
  }
}
