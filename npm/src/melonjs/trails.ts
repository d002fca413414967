import type { Renderable } from "melonjs";
import { TRAIL_DEFAULTS } from "../generated/settings.js";
import { Handle } from "../handle.js";
import { layerRecipe, reset, templateFor } from "../recipes.js";
import type { Axes, Color, TrailSettings } from "../types.js";
import { owned, push, toValue } from "../values.js";
import { checked, numbers, warn, wasm } from "../wasm.js";
import {
  BLEND_MODE,
  COMPLETE,
  EngineRenderable,
  findLoaded,
  HANDLE,
  PLACE,
  placeable,
  removeFromParent,
  SYNC,
  WAKE,
} from "./base.js";

/** What a trail follows: anything with a `pos`, or else a point itself. */
export type TrailTarget =
  Renderable | { pos: { x: number; y: number; z?: number } } | { x: number; y: number; z?: number };

/** Every option of a {@link Trail} or a {@link Trail3d}: melonJS's own, and emberwake's. */
export interface TrailOptions extends Partial<TrailSettings> {
  /** What it follows. Without one, its points come from `addPoint`. */
  target?: TrailTarget | null;
}

type Gradient = NonNullable<TrailSettings["gradient"]>;

const OPTIONS = Symbol("options");
const CHANGE = Symbol("change");

/** What both kinds of trail share. Their points lie in their parent's frame, whatever their own `pos`. */
export abstract class Ribbon extends EngineRenderable {
  /** What it follows. A new one starts a new ribbon, and the old one fades where it lies. */
  target: TrailTarget | null;
  /** @internal */
  [OPTIONS]: TrailOptions;
  readonly #type: "trail" | "trail3d";
  #followed?: TrailTarget;
  #width: number;
  #isWidthSet = false;
  /** A game may change the list in place, so we keep what the engine has beside it. */
  #widthCurve: number[];

  /** @internal */
  constructor(x: number, y: number, type: "trail" | "trail3d", { target, ...options }: TrailOptions) {
    const { widthStart, widthEnd, widthCurve, opacity, blendMode, tint } = options;
    const curve = Array.isArray(widthCurve) && widthCurve.length > 0 ? widthCurve : TRAIL_DEFAULTS.widthCurve;
    const own = { ...options, widthCurve: owned(curve), opacity: undefined };
    const isByAge = typeof widthStart === "number" || typeof widthEnd === "number";
    const width = isByAge ? Math.max(widthStart ?? TRAIL_DEFAULTS.width, widthEnd ?? 0) : options.width;
    super(x, y, width ?? TRAIL_DEFAULTS.width, 1, new Handle(templateFor(layerRecipe(type, own, findLoaded))), false);
    this.target = target ?? null;
    this[OPTIONS] = own;
    this.#type = type;
    this.#width = this.width;
    this.#widthCurve = [...curve];
    this.blendMode = this[BLEND_MODE] = blendMode ?? "normal";
    if (typeof opacity === "number") this.setOpacity(opacity);
    if (tint) {
      push(toValue(tint));
      const rgb = checked(wasm.read_color());
      this.tint.setColor(rgb >> 16, (rgb >> 8) & 255, rgb & 255);
    }
  }

  /** The most points in the ribbon. */
  get maxPoints(): number {
    return Math.max(2, Math.floor(this[OPTIONS].length ?? TRAIL_DEFAULTS.length));
  }

