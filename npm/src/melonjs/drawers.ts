// One way to draw for each of melonJS's renderers. A node is drawn in its parent's frame, so the camera of a queue is the
// renderer's transform at that parent, and siblings share it.

import {
  CanvasRenderer,
  ColorMatrixEffect,
  event,
  game,
  Matrix3d,
  type Renderable,
  type Renderer,
  WebGLRenderer,
  WebGPURenderer,
} from "melonjs";
import { Painter } from "../canvas/painter.js";
import { wantSoftware } from "../canvas/software.js";
import { Queue } from "../queue.js";
import { WebGLEffectBatcher, WebGPUEffectBatcher } from "./batchers.js";

const BATCHER = "emberwake";
const scratch = new Matrix3d();
const drawers = new WeakMap<Renderer, CanvasDrawer | GpuDrawer>();

export function drawerOf(renderer: Renderer): CanvasDrawer | GpuDrawer {
  let drawer = drawers.get(renderer);
  if (drawer) return drawer;
  if (renderer instanceof CanvasRenderer) drawer = new CanvasDrawer(renderer);
  else if (renderer instanceof WebGLRenderer || renderer instanceof WebGPURenderer) drawer = new GpuDrawer(renderer);
  else throw new TypeError("emberwake draws on melonJS's WebGL, WebGPU and Canvas renderers, and this is none of them");
  drawers.set(renderer, drawer);
  return drawer;
}

function isPerspective(renderer: Renderer): boolean {
  return renderer.projectionMatrix.val[11] !== 0;
}

// The software renderer should have arrived by the time that the game has loaded its assets.
function prepare(renderer: unknown): void {
  if (renderer instanceof CanvasRenderer) wantSoftware();
}
event.on(event.VIDEO_INIT, prepare);
prepare(game?.renderer);

export class CanvasDrawer {
  readonly #queue = new Queue();
  readonly #renderer: CanvasRenderer;
  readonly #painter: Painter;

  constructor(renderer: CanvasRenderer) {
    this.#renderer = renderer;
    this.#painter = new Painter(
      renderer.getContext() as CanvasRenderingContext2D,
      !(renderer.settings as { transparent?: boolean }).transparent,
    );
  }

  /** The result is overwritten by the next call. */
  view(owner: Renderable): ArrayLike<number> {
    // A canvas's transform has no z. While a 3D camera draws, the world's own transform is its view.
    if (isPerspective(this.#renderer) && owner.ancestor) return owner.ancestor.getWorldTransform(scratch).val;
    const { a, b, c, d, e, f } = (this.#renderer.getContext() as CanvasRenderingContext2D).getTransform();
    return scratch.setTransform(a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1).val;
  }

  /** Until the next {@link flush}, all that is added must have one view. */
  add(node: number, owner: Renderable, view?: ArrayLike<number>): void {
    const [queue, renderer] = [this.#queue, this.#renderer];
    if (queue.length === 0) {
      queue.camera.set(view ?? this.view(owner));
      const flat = (): Matrix3d => scratch.ortho(0, renderer.width, renderer.height, 0, -1, 1);
      queue.camera.set((isPerspective(renderer) ? renderer.projectionMatrix : flat()).val, 16);
    }
    queue.push(node);
  }

  flush(): void {
    if (this.#queue.length > 0) this.#painter.render(this.#queue);
  }
}

/** A node in melonJS's queue of transparent meshes. */
class Postponed {
  constructor(readonly node: number) {}
}

/** What we use of a GPU renderer beyond its published types. */
interface MeshInsides {
  drawMesh(mesh: unknown, matrix?: Matrix3d): void;
  queueTransparent(mesh: unknown, matrix: Matrix3d, tint: number, blend: string): void;
}

export class GpuDrawer {
  readonly #queue = new Queue();
  readonly #renderer: WebGLRenderer | WebGPURenderer;
  readonly #batcher: WebGLEffectBatcher | WebGPUEffectBatcher;
  #passThrough?: ColorMatrixEffect;
  #hasMeshes = false;

  constructor(renderer: WebGLRenderer | WebGPURenderer) {
    this.#renderer = renderer;
    this.#batcher =
      renderer instanceof WebGLRenderer
        ? new WebGLEffectBatcher(renderer, this.#queue)
        : new WebGPUEffectBatcher(renderer, this.#queue);
    renderer.addBatcher(this.#batcher as never, BATCHER);

    const insides = renderer as unknown as MeshInsides;
    const drawMesh = insides.drawMesh.bind(renderer);
    insides.drawMesh = (mesh, matrix) => {
      if (mesh instanceof Postponed) return this.#enqueue(mesh.node, this.view());
      this.#hasMeshes = true;
      drawMesh(mesh, matrix);
    };
  }

  /** A post effect that changes nothing. */
  get passThrough(): ColorMatrixEffect {
    this.#passThrough ??= new ColorMatrixEffect(this.#renderer as WebGLRenderer);
    return this.#passThrough;
  }

  view(): ArrayLike<number> {
    return this.#renderer.currentTransform.val;
  }

  /**
   * What writes no depth would be painted over by any mesh that is drawn later, however far away. So among meshes it
   * waits with melonJS's own transparent ones, unless it has a `view` because it needs the renderer's state as it is now.
   */
  add(node: number, owner: Renderable, view?: ArrayLike<number>): void {
    if (view || !this.#hasMeshes || !isPerspective(this.#renderer)) {
      this.#enqueue(node, view ?? this.view());
      return;
    }
    scratch.identity().translate(owner.pos.x, owner.pos.y, owner.depth);
    (this.#renderer as unknown as MeshInsides).queueTransparent(new Postponed(node), scratch, 0xffffffff, "normal");
  }

  #enqueue(node: number, view: ArrayLike<number>): void {
    const [queue, renderer] = [this.#queue, this.#renderer];
    const mode = renderer.getBlendMode();
    // The engine does its own blending, so melonJS must not add a pass for the mode.
    if (mode !== "normal") renderer.setBlendMode("normal");
    if ((renderer as WebGLRenderer).currentBatcher !== this.#batcher) renderer.setBatcher(BATCHER);
    for (let index = 0; index < 16 && queue.length > 0; index++) {
      if (view[index] !== queue.camera[index]) this.#batcher.flush();
    }
    if (queue.length === 0) {
      queue.camera.set(view);
      queue.camera.set(renderer.projectionMatrix.val, 16);
    }
    queue.push(node);
    if (mode !== "normal") renderer.setBlendMode(mode);
  }
}
