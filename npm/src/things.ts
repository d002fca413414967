// Emitters, trails and effects for programs with no engine of their own. They also run with no canvas, as under Node.

import { HAS_COMPLETED, Handle, IS_BUSY } from "./handle.js";
import { effectRecipe, layerRecipe, reset, type Template, templateFor } from "./recipes.js";
import type {
  Color,
  EffectFile,
  EffectOptions,
  EmitterSettings,
  Parameter,
  Particle,
  ParticleEvent,
  TrailSettings,
} from "./types.js";
import { push, toValue } from "./values.js";
import { checked, numbers, wasm } from "./wasm.js";

/** What emitters, trails and effects share. x points right, y down and z into the screen, and times are milliseconds. */
export abstract class Thing {
  /** @internal */
  readonly handle: Handle;
  /** Whether it has run and has nothing left to show. */
  isComplete = false;

  /** @internal */
  constructor(template: Template, seed?: number) {
    this.handle = new Handle(template, seed);
  }

  /** How many particles are alive. For a trail, how many living points it holds. */
  get count(): number {
    return wasm.count(this.handle.node);
  }

  /** Advances it, and returns whether it has just completed. A long step is quick, and gives what short ones give. */
  update(millis: number): boolean {
    const news = wasm.update(this.handle.node, millis);
    this.isComplete = (news & HAS_COMPLETED) !== 0 || (this.isComplete && (news & IS_BUSY) === 0);
    return (news & HAS_COMPLETED) !== 0;
  }

  /** Says where it stands at the end of the next update. It travels there in a straight line, and a trail follows. */
  setPosition(x: number, y: number, z = 0): void {
    wasm.place(this.handle.node, x, y, z, false);
  }

  /** As {@link setPosition}, with a turn and a scale: the 16 numbers of a matrix, column by column. */
  setTransform(matrix: ArrayLike<number>): void {
    if (matrix.length !== 16) throw new RangeError(`a transform has 16 numbers, not ${matrix.length}`);
    numbers().set(matrix);
    wasm.place_by_matrix(this.handle.node, false);
  }

  /** Moves it with nothing born or drawn on the way. */
  teleport(x: number, y: number, z = 0): void {
    wasm.place(this.handle.node, x, y, z, true);
  }

  /** Fades all of it, from 1 down to 0. */
  setOpacity(opacity: number): void {
    wasm.set_opacity(this.handle.node, opacity);
  }

  /** Multiplies the colour of all of it. */
  setTint(tint: Color): void {
    push(String(toValue(tint)));
    wasm.set_tint(this.handle.node, checked(wasm.read_color()));
  }

  /** Ends streams and lets ribbons go. What shows fades away, and then it completes. */
  stop(): void {
    wasm.stop(this.handle.node);
  }

  /** The live particles, oldest first. It poses them all, which drawing does not need. */
  particles(): Particle[] {
    return this.handle.particles();
  }

  /** The deaths and hits of the last update, where `reportEvents` is set. */
  events(): ParticleEvent[] {
    return this.handle.events();
  }

  /** Frees its memory at once, and not when it is collected. After that it does nothing. */
  destroy(): void {
    this.handle.free();
  }
}

/** The layers of an effect file, played as one thing. It starts by itself, in its first update. */
export class Effect extends Thing {
  /** Whether any of it leaves the plane, so that a perspective camera suits it. */
  readonly is3d: boolean;

  /**
   * @param file A parsed effect file, or one of `emberwake/presets`.
   * @throws A `TypeError` or a `RangeError` that names the key at fault.
   */
  constructor(file: EffectFile | object, options: EffectOptions = {}) {
    const template = templateFor(effectRecipe(file, options));
    super(template, options.seed);
    this.is3d = template.is3d;
  }

  /** Sets one of the file's `parameters`. It is cheap enough for every frame. */
  setParameter(name: string, value: Parameter): void {
    this.handle.setParameter(name, value);
  }

  /** Goes to a time since its start. 0 plays it again. */
  seek(millis: number): void {
    wasm.seek(this.handle.node, millis);
  }

  /** Slows it down or speeds it up. */
  setTimeScale(scale: number): void {
    wasm.set_time_scale(this.handle.node, scale);
  }

  /** Thins its births evenly, from 1 down to 0, for a slower machine. */
  setQuality(quality: number): void {
    wasm.set_quality(this.handle.node, quality);
  }
}

/** A source of particles. It launches nothing until it is told to {@link stream} or {@link burst}. */
export class Emitter extends Thing {
  /** @throws A `TypeError` or a `RangeError` that names the setting at fault. */
  constructor(settings: Partial<EmitterSettings> = {}) {
    super(templateFor(layerRecipe("emitter", settings)), settings.seed);
  }

  /** Whether a stream is running. */
  get isStreaming(): boolean {
    return wasm.is_streaming(this.handle.node) !== 0;
  }

  /** Streams for this long, or for its `duration`. */
  stream(millis = Number.NaN): void {
    wasm.stream(this.handle.node, millis);
    this.isComplete = false;
  }

  /** Launches this many at once, or its `totalParticles`. A stream keeps running. */
  burst(count = Number.NaN): void {
    checked(wasm.burst(this.handle.node, count));
    this.isComplete = false;
  }

  /** Turns later launches. It is cheap enough for every frame. */
  aim(angle: number, elevation = 0): void {
    checked(wasm.aim(this.handle.node, angle, elevation));
  }

  /** Replaces every setting. Live particles finish as they began. If it throws, nothing has changed. */
  reset(settings: Partial<EmitterSettings> = {}): void {
    reset(this.handle.node, layerRecipe("emitter", settings), true);
  }
}

/** A ribbon behind wherever {@link setPosition} moves it, or through the points of {@link addPoint}. */
export class Trail extends Thing {
  readonly #type: "trail" | "trail3d";

  /**
   * @param is3d Makes it a ribbon through space, which needs a perspective camera.
   * @throws A `TypeError` or a `RangeError` that names the setting at fault.
   */
  constructor(settings: Partial<TrailSettings> = {}, is3d = false) {
    const type = is3d ? "trail3d" : "trail";
    super(templateFor(layerRecipe(type, settings)));
    this.#type = type;
  }

  /** Adds a point now, unless it is nearer to the last than `minDistance`. */
  addPoint(x: number, y: number, z = 0): void {
    wasm.add_point(this.handle.node, x, y, z);
  }

  /** Drops every point. */
  clear(): void {
    wasm.clear(this.handle.node);
  }

  /** Sets the full width. It is free to change in every frame. */
  setWidth(width: number): void {
    wasm.set_width(this.handle.node, width);
  }

  /** Replaces every setting, and keeps the points. If it throws, nothing has changed. */
  reset(settings: Partial<TrailSettings> = {}): void {
    reset(this.handle.node, layerRecipe(this.#type, settings), true);
  }
}
