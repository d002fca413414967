import { Painter } from "./canvas/painter.js";
import { WebGLContext } from "./gpu/context.js";
import { MATRICES_WITH_DEPTH, Queue, SIMPLE_CAMERA } from "./queue.js";
import { Thing } from "./things.js";

/** A view of the plane z = 0, at one pixel to a unit. */
export interface Camera {
  /** The point in the middle of the picture. Left out, the origin is in its top-left corner. */
  centre?: readonly [number, number];
  /** Magnifies the picture about its middle. */
  zoom?: number;
  /** Makes it a perspective camera, with this vertical angle in radians. */
  fieldOfView?: number;
  /** Where a perspective camera stands, looking at its centre. */
  eye?: readonly [number, number, number];
}

/** A WebGL host's own camera. Effects are then hidden by its depth buffer, and never write to it. */
export interface MatrixCamera {
  /** 16 numbers, column by column: from the effects' space, where y points down, to the camera's. */
  view: ArrayLike<number>;
  /** A perspective or orthographic projection, for WebGL's clip space. */
  projection: ArrayLike<number>;
}

/** A canvas that the renderer has to itself, or the context of one that it shares. */
export type Surface =
  | HTMLCanvasElement
  | OffscreenCanvas
  | WebGL2RenderingContext
  | CanvasRenderingContext2D
  | OffscreenCanvasRenderingContext2D;

/**
 * Draws emitters, trails and effects.
 *
 * Given a canvas, it uses WebGL 2 if it can, and clears the canvas for each {@link draw}. Given a context, it draws over
 * what is there, within the present framebuffer, viewport and clip, and leaves all state as it found it.
 */
export class Renderer {
  readonly #queue = new Queue();
  readonly #context: WebGL2RenderingContext | CanvasRenderingContext2D;
  readonly #target: WebGLContext | Painter;
  readonly #ownsCanvas: boolean;

  /** @throws A `TypeError` if the surface has no WebGL 2 or 2D context. */
  constructor(surface: Surface) {
    const canvas = surface as HTMLCanvasElement;
    this.#ownsCanvas = typeof canvas?.getContext === "function";
    const context: object | null = this.#ownsCanvas
      ? (canvas.getContext("webgl2", { antialias: false, depth: false }) ?? canvas.getContext("2d"))
      : surface;
    if (context && "texStorage3D" in context) {
      this.#context = context as WebGL2RenderingContext;
      this.#target = new WebGLContext(this.#context, this.#ownsCanvas ? "us" : "anyone");
    } else if (context && "drawImage" in context) {
      this.#context = context as CanvasRenderingContext2D;
      this.#target = new Painter(this.#context, false);
    } else {
      throw new TypeError("emberwake draws on a canvas, in a WebGL 2 context or in a 2D context, and this has neither");
    }
  }

  /** Draws them in order, the last on top. Draw all of a frame's in one call, since neighbours then share a draw call. */
  draw(things: Thing | Iterable<Thing>, camera: Camera | MatrixCamera = {}): void {
    const [context, queue] = [this.#context, this.#queue];
    let { width, height } = context.canvas;
    if ("drawImage" in context) {
      if (this.#ownsCanvas) context.clearRect(0, 0, width, height);
    } else if (this.#ownsCanvas) {
      context.viewport(0, 0, width, height);
      context.clear(context.COLOR_BUFFER_BIT);
    } else [, , width, height] = context.getParameter(context.VIEWPORT) ?? [];

    const hasMatrices = "view" in camera;
    if (hasMatrices) {
      if (camera.view.length !== 16 || camera.projection.length !== 16) {
        throw new RangeError("a camera's view and projection have 16 numbers each");
      }
      queue.camera.set(camera.view);
      queue.camera.set(camera.projection, 16);
    } else {
      const { centre = [width / 2, height / 2], zoom = 1, fieldOfView = 0, eye = [Number.NaN] } = camera;
      queue.camera.set([centre[0], centre[1], zoom, fieldOfView, ...eye]);
    }
    queue.cameraKind = hasMatrices ? MATRICES_WITH_DEPTH : SIMPLE_CAMERA;
    queue.length = 0;
    for (const thing of things instanceof Thing ? [things] : things) queue.push(thing.handle.node);
    this.#target.render(queue, hasMatrices);
  }

  /** Frees its textures and its copies of pictures. */
  destroy(): void {
    this.#target.destroy();
  }
}
