import { type Camera, Renderer } from "./renderer.js";
import { Effect } from "./things.js";
import type { EffectFile, EffectOptions } from "./types.js";

/** An effect that plays on a canvas by itself. */
export interface Playback {
  /** To move, stop or change it. */
  readonly effect: Effect;
  /** Ends the animation at once, clears the canvas and frees everything. */
  destroy(): void;
}

/**
 * Plays an effect in the middle of a canvas, which it clears in every frame. One that leaves the plane is seen in
 * perspective.
 *
 * ```js
 * import { play } from "emberwake";
 * import { campfire } from "emberwake/presets";
 * play(document.querySelector("canvas"), campfire);
 * ```
 *
 * @throws A `TypeError` or a `RangeError` that names the key at fault.
 */
export function play(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  file: EffectFile | object,
  options: EffectOptions & { camera?: Camera } = {},
): Playback {
  const effect = new Effect(file, options);
  const renderer = new Renderer(canvas);
  const camera: Camera = { centre: [0, 0], fieldOfView: effect.is3d ? Math.PI / 3 : 0, ...options.camera };
  let before: number | undefined;
  let isBlank = false;
  let request = requestAnimationFrame(function frame(now: number): void {
    request = requestAnimationFrame(frame);
    effect.update(now - (before ?? now));
    before = now;
    if (!(isBlank && effect.isComplete)) renderer.draw(effect, camera);
    isBlank = effect.isComplete;
  });
  return {
    effect,
    destroy(): void {
      cancelAnimationFrame(request);
      renderer.draw([]);
      renderer.destroy();
      effect.destroy();
    },
  };
}
