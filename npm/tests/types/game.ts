// What a TypeScript game writes must compile against the package's types, and its mistakes must not.
import { Emitter, play } from "emberwake";
import { Effect, ParticleEmitter, ParticleEmitterSettings, Trail, Trail3d } from "emberwake/melonjs";
import { campfire } from "emberwake/presets";
import { Color, type Container, loader, type Renderer, type Sprite, Vector3d } from "melonjs";

export class Exhaust extends ParticleEmitter {
  override update(dt: number): boolean {
    this.settings.speed = ParticleEmitterSettings.speed * 2;
    return super.update(dt);
  }

  override draw(renderer: Renderer): void {
    super.draw(renderer);
  }
}

export function use(world: Container, ship: Sprite, canvas: HTMLCanvasElement): void {
  const settings: Partial<ParticleEmitterSettings> = {
    image: loader.getImage("spark"),
    tint: new Color(),
    referenceSpace: world,
    forces: [{ type: "vortex", strength: 1 }],
    onComplete() {
      this.burstParticles();
    },
  };
  world.addChild(new Exhaust(0, 0, settings));
  world.addChild(new Trail({ target: ship, gradient: ["#fff", { pos: 1, color: "red" }] }), 5);
  new Trail3d(0, 0, { target: new Vector3d(), billboard: false, ribbonNormal: [0, -1, 0] }).setColor("red");
  new Effect(0, 0, campfire).stop();
  play(canvas, campfire).effect.setPosition(1, 2);

  // @ts-expect-error A setting is misspelled.
  new Emitter({ sped: 3 });
  // @ts-expect-error No such shape exists.
  new ParticleEmitter(0, 0, { shape: "blob" });
}