  set maxPoints(length: number) {
    if (this.#type === "trail3d") throw new TypeError("a Trail3d's maxPoints is fixed: give `length` when you make it");
    this[CHANGE]({ length });
  }

  /** How many milliseconds a point lasts. */
  get lifetime(): number {
    return this[OPTIONS].lifetime ?? TRAIL_DEFAULTS.lifetime;
  }

  set lifetime(lifetime: number) {
    if (lifetime !== this.lifetime) this[CHANGE]({ lifetime });
  }

  /** How far a point must be from the one before it. */
  get minDistance(): number {
    return this[OPTIONS].minDistance ?? TRAIL_DEFAULTS.minDistance;
  }

  set minDistance(minDistance: number) {
    if (minDistance !== this.minDistance) this[CHANGE]({ minDistance });
  }

  /** Factors on the width, evenly spaced from head to tail. */
  get widthCurve(): number[] {
    return this.#widthCurve;
  }

  set widthCurve(curve: number[]) {
    if (!Array.isArray(curve)) throw new TypeError("widthCurve must be a list of numbers");
    this[CHANGE]({ widthCurve: owned(curve) });
    this.#widthCurve = curve;
  }

  /** How many living points it holds. */
  get pointCount(): number {
    return wasm.count(this[HANDLE].node);
  }

  /** Adds a point, unless it is nearer to the last than `minDistance`. A flat trail lies at its own depth. */
  addPoint(x: number, y: number, z = 0): void {
    if (this[HANDLE].node === 0) return;
    wasm.add_point(this[HANDLE].node, x, y, this.#type === "trail3d" ? z : placeable(this.depth));
    this[WAKE]();
  }

  /** Drops every point. */
  clear(): void {
    wasm.clear(this[HANDLE].node);
    this.isDirty = true;
  }

  /** Ends the ribbon here, as for a teleport. It fades where it lies, and the next point starts another. */
  breakRibbon(): void {
    wasm.stop(this[HANDLE].node);
  }

  override destroy(...args: unknown[]): void {
    this.target = null;
    this.#followed = undefined;
    super.destroy(...args);
  }

  /** @internal */
  override [SYNC](): void {
    super[SYNC]();
    if (!Object.is(this.width, this.#width)) {
      this.#width = this.width;
      this.#isWidthSet = true;
      wasm.set_width(this[HANDLE].node, Math.max(this.#width, 0));
    }
    if (!areEqual(this.#widthCurve, this[OPTIONS].widthCurve as number[])) this.#takeCurve();
    this.#follow();
  }

  /** @internal */
  [COMPLETE](): void {
    if (this[OPTIONS].autoDestroyOnComplete) removeFromParent(this);
  }

  /** @internal If it throws, nothing has changed. */
  [CHANGE](change: TrailOptions): void {
    const [options, handle] = [{ ...this[OPTIONS], ...change, blendMode: "normal" }, this[HANDLE]];
    reset(handle.node, layerRecipe(this.#type, options, findLoaded), false);
    this[OPTIONS] = options;
    // The engine has gone back to the settings for what we override.
    this[BLEND_MODE] = "normal";
    handle.forgetDress();
    if (this.#isWidthSet) this.#width = Number.NaN;
    this.isDirty = true;
  }

  #takeCurve(): void {
    try {
      this[CHANGE]({ widthCurve: owned(this.#widthCurve) });
    } catch (error) {
      warn(`a change to a trail was ignored: ${error}`);
      this.#widthCurve = [...(this[OPTIONS].widthCurve as number[])];
    }
  }

  #follow(): void {
    const target = this.target as (Renderable & { x?: number; y?: number; z?: number }) | null;
    const point = target?.pos ?? target;
    const x = point?.x;
    // A renderable that has been destroyed has no `pos`.
    if (!target || typeof x !== "number") {
      if (this.#followed) wasm.stop(this[HANDLE].node);
      this.#followed = undefined;
      return;
    }
    const z = this.#type === "trail3d" ? ((point as { z?: number }).z ?? 0) : this.depth;
    const carrier = this[OPTIONS].blade && target.currentTransform ? target : undefined;
    if (target !== this.#followed) wasm.stop(this[HANDLE].node);
    this[PLACE](x, point?.y as number, z, carrier);
    this.#followed = target;
  }
}

/** melonJS's `Trail`: a flat ribbon that fades and tapers behind a target, or through the points that it is given. */
export class Trail extends Ribbon {
  /** @throws A `TypeError` or a `RangeError` that names the option at fault. */
  constructor(options: TrailOptions = {}) {
    super(0, 0, "trail", options);
  }
}

/** A ribbon through space, for a `Camera3d`. Its `pos` follows the middle of its points, so that it is sorted there. */
export class Trail3d extends Ribbon {
  /**
   * x and y do not move the ribbon.
   *
   * @throws A `TypeError` or a `RangeError` that names the option at fault.
   */
  constructor(x = 0, y = 0, options: TrailOptions = {}) {
    super(x, y, "trail3d", options);
  }

  /** Which way it faces: at the camera (`"spherical"`), at it but upright (`"cylindrical"` or `true`), or along its normal. */
  get billboard(): TrailSettings["billboard"] {
    return this[OPTIONS].billboard ?? "spherical";
  }

  set billboard(billboard: TrailSettings["billboard"]) {
    this[CHANGE]({ billboard });
  }

  /** Its facing while `billboard` is false. Assign a new one to change it. */
  get ribbonNormal(): Axes {
    return this[OPTIONS].ribbonNormal ?? [...TRAIL_DEFAULTS.ribbonNormal];
  }

  set ribbonNormal(ribbonNormal: Axes) {
    this[CHANGE]({ ribbonNormal });
  }

  /** A copy of its colours from head to tail. */
  get gradient(): Gradient {
    const { gradient, color } = this[OPTIONS];
    if (gradient) return toValue(gradient) as Gradient;
    push(toValue(color ?? TRAIL_DEFAULTS.color));
    const hex = `#${checked(wasm.read_color()).toString(16).padStart(6, "0")}`;
    return [`${hex}ff`, `${hex}00`];
  }

  /** Paints it one colour that fades to the tail. For a change in every frame, use `tint` on a white trail. */
  setColor(color: Color): this {
    this[CHANGE]({ color: toValue(color) as string, gradient: null, colorStart: null, colorEnd: null });
    return this;
  }

  /** Paints it with colours from head to tail. */
  setGradient(stops: Gradient): this {
    this[CHANGE]({ gradient: toValue(stops) as Gradient, colorStart: null, colorEnd: null });
    return this;
  }

  override update(dt: number): boolean {
    const isDirty = super.update(dt);
    if (wasm.find_middle(this[HANDLE].node)) {
      const [x, y, z] = numbers();
      this.pos.set(x, y);
      this.depth = z;
    }
    return isDirty;
  }
}

function areEqual(one: number[], other: number[]): boolean {
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return one.length === other.length;
}
