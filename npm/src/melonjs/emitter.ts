import { type Container, game, Matrix3d, type Renderable } from "melonjs";
import { EMITTER_DEFAULTS } from "../generated/settings.js";
import { Handle } from "../handle.js";
import { layerRecipe, type Recipe, reset, templateFor } from "../recipes.js";
import type { EmitterSettings, Particle, ParticleEvent } from "../types.js";
import { owned } from "../values.js";
import { checked, numbers, warn, wasm } from "../wasm.js";
import {
  BLEND_MODE,
  COMPLETE,
  EngineRenderable,
  findLoaded,
  HANDLE,
  PLACE,
  removeFromParent,
  SYNC,
  WAKE,
} from "./base.js";

/** Every setting of a {@link ParticleEmitter}: melonJS's own, and emberwake's. A tick is 1/60 s. */
export interface ParticleEmitterSettings extends Omit<EmitterSettings, "referenceSpace"> {
  /** Whether particles move with the emitter (`"local"`), stay in its parent (`"world"`), or ride with a container. */
  referenceSpace: "local" | "world" | Container;
  /** Called once the emitter has stopped launching and its last particle has died. */
  onComplete: ((this: ParticleEmitter) => void) | undefined;
}

type Settings = ParticleEmitterSettings;

/** The default of every setting. A change to it reaches emitters that are made or reset later. */
export const ParticleEmitterSettings = {
  ...EMITTER_DEFAULTS,
  tint: "#fff",
  image: undefined,
  onComplete: undefined,
} as unknown as Settings;

const PAIRS = Object.keys(EMITTER_DEFAULTS).flatMap((key) =>
  key.startsWith("min") ? [[key, `max${key.slice(3)}`]] : [],
);
/** What is born while its image is still loading does not show. */
const UNSEEN = { image: null, textureSize: 0, framewidth: null, frameheight: null, frames: null };
const [first, second] = [new Matrix3d(), new Matrix3d()];

/**
 * melonJS's `ParticleEmitter`, simulated in WebAssembly and posed on the GPU. It launches nothing until it is told to
 * {@link streamParticles} or {@link burstParticles}.
 */
export class ParticleEmitter extends EngineRenderable {
  readonly #values: Settings;
  #watched?: Settings;
  /** The container whose frame the engine has attached. */
  #frame?: Container;

  /**
   * Centres the area of births on (x, y). From then on, `pos` is that area's top-left corner.
   *
   * @throws A `RangeError` for a sheet that does not fit, or a number out of range. A `TypeError` for anything else.
   */
  constructor(x: number, y: number, settings: Partial<ParticleEmitterSettings> = {}) {
    const values = filled(settings);
    const { width, height } = values;
    super(x - width / 2, y - height / 2, width, height, new Handle(templateFor(recipeOf(values)), values.seed), true);
    this.#values = lowered(values);
    this.#adopt();
  }

