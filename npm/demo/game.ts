// The rules: shoot the rocks, and do not fly into them.

import { type Container, input, Renderable, Sprite } from "melonjs";
import { HEIGHT, rocks, ship, sky, WIDTH } from "./art.js";
import { Effects, type Library } from "./effects.js";

/** In milliseconds. */
const [SHOT_PERIOD, ROCK_PERIOD] = [160, 260];
const SHIELDS = 3;

export class Game extends Renderable {
  effects?: Effects;
  /** Where the ship is steered to. */
  readonly goal = { x: 240, y: HEIGHT / 2 };
  score = 0;
  best = 0;
  shields = SHIELDS;
  readonly #world: Container;
  readonly #ship = new Sprite(this.goal.x, this.goal.y, { image: ship });
  readonly #rocks = new Set<{ body: Sprite; size: number; speed: number }>();
  readonly #shots = new Set<{ body: Renderable; tracer?: Renderable }>();
  #time = 0;

  constructor(world: Container) {
    super(0, 0, WIDTH, HEIGHT);
    this.alwaysUpdate = true;
    this.#world = world;
    world.addChild(new Sprite(WIDTH / 2, HEIGHT / 2, { image: sky }), 0);
    world.addChild(this.#ship, 5);
    world.addChild(this, 0);
    for (const key of ["LEFT", "RIGHT", "UP", "DOWN"] as const) input.bindKey(input.KEY[key], key);
  }

  useEffectsOf(library: Library, amount: number): void {
    this.effects?.destroy();
    this.effects = new Effects(library, this.#world, this.#ship, amount);
  }

  override update(dt: number): boolean {
    const isDue = (period: number): boolean => (this.#time % period) + dt >= period;
    this.#steer(dt);
    if (isDue(SHOT_PERIOD)) this.#shoot();
    if (isDue(ROCK_PERIOD)) this.#addRock();
    this.#time += dt;
    for (const shot of this.#shots) {
      shot.body.pos.x += 1.1 * dt;
      if (shot.body.pos.x > WIDTH + 250) this.#removeShot(shot);
    }
    this.#moveRocks(dt);
    return true;
  }

  #steer(dt: number): void {
    const [{ pos }, goal] = [this.#ship, this.goal];
    const along = (less: string, more: string): number => +input.isKeyPressed(more) - +input.isKeyPressed(less);
    goal.x = Math.min(Math.max(goal.x + 0.6 * dt * along("LEFT", "RIGHT"), 30), WIDTH - 30);
    goal.y = Math.min(Math.max(goal.y + 0.6 * dt * along("UP", "DOWN"), 20), HEIGHT - 20);
    const share = 1 - Math.exp(-dt / 110);
    pos.x += (goal.x - pos.x) * share;
    pos.y += (goal.y - pos.y) * share;
    this.effects?.follow();
  }

  #shoot(): void {
    const body = new Renderable(this.#ship.pos.x + 14, this.#ship.pos.y, 1, 1);
    this.#shots.add({ body, tracer: this.effects?.tracer(body) });
  }

  #removeShot(shot: { body: Renderable; tracer?: Renderable }): void {
    this.#shots.delete(shot);
    if (shot.tracer?.ancestor) this.#world.removeChild(shot.tracer);
  }

  #addRock(): void {
    const [image, size] = [rocks[Math.floor(Math.random() * rocks.length)], 0.6 + 0.6 * Math.random()];
    const body = new Sprite(WIDTH + 40, 30 + Math.random() * (HEIGHT - 60), { image });
    this.#world.addChild(body.scale(size), 4);
    this.#rocks.add({ body, size, speed: 0.12 + 0.14 * Math.random() + this.score / 4000 });
  }

  #moveRocks(dt: number): void {
    for (const rock of this.#rocks) {
      const { body, size, speed } = rock;
      body.pos.x -= speed * dt;
      body.rotate((size - 0.9) * 0.008 * dt);
      const touches = ({ pos }: Renderable, reach: number): boolean =>
        Math.hypot(pos.x - body.pos.x, pos.y - body.pos.y) < 28 * size + reach;
      const shot = [...this.#shots].find((it) => it.body.pos.x < WIDTH - 20 && touches(it.body, 6));
      const hitsShip = touches(this.#ship, 12);
      if (shot) {
        this.#removeShot(shot);
        this.best = Math.max(this.best, ++this.score);
      } else if (hitsShip) this.#crash();
      if (shot || hitsShip) this.effects?.explode(body.pos.x, body.pos.y, size);
      else if (body.pos.x > -50) continue;
      this.#rocks.delete(rock);
      this.#world.removeChild(body);
    }
  }

  #crash(): void {
    this.parentApp.viewport.shake(8, 250);
    if (--this.shields > 0) return;
    this.effects?.explode(this.#ship.pos.x, this.#ship.pos.y, 2.2);
    [this.score, this.shields] = [0, SHIELDS];
  }
}
