/**
 * melonJS's particles and trails, from emberwake's engine. Change the import, and nothing else:
 *
 * ```js
 * import { ParticleEmitter, Trail, Trail3d } from "emberwake/melonjs";
 * ```
 *
 * @module
 */

export { loadSoftwareRenderer } from "../canvas/software.js";
export type { EffectFile, Parameter, Particle, ParticleEvent, Picture } from "../types.js";
export { Effect, type EffectOptions } from "./effect.js";
export { ParticleEmitter, ParticleEmitterSettings } from "./emitter.js";
export { Trail, Trail3d, type TrailOptions, type TrailTarget } from "./trails.js";
