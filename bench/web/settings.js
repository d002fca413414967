// The scenes as settings, which stock melonJS and emberwake both take.
import { COLORS, FOUNTAIN, STEP, softSprite, TRAIL_WIDTH } from "./scenes.js";

/** @import { EmitterSettings, TrailSettings } from "emberwake" */
/** @import { Scene } from "./scenes.js" */

/** @type {(scene: Scene) => Partial<EmitterSettings>} */
export function fountain({ each, moves }) {
  const { life, speed, halfAngle, gravity } = FOUNTAIN;
  return {
    image: softSprite(),
    // melonJS 20.7 has no colour over life, and takes the one tint.
    tint: "#ff8020",
    tintOverLife: COLORS.map((color) => `#${color.toString(16)}`),
    blendMode: "additive",
    totalParticles: each,
    maxParticles: Math.ceil((1.02 * each * STEP) / 1.5),
    frequency: 1,
    minLife: life[0] * 1000,
    maxLife: life[1] * 1000,
    angleVariation: halfAngle,
    gravity: gravity * STEP * STEP,
    speed: ((speed[1] + speed[0]) / 2) * STEP,
    speedVariation: ((speed[1] - speed[0]) / 2) * STEP,
    referenceSpace: moves ? "world" : "local",
  };
}

/** @type {(scene: Scene) => Partial<TrailSettings>} */
export function trail({ each }) {
  return { length: each, width: TRAIL_WIDTH, lifetime: 1000, blendMode: "additive" };
}
