import { loader } from "melonjs";
import { Handle } from "../handle.js";
import { effectRecipe, templateFor } from "../recipes.js";
import type { EffectFile, EffectOptions as FileOptions, Parameter, ParticleEvent } from "../types.js";
import { wasm } from "../wasm.js";
import { COMPLETE, EngineRenderable, findLoaded, HANDLE, PLACE, removeFromParent, SYNC, WAKE } from "./base.js";

/** What an {@link Effect} takes beside its file. Pictures and WGSL that are not given here come from melonJS's loader. */
export interface EffectOptions extends FileOptions {
  /** Called when every layer has finished. */
  onComplete?: (this: Effect) => void;
  /** Removes it then. Left out, that is so if every layer that starts by itself asks for it. */
  autoDestroyOnComplete?: boolean;
}

/**
 * A layered effect file, played as one renderable. It starts by itself, in its first update.
 *
 * ```js
 * // Preloaded with { name: "blast", type: "json", src: "data/fx/blast.fx.json" }
 * world.addChild(new Effect(x, y, "blast", { autoDestroyOnComplete: true }));
 * ```
 */
export class Effect extends EngineRenderable {
  /** Called when every layer has finished. */
  onComplete: ((this: Effect) => void) | undefined;
  /** Whether it is then removed from its container. */
  autoDestroyOnComplete: boolean;

  /**
   * @param file The name of a file that the loader has loaded as `json`, or a parsed file.
   * @throws A `TypeError` or a `RangeError` that names the key at fault, or the file that is not loaded.
   */
  constructor(x: number, y: number, file: string | EffectFile | object, options: EffectOptions = {}) {
    const parsed = typeof file === "string" ? loader.getJSON(file) : file;
    if (typeof file === "string" && !parsed) {
      throw new RangeError(`no effect named ${JSON.stringify(file)} is loaded: preload it with the type "json"`);
    }
    const template = templateFor(effectRecipe(parsed, options, findLoaded));
    super(x, y, 0, 0, new Handle(template, options.seed), true);
    this.onComplete = options.onComplete;
    this.autoDestroyOnComplete = options.autoDestroyOnComplete ?? template.removesItself;
  }

  /** How many particles are alive, in all layers. */
  get count(): number {
    return wasm.count(this[HANDLE].node);
  }

  /** Ends every stream and lets every trail go. What shows fades away, and then it completes. */
  stop(): void {
    wasm.stop(this[HANDLE].node);
  }

  /** Goes to a time since its start, in milliseconds. 0 plays it again. */
  seek(millis: number): void {
    this[SYNC]();
    wasm.seek(this[HANDLE].node, millis);
    this[WAKE]();
  }

  /** Sets one of the file's `parameters`. It is cheap enough for every frame. */
  setParameter(name: string, value: Parameter): void {
    this[HANDLE].setParameter(name, value);
  }

  /** Slows it down or speeds it up. */
  setTimeScale(scale: number): void {
    wasm.set_time_scale(this[HANDLE].node, scale);
  }

  /** Thins its births evenly, from 1 down to 0, for a slower machine. */
  setQuality(quality: number): void {
    wasm.set_quality(this[HANDLE].node, quality);
  }

  /** The deaths and hits of the last update, in the layers that have `reportEvents`. */
  getEvents(): ParticleEvent[] {
    return this[HANDLE].events();
  }

  /** @internal */
  override [SYNC](): void {
    if (this[HANDLE].node === 0) return;
    super[SYNC]();
    this[PLACE](this.pos.x, this.pos.y, this.depth, this);
  }

  /** @internal */
  [COMPLETE](): void {
    this.onComplete?.call(this);
    if (this.autoDestroyOnComplete) removeFromParent(this);
  }
}
