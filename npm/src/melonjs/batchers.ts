// Our batchers in melonJS's WebGL 2 and WebGPU renderers. A renderer flushes one whenever anything else is to be drawn,
// or its target, clip or projection is to change.

import { WebGLBatcher, type WebGLRenderer, WebGPUBatcher, type WebGPURenderer } from "melonjs";
import { WebGLContext } from "../gpu/context.js";
import { WebGPUDevice, type WebGPUHost } from "../gpu/webgpu.js";
import type { Queue } from "../queue.js";

/** What we use of a `WebGLRenderer` beyond its published types. */
interface WebGLInsides {
  currentPremultipliedAlpha: boolean;
  /** The depth buffer is cleared by the first mesh on a target, and holds rubbish until then. */
  _meshDepthDirty: boolean;
}

/** The same for a `WebGPURenderer`. */
interface WebGPUInsides {
  device: GPUDevice | undefined;
  commandEncoder: GPUCommandEncoder;
  renderPass: GPURenderPassEncoder | null;
  currentPipeline: GPURenderPipeline | null;
  currentRenderTarget: { texture: GPUTexture } | null;
  frameTexture: GPUTexture;
  viewportRect: { x: number; y: number; width: number; height: number } | null;
  stencilMode: string;
  pipelineCache: { format: GPUTextureFormat; sampleCount: number };
  ensurePass(): GPURenderPassEncoder;
  retireTexture(texture: GPUTexture): void;
}

/** It has no vertices or shader of melonJS's, so most of what it inherits has nothing to do. */
export class WebGLEffectBatcher extends WebGLBatcher {
  readonly #queue: Queue;
  readonly #context: WebGLContext;
  readonly #insides: WebGLInsides;

  constructor(renderer: WebGLRenderer, queue: Queue) {
    super(renderer, undefined as never);
    const gl = renderer.gl as WebGL2RenderingContext;
    this.#queue = queue;
    this.#insides = renderer as unknown as WebGLInsides;
    // Nothing is queued unless the renderer's blend mode is "normal".
    this.#context = new WebGLContext(gl, () => {
      gl.blendEquation(gl.FUNC_ADD);
      gl.blendFunc(this.#insides.currentPremultipliedAlpha ? gl.ONE : gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    });
  }

  override init(): void {}

  override bind(): void {}

  override useShader(): void {}

  override setProjection(): void {}

  override flush(): void {
    if (this.#queue.length > 0) this.#context.render(this.#queue, !this.#insides._meshDepthDirty);
  }

  override reset(): void {
    this.#queue.length = 0;
  }

  override destroy(): void {
    this.#context.destroy();
  }
}

export class WebGPUEffectBatcher extends WebGPUBatcher {
  readonly #queue: Queue;
  readonly #insides: WebGPUInsides;
  #device?: WebGPUDevice;

  constructor(renderer: WebGPURenderer, queue: Queue) {
    super(renderer, undefined as never);
    this.#queue = queue;
    this.#insides = renderer as unknown as WebGPUInsides;
  }

  override init(): void {}

  override flush(): void {
    const { device } = this.#insides;
    if (this.#queue.length === 0) return;
    if (this.#device?.device !== device) this.destroy();
    try {
      if (device) this.#device ??= new WebGPUDevice(device, hostOf(this.#insides));
      this.#device?.render(this.#queue);
    } catch (error) {
      this.destroy();
      throw error;
    } finally {
      this.#insides.currentPipeline = null;
      this.reset();
    }
  }

  override reset(): void {
    this.#queue.length = 0;
  }

  override destroy(): void {
    this.#device?.destroy();
    this.#device = undefined;
  }
}

function hostOf(renderer: WebGPUInsides): WebGPUHost {
  return {
    pass() {
      const pass = renderer.ensurePass();
      const { currentRenderTarget, pipelineCache, stencilMode } = renderer;
      const texture = currentRenderTarget?.texture ?? renderer.frameTexture;
      const rect = (currentRenderTarget ? null : renderer.viewportRect) ?? { x: 0, y: 0, width: 0, height: 0 };
      // The renderer keeps its viewport inside the target, and takes the whole if nothing is left.
      const [x, y] = [Math.max(rect.x, 0), Math.max(rect.y, 0)];
      const [width, height] = [Math.min(rect.width, texture.width - x), Math.min(rect.height, texture.height - y)];
      const viewport = width > 0 && height > 0 ? [x, y, width, height] : [0, 0, texture.width, texture.height];
      const { format, sampleCount: samples } = pipelineCache;
      const target = {
        format,
        samples,
        depthFormat: "depth24plus-stencil8",
        isMasked: stencilMode === "test",
      } as const;
      return { pass, target, texture, viewport };
    },
    encoder: () => renderer.commandEncoder,
    interrupt() {
      renderer.renderPass?.end();
      renderer.renderPass = null;
    },
    retire: (texture) => renderer.retireTexture(texture),
  };
}
