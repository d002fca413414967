// The game's effects. They use only what melonJS 20.7 has too, so either library can play them.

import type * as emberwake from "emberwake/melonjs";
import { type Container, type Renderable, Vector2d } from "melonjs";
import { glow, HEIGHT, streak, WIDTH } from "./art.js";

export type Library = Pick<typeof emberwake, "ParticleEmitter" | "Trail">;
type Settings = Partial<emberwake.ParticleEmitterSettings>;

export class Effects {
  /** All that it has added to the world and that may still be there. */
  #made: Renderable[] = [];
  readonly #flames: emberwake.ParticleEmitter[];
  readonly #wingtips = [new Vector2d(), new Vector2d()];

  /** @param amount A factor on the number of particles. */
  constructor(
    private readonly library: Library,
    private readonly world: Container,
    private readonly ship: Renderable,
    private readonly amount: number,
  ) {
    const stars = this.#emitter(WIDTH / 2, HEIGHT / 2, 1, {
      width: 1.5 * WIDTH,
      height: HEIGHT,
      image: streak,
      tint: "#9db8ff",
      angle: Math.PI,
      speed: 5,
      speedVariation: 4,
      minStartScale: 0.2,
      maxStartScale: 0.7,
      minEndScale: 0.2,
      maxEndScale: 0.2,
      totalParticles: 120 * amount,
      maxParticles: amount,
      frequency: 1,
    });
    const flame = (tint: string, speed: number, life: number, scale: number): emberwake.ParticleEmitter =>
      this.#emitter(0, 0, 2, {
        tint,
        speed,
        angle: Math.PI,
        angleVariation: 0.14,
        speedVariation: 2,
        referenceSpace: "world",
        height: 6,
        minLife: life / 2,
        maxLife: life,
        minStartScale: scale / 2,
        maxStartScale: scale,
        width: 8,
        totalParticles: 100 * amount,
        maxParticles: 2 * amount,
        frequency: 1,
      });
    this.#flames = [flame("#ff5a14", 6, 750, 1.3 / amount ** 0.4), flame("#58b8ff", 5, 200, 1 / amount ** 0.4)];
    this.follow();
    for (const emitter of [stars, ...this.#flames]) emitter.streamParticles();
    for (const target of this.#wingtips) this.#add(new library.Trail({ target, width: 3, color: "#8fdcff" }), 2);
  }

  get particles(): number {
    const counts = this.#made.map((it) => (it instanceof this.library.ParticleEmitter ? it.getChildren().length : 0));
    return counts.reduce((sum, count) => sum + count, 0);
  }

  /** Keeps the ship's own effects on it. */
  follow(): void {
    const { x, y } = this.ship.pos;
    for (const { pos } of this.#flames) [pos.x, pos.y] = [x - 28, y - 3];
    for (const [side, tip] of this.#wingtips.entries()) tip.set(x - 23, y + (side ? 19 : -19));
    this.#made = this.#made.filter((it) => it.ancestor);
  }

  tracer(target: Renderable): Renderable {
    const gradient = ["#ffffff", "#5ff0ff", "#2050ff00"];
    return this.#add(new this.library.Trail({ target, gradient, length: 12, width: 6, blendMode: "additive" }), 3);
  }

  explode(x: number, y: number, size: number): void {
    const shrink = this.amount ** 0.3;
    const layers: Settings[] = [
      {
        totalParticles: 2,
        tint: "#ffd9a0",
        speed: 0,
        speedVariation: 0,
        maxLife: 260,
        maxStartScale: 7 * size,
        minStartScale: 6 * size,
      },
      {
        totalParticles: 50 * this.amount,
        tint: "#e8480f",
        speed: 1.1 * size,
        speedVariation: size,
        maxStartScale: (2.4 * size) / shrink,
      },
      {
        totalParticles: 90 * this.amount,
        tint: "#ffc860",
        speed: 3.2 * size,
        speedVariation: 2.8 * size,
        image: streak,
        maxStartScale: 1.2 / shrink,
      },
    ];
    const shared = {
      width: 30 * size,
      height: 30 * size,
      angleVariation: Math.PI,
      wind: -0.04,
      followTrajectory: true,
    };
    for (const layer of layers) {
      const life = { minLife: 250, maxLife: 1300, minStartScale: 0.2, autoDestroyOnComplete: true };
      this.#emitter(x, y, 6, { ...shared, ...life, ...layer }).burstParticles();
    }
  }

  destroy(): void {
    for (const it of this.#made) this.world.removeChildNow(it);
  }

  #emitter(x: number, y: number, z: number, settings: Settings): emberwake.ParticleEmitter {
    return this.#add(new this.library.ParticleEmitter(x, y, { image: glow, blendMode: "additive", ...settings }), z);
  }

  #add<T extends Renderable>(it: T, z: number): T {
    this.#made.push(it);
    this.world.addChild(it, z);
    return it;
  }
}
