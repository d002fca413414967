import type {
  EmitterSettings as EmitterValues,
  LayerSettings,
  TrailSettings as TrailValues,
} from "./generated/settings.js";

/** A CSS colour, or a melonJS `Color`. */
export type Color = string | { toRGBA(): string };

/** `[x, y]`, `[x, y, z]` or a melonJS vector. */
export type Axes = readonly number[] | { x: number; y: number; normalize(): unknown };

/** The value of a parameter: a number, a list of 2 to 4 numbers, or a colour. */
export type Parameter = number | readonly number[] | Color;

/**
 * An image that has loaded, a canvas, or RGBA bytes with straight alpha. Its pixels are read once, when it is first used.
 */
export type Picture = CanvasImageSource | { width: number; height: number; data: Uint8Array | Uint8ClampedArray };

/** What an emitter launches, and how often. A tick is 1/60 s. */
export interface EmitterSettings extends EmitterValues {
  /** A picture, or the name of a built-in one such as `"glow"`. Without it, particles are squares. */
  image: Picture | string | null | undefined;
  /** The picture in which particles are born, for the shape `"picture"`. */
  shapeImage?: Picture | string | null;
  /** Fixes the random draws. It counts only when the emitter is made. */
  seed?: number;
}

/** How a trail's ribbon is shaped and painted. */
export interface TrailSettings extends TrailValues {
  /** A picture, or the name of a built-in one such as `"beam"`. Its left side is at the head. */
  texture: Picture | string | null | undefined;
}

/** One layer of an {@link EffectFile}. */
export type Layer = Partial<LayerSettings> &
  (
    | { type?: "emitter"; settings?: Partial<EmitterValues> }
    | { type: "trail" | "trail3d"; settings?: Partial<TrailValues> }
  );

/** An effect file, parsed: layers, or the settings of one emitter. */
export type EffectFile = { format?: string; version?: number; parameters?: Record<string, Parameter> } & (
  | { layers: Layer[] }
  | Layer
);

/** What an effect needs beside its file. */
export interface EffectOptions {
  /** The pictures that its layers name. One replaces a built-in of the same name. */
  images?: Record<string, Picture>;
  /** The text of the WGSL files that its layers name. They run only on WebGPU. */
  shaders?: Record<string, string>;
  /** Fixes the random draws. */
  seed?: number;
}

/** A point or a direction: x right, y down and z into the screen. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A live particle, as it is now. Changing this changes nothing. */
export interface Particle {
  pos: Vector;
  /** In pixels a tick. */
  vel: Vector;
  /** Red, green and blue, from 0 to 1. */
  tint: [number, number, number];
  scale: number;
  alpha: number;
  /** Clockwise, in radians. */
  rotation: number;
  /** Which cell of its sheet it shows. */
  cell: number;
}

/** A death or a hit, of an emitter that has `reportEvents`. */
export interface ParticleEvent {
  kind: "death" | "hit";
  /** The number of its layer in an effect. */
  layer: number;
  pos: Vector;
  /** Just before, in pixels a tick. */
  vel: Vector;
  /** The way that the surface faces, for a hit. */
  normal: Vector;
}
