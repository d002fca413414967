import {
  type Camera2d,
  type Container,
  event,
  loader,
  Matrix3d,
  Renderable,
  type Renderer,
  type Vector2d,
} from "melonjs";
import { HAS_COMPLETED, type Handle, IS_BUSY } from "../handle.js";
import { type Finder, forgetTemplates } from "../recipes.js";
import { push, toValue } from "../values.js";
import { numbers, wasm } from "../wasm.js";
import { CanvasDrawer, drawerOf, GpuDrawer } from "./drawers.js";
import { giveBackVectors, watchVectors } from "./vectors.js";

// Symbols keep our members out of the way of a game's subclasses.
/** @internal */
export const HANDLE = Symbol("handle");
/** @internal */
export const SYNC = Symbol("sync");
/** @internal */
export const PLACE = Symbol("place");
/** @internal */
export const WAKE = Symbol("wake");
/** @internal */
export const COMPLETE = Symbol("complete");
/** @internal */
export const BLEND_MODE = Symbol("blend mode");

const scratch = new Matrix3d();
/** What melonJS's published types leave out. */
const insides = Renderable.prototype as unknown as {
  destroy(...args: unknown[]): void;
  getLocalTransform(out: Matrix3d): Matrix3d;
};

event.on(event.GAME_RESET, forgetTemplates);

/** @internal Pictures are loaded as `image`, and WGSL as `binary`, under a file's name with or without its extension. */
export const findLoaded: Finder = (name, isShader) => {
  if (!isShader) return loader.getImage(name) as HTMLImageElement | null;
  const bytes = loader.getBinary(name) ?? loader.getBinary(name.replace(/^.*\/|\.wgsl$/g, ""));
  return bytes && new TextDecoder().decode(bytes as ArrayBuffer);
};

/** What `preDraw` leaves for `draw` and `postDraw`, when it goes through melonJS's own. */
interface Staging {
  view?: Float32Array;
  /** Going off screen resets the renderer's opacity, so this is what it was. */
  opacity: number;
  isPadded: boolean;
}

/** A renderable that the engine simulates and draws. */
export abstract class EngineRenderable extends Renderable {
  /** @internal */
  readonly [HANDLE]: Handle;
  /** @internal The one that the engine was last told of. */
  [BLEND_MODE] = "normal";
  /** Whether the engine is given its transform. If not, the renderer applies it. */
  readonly #isPlaced: boolean;
  readonly #vectors: Vector2d[];
  #isBusy = false;
  #jumps = false;
  #staging?: Staging;
  /** Where it last stood among its siblings. */
  #index = 0;

  /** @internal */
  constructor(x: number, y: number, width: number, height: number, handle: Handle, isPlaced: boolean) {
    const stopWatching = watchVectors();
    super(x, y, width, height);
    this.#vectors = stopWatching();
    this[HANDLE] = handle;
    this.#isPlaced = isPlaced;
    this.alwaysUpdate = true;
    this.anchorPoint.set(0, 0);
  }

  /** Also true whenever it may have something to show, since that can be far from its bounds. */
  override get inViewport(): boolean {
    return this.#isBusy || super.inViewport;
  }

  override set inViewport(value: boolean) {
    // A store through `super` is never optimised, and containers set this in every update.
    if (value !== super.inViewport) super.inViewport = value;
  }

  /** Advances it by `dt` milliseconds, and returns whether it needs drawing. */
  override update(dt: number): boolean {
    if (this[HANDLE].node === 0) return false;
    this[SYNC]();
    const news = wasm.update(this[HANDLE].node, dt);
    const wasBusy = this.#isBusy;
    this.#isBusy = (news & IS_BUSY) !== 0;
    if (news & HAS_COMPLETED) this[COMPLETE]();
    return wasBusy || this.#isBusy || this.isDirty;
  }

  /** Nothing is born or drawn on the way from where it was before it was added, as when it comes out of a pool. */
  override onActivateEvent(..._args: unknown[]): void {
    this.#jumps = true;
  }