  /** Every value in force. A write to one reaches later births, and throws if it is refused. */
  get settings(): ParticleEmitterSettings {
    this[SYNC]();
    this.#watched ??= new Proxy(this.#values, {
      set: (_, key, value) => this.#write(key as keyof Settings, value),
      deleteProperty: (_, key) => this.#write(key as keyof Settings, undefined),
    });
    return this.#watched;
  }

  set settings(settings: Partial<ParticleEmitterSettings>) {
    this.reset(settings);
  }

  /** The frame that particles live in. Changing it moves nothing on screen. */
  get referenceSpace(): "local" | "world" | Container {
    return this.#values.referenceSpace;
  }

  set referenceSpace(space: "local" | "world" | Container) {
    this.#write("referenceSpace", space);
  }

  /**
   * Replaces every setting, so those left out return to their defaults. Live particles and a running stream go on. The
   * area is resized, about its centre, only if `width` or `height` is given. If it throws, nothing has changed.
   */
  reset(settings: Partial<ParticleEmitterSettings> = {}): void {
    if (this[HANDLE].node === 0) return;
    this[SYNC]();
    const values = filled(settings);
    values.width = settings.width ?? this.width;
    values.height = settings.height ?? this.height;
    reset(this[HANDLE].node, recipeOf(values), true);
    for (const key in this.#values) if (!(key in values)) Reflect.deleteProperty(this.#values, key);
    Object.assign(this.#values, lowered(values));
    this.#adopt();
  }

  /** Streams for this many milliseconds, or for its `duration`. */
  streamParticles(duration?: number): void {
    this[SYNC]();
    wasm.stream(this[HANDLE].node, typeof duration === "number" ? duration : Number.NaN);
    this[WAKE]();
  }

  /** Ends the stream. Live particles carry on. */
  stopStream(): void {
    wasm.stop(this[HANDLE].node);
  }

  /** Whether a stream is running. */
  isRunning(): boolean {
    return wasm.is_streaming(this[HANDLE].node) !== 0;
  }

  /** Ends any stream, and launches this many at once, or its `totalParticles`. */
  burstParticles(total?: number): void {
    wasm.stop(this[HANDLE].node);
    this.addParticles(typeof total === "number" ? total : Number.NaN);
  }

  /** Launches this many at once, and leaves a stream running. */
  addParticles(count: number): void {
    this[SYNC]();
    checked(wasm.burst(this[HANDLE].node, count));
    this[WAKE]();
  }

  /** A random offset from 0 to its width. */
  getRandomPointX(): number {
    return Math.random() * this.width;
  }

  /** A random offset from 0 to its height. */
  getRandomPointY(): number {
    return Math.random() * this.height;
  }

  /**
   * The live particles, oldest first, in its parent's frame. Reading `length` is free. Reading a particle poses them all,
   * and gives a copy.
   */
  getChildren(): readonly Particle[] {
    const handle = this[HANDLE];
    let particles: Particle[] | undefined;
    const all = (): Particle[] => {
      particles ??= handle.particles();
      return particles;
    };
    return new Proxy<Particle[]>([], {
      get: (_, key) => (key === "length" ? (particles?.length ?? wasm.count(handle.node)) : Reflect.get(all(), key)),
      has: (_, key) => key in all(),
    });
  }

  /** The deaths and hits of the last update, if `reportEvents` is set. */
  getEvents(): ParticleEvent[] {
    return this[HANDLE].events();
  }

  /** @internal */
  override [SYNC](): void {
    if (this[HANDLE].node === 0) return;
    const [values, { pos, width, height }] = [this.#values, this];
    if (this.blendMode !== this[BLEND_MODE]) {
      values.blendMode = this.blendMode;
      values.textureAdditive = false;
      super[SYNC]();
    }
    if (!Object.is(width, values.width) || !Object.is(height, values.height)) this.#retake({ width, height });
    this[PLACE](pos.x + width / 2, pos.y + height / 2, this.depth, this);
    if (this.#frame || typeof values.referenceSpace !== "string") this.#followFrame();
  }

  /** @internal */
  [COMPLETE](): void {
    const { onComplete } = this.#values;
    if (typeof onComplete === "function") onComplete.call(this);
    if (this.#values.autoDestroyOnComplete) removeFromParent(this);
  }

  /** Brings the renderable into line with settings that the engine has taken. */
  #adopt(key?: keyof Settings): void {
    const { width, height, floating, blendMode, textureAdditive } = this.#values;
    if (width !== this.width || height !== this.height) {
      const { centerX, centerY } = this;
      this.resize(width, height).centerOn(centerX, centerY);
    }
    if (!key || key === "floating") this.floating = Boolean(floating);
    this.blendMode = this[BLEND_MODE] = textureAdditive && blendMode === "normal" ? "additive" : blendMode;
    this.#followFrame();
    this.isDirty = true;
    const { image } = this.#values;
    if (isLoading(image)) image.addEventListener("load", () => this.#retake({}), { once: true });
  }

  #write(key: keyof Settings, given: unknown): true {
    const [values, { node }] = [this.#values, this[HANDLE]];
    const value = given ?? ParticleEmitterSettings[key];
    this[SYNC]();
    if (values[key] === value && !Array.isArray(value)) return true;
    const changed = { ...values, [key]: owned(value) };
    const isAim = (key === "angle" || key === "elevation") && typeof value === "number";
    const isForEngine = key in EMITTER_DEFAULTS || key === "image" || key === "shapeImage";
    if (isAim) checked(wasm.aim(node, changed.angle, changed.elevation));
    // A minimum may pass its maximum just until that is written too, so `settings` keeps it as it is given.
    else if (isForEngine) reset(node, recipeOf(lowered({ ...changed })), false);
    Object.assign(values, { [key]: changed[key] });
    if (node !== 0) this.#adopt(key);
    return true;
  }

  /** For a change that has no caller to throw to. */
  #retake(change: Partial<Settings>): void {
    const { width, height } = Object.assign(this.#values, change);
    try {
      const values = lowered({ ...this.#values, width: Math.abs(width), height: Math.abs(height) });
      reset(this[HANDLE].node, recipeOf(values), false);
    } catch (error) {
      warn(`a change to an emitter was ignored: ${error}`);
    }
  }

  /** The engine's world is our parent's frame. A container that has been destroyed leaves particles in ours. */
  #followFrame(): void {
    const [space, { node }] = [this.#values.referenceSpace, this[HANDLE]];
    const frame = typeof space === "string" || !space.pos || space === (this as Renderable) ? undefined : space;
    if (frame) {
      const parent = this.ancestor && !this.floating ? this.ancestor.getWorldTransform(first) : first.identity();
      numbers().set(parent.invert().multiply(frame.getWorldTransform(second)).val);
      if (frame === this.#frame) wasm.move_frame(node);
      else wasm.attach_frame(node);
    } else if (this.#frame || typeof space !== "string") wasm.detach_frame(node, space !== "world");
    this.#frame = frame;
  }
}

/** With the defaults, and with lists of its own. Like a sprite, it is smoothed only if the game's renderer smooths. */
function filled(given: Partial<Settings>): Settings {
  const values: Record<string, unknown> = { ...ParticleEmitterSettings };
  if (values.filter === "linear" && game?.renderer?.getDefaultTextureFilter() === "nearest") values.filter = "nearest";
  for (const [key, value] of Object.entries(given)) {
    if (value !== undefined && value !== null) values[key] = owned(value);
  }
  return values as unknown as Settings;
}

/** As the engine has taken them. */
function lowered(values: Settings): Settings {
  const numbers = values as unknown as Record<string, number>;
  for (const [min, max] of PAIRS) if (numbers[min] > numbers[max]) numbers[min] = numbers[max];
  return values;
}

/** melonJS itself sees to `floating`, and we to a container's frame. */
function recipeOf(values: Settings): Recipe {
  const referenceSpace = typeof values.referenceSpace === "string" ? values.referenceSpace : "world";
  const standIn = isLoading(values.image) ? UNSEEN : {};
  return layerRecipe("emitter", { ...values, ...standIn, referenceSpace, floating: false }, findLoaded);
}

function isLoading(image: unknown): image is HTMLImageElement {
  return (image as HTMLImageElement | undefined)?.complete === false;
}
