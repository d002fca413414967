import type { Template } from "./recipes.js";
import type { Parameter, Particle, ParticleEvent, Vector } from "./types.js";
import { push, toValue } from "./values.js";
import { checked, inbox, wasm } from "./wasm.js";

/** The bits of what `wasm.update` returns. */
export const [HAS_COMPLETED, IS_BUSY] = [1, 2];

const finaliser = new FinalizationRegistry<number>((node) => wasm.free_node(node));

/** Owns one node of the engine, and frees it at the latest when it is itself collected. */
export class Handle {
  /** 0 once it is freed. The engine ignores calls on that. */
  node: number;
  #opacity = Number.NaN;
  #tint = Number.NaN;

  constructor(template: Template, seed = Math.random() * Number.MAX_SAFE_INTEGER) {
    this.node = wasm.make_instance(template.node, seed);
    finaliser.register(this, this.node, this);
  }

  free(): void {
    finaliser.unregister(this);
    wasm.free_node(this.node);
    this.node = 0;
  }

  /** Tells the engine only of changes. The tint is `0xRRGGBB`. */
  dress(opacity: number, tint: number): void {
    if (opacity !== this.#opacity) wasm.set_opacity(this.node, opacity);
    if (tint !== this.#tint) wasm.set_tint(this.node, tint);
    this.#opacity = opacity;
    this.#tint = tint;
  }

  /** For when new settings have overwritten the opacity and the tint. */
  forgetDress(): void {
    this.#opacity = this.#tint = Number.NaN;
  }

  setParameter(name: string, value: Parameter): void {
    const read = toValue(value);
    push(String(name));
    push(read);
    checked(wasm.set_parameter(this.node));
  }

  particles(): Particle[] {
    return this.#collect(wasm.list_particles, (row) => ({
      pos: vector(row, 0),
      vel: vector(row, 3),
      tint: [row[6], row[7], row[8]],
      scale: row[9],
      alpha: row[10],
      rotation: row[11],
      cell: row[12],
    }));
  }

  events(): ParticleEvent[] {
    return this.#collect(wasm.list_events, (row) => ({
      layer: row[0],
      kind: row[1] ? "hit" : "death",
      pos: vector(row, 3),
      vel: vector(row, 6),
      normal: vector(row, 9),
    }));
  }

  #collect<T>(list: (node: number) => void, read: (row: Float32Array) => T): T[] {
    const items: T[] = [];
    inbox.receive = (row) => items.push(read(row));
    list(this.node);
    inbox.receive = () => {};
    return checked(items);
  }
}

function vector(row: Float32Array, at: number): Vector {
  return { x: row[at], y: row[at + 1], z: row[at + 2] };
}
