// Phaser's 3D emitter, which also writes a particle once and poses it in the vertex shader. It has two tints, not five.
import * as Phaser from "phaser";
import { COLORS, FOUNTAIN, HEIGHT, STEP, softSprite, WIDTH } from "./scenes.js";

/** @type {import("./scenes.js").MakeSide} */
export default async function phaser(scene, targets) {
  const { life, speed, halfAngle, gravity, size } = FOUNTAIN;
  /** @type {Phaser.Scene} */
  const stage = await new Promise((resolve) => {
    /** @type {(this: Phaser.Scene) => void} */
    const create = function () {
      resolve(this);
    };
    const audio = { noAudio: true };
    new Phaser.Game({ type: Phaser.WEBGL, width: WIDTH, height: HEIGHT, banner: false, audio, scene: { create } });
  });
  const { game } = stage;
  game.loop.stop();
  stage.textures.addCanvas("soft", softSprite());
  const world = stage.add.world3D(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT);
  // y is up.
  world.camera.setOrthographic(HEIGHT, 1, 2000).setPosition(WIDTH / 2, -HEIGHT / 2, 1000);
  const perSecond = scene.each / 1.5;
  const quantity = Math.ceil(perSecond * STEP);
  const emitters = targets.map(({ x, y }) =>
    world.addParticles(x, -y, 0, "soft", {
      blendMode: "ADD",
      alpha: { start: 1, end: 0 },
      lifespan: { min: life[0] * 1000, max: life[1] * 1000 },
      speed: { min: speed[0], max: speed[1] },
      spread: (halfAngle * 180) / Math.PI,
      gravityY: -gravity,
      size: { start: size, end: 0 },
      tint: { start: COLORS[0], end: COLORS[4] },
      quantity,
      frequency: (1000 * quantity) / perSecond,
      maxParticles: Math.ceil(perSecond * life[1]),
    }),
  );
  /** It keeps no count, so its records are scanned. @type {(emitter: object) => number} */
  const aliveIn = (emitter) => {
    const { data, time } = /** @type {{ data: Float32Array, time: number }} */ (emitter);
    return data.filter((birth, at) => at % 16 === 3 && birth + data[at + 4] > time).length;
  };
  let time = 0;
  return {
    canvas: game.canvas,
    update() {
      if (scene.moves)
        for (const [index, it] of emitters.entries()) it.setPosition(targets[index].x, -targets[index].y, 0);
      time += STEP * 1000;
      game.scene.update(time, STEP * 1000);
    },
    draw() {
      // A 3D world is drawn only once for each frame number.
      Object.assign(game.loop, { frame: game.loop.frame + 1 });
      game.renderer.preRender();
      game.scene.render(game.renderer);
      game.renderer.postRender();
    },
    alive: () => emitters.reduce((sum, emitter) => sum + aliveIn(emitter), 0),
  };
}