  override preDraw(renderer: Renderer): void {
    this.#staging = undefined;
    if (this[HANDLE].node === 0 || this.#isBare()) return;
    const drawer = drawerOf(renderer);
    const effects = drawer instanceof GpuDrawer ? this.postEffects.filter((it) => it.enabled !== false).length : 0;
    const staging = {
      view: this.#isPlaced && !isUntransformed(this) ? Float32Array.from(drawer.view(this)) : undefined,
      opacity: effects > 0 ? renderer.globalAlpha() * this.alpha : 1,
      isPadded: effects === 1,
    };
    this.#withEffects(renderer, staging, () => super.preDraw(renderer as never));
    this.#staging = staging;
  }

  override draw(renderer: Renderer, viewport?: Camera2d): void {
    const [drawer, staging, handle] = [drawerOf(renderer), this.#staging, this[HANDLE]];
    if (this.#isBusy && handle.node !== 0) {
      // It may have been moved since its update.
      this[SYNC]();
      const { r, g, b } = this.tint;
      handle.dress(renderer.globalAlpha() * (staging?.opacity ?? this.alpha), (r << 16) | (g << 8) | b);
      drawer.add(handle.node, this, staging && (staging.view ?? drawer.view(this)));
    }
    if (drawer instanceof CanvasDrawer && (staging || !viewport || !this.#isFollowedByItsLike())) drawer.flush();
  }

  override postDraw(renderer: Renderer): void {
    const staging = this.#staging;
    this.#staging = undefined;
    if (staging) this.#withEffects(renderer, staging, () => super.postDraw(renderer as never));
    this.isDirty = false;
  }

  /** Frees its memory in the engine. A container calls this when it removes it. */
  destroy(...args: unknown[]): void {
    if (this[HANDLE].node === 0) return;
    this[HANDLE].free();
    this.#isBusy = false;
    insides.destroy.apply(this, args);
    giveBackVectors(this, this.#vectors);
  }

  /** @internal Tells the engine of what a game changes without telling us. */
  [SYNC](): void {
    if (this.blendMode === this[BLEND_MODE]) return;
    this[BLEND_MODE] = this.blendMode;
    push(toValue(this.blendMode));
    wasm.set_blend_mode(this[HANDLE].node);
  }

  /** @internal Puts the node's origin at a point of its parent's frame, as `carrier` turns and scales that. */
  [PLACE](x: number, y: number, depth: number, carrier: Renderable | undefined): void {
    const { node } = this[HANDLE];
    const z = placeable(depth);
    if (!carrier || isUntransformed(carrier)) wasm.place(node, x, y, z, this.#jumps);
    else {
      const matrix = numbers();
      matrix.set(insides.getLocalTransform.call(carrier, scratch).translate(x, y, 0).val);
      matrix[14] += z;
      wasm.place_by_matrix(node, this.#jumps);
    }
    this.#jumps = false;
  }

  /** @internal */
  [WAKE](): void {
    this.#isBusy = this[HANDLE].node !== 0;
  }

  /** @internal */
  abstract [COMPLETE](): void;

  /** With nothing to mask, filter or draw besides, it needs none of the renderer's state, and so breaks no batch. */
  #isBare(): boolean {
    const own = EngineRenderable.prototype;
    const isStock = this.draw === own.draw && this.preDraw === own.preDraw && this.postDraw === own.postDraw;
    return isStock && !this.mask && this.postEffects.length === 0 && (this.#isPlaced || isUntransformed(this));
  }

  /** melonJS goes off screen only for two effects or more. One alone it would put in the place of its sprite shader. */
  #withEffects(renderer: Renderer, { isPadded }: Staging, act: () => void): void {
    const effects = this.postEffects;
    if (isPadded) this.postEffects = [(drawerOf(renderer) as GpuDrawer).passThrough, ...effects];
    try {
      act();
    } finally {
      this.postEffects = effects;
    }
  }

  /** The Canvas renderer has no batches, so we look ahead at what the container will draw next. */
  #isFollowedByItsLike(): boolean {
    if (this.floating) return false;
    const siblings: Renderable[] = (this.ancestor as Container | undefined)?.getChildren?.() ?? [];
    if (siblings[this.#index] !== this) this.#index = siblings.indexOf(this);
    for (let index = this.#index - 1; index >= 0; index--) {
      const next = siblings[index];
      if (next.floating) return false;
      if (next.inViewport) return next instanceof EngineRenderable && next.#isBare();
    }
    return false;
  }
}

/** @internal Games put things on top with a z of `Infinity`, which is an order and not a place. */
export function placeable(z: number): number {
  return Math.abs(z) < 1e9 ? z : 0;
}

function isUntransformed(it: Renderable): boolean {
  const isUpright = !it.isFlippedX && !it.isFlippedY && (!it.autoTransform || it.currentTransform.isIdentity());
  return isUpright && it.anchorPoint.x === 0 && it.anchorPoint.y === 0;
}

/** @internal Removal waits until the container has finished its update. */
export function removeFromParent(it: Renderable): void {
  (it.ancestor as Container | undefined)?.removeChild?.(it);
}
