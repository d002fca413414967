// A melonJS game, with its own particles and trails.
import * as me from "melonjs";
import { HEIGHT, STEP, WIDTH } from "./scenes.js";
import { fountain, trail } from "./settings.js";

/** @import { MakeSide } from "./scenes.js" */
/** @typedef {Pick<typeof import("emberwake/melonjs"), "ParticleEmitter" | "Trail">} Library */

/** @type {(library: Library) => MakeSide} */
export const gameWith = (library) => async (scene, targets) => {
  const app = new me.Application(WIDTH, HEIGHT, {
    renderer: scene.isCanvas ? me.video.CANVAS : me.video.WEBGL,
    physic: "none",
    antiAlias: true,
    consoleHeader: false,
    failIfMajorPerformanceCaveat: false,
  });
  await app.init();
  while (!me.state.isRunning()) await new Promise((resolve) => setTimeout(resolve));
  me.state.stop();
  app.world.autoSort = false;

  const settings = fountain(scene);
  const trails = scene.isTrails ? targets.map((target) => new library.Trail({ ...trail(scene), target })) : [];
  const emitters = scene.isTrails ? [] : targets.map(({ x, y }) => new library.ParticleEmitter(x, y, settings));
  for (const child of [...trails, ...emitters]) app.world.addChild(child);
  for (const emitter of emitters) emitter.streamParticles();
  const counts = () => [
    ...emitters.map((emitter) => emitter.getChildren().length),
    ...trails.map((it) => it.pointCount ?? Reflect.get(it, "_points").length),
  ];
  return {
    canvas: app.canvas,
    update() {
      if (scene.moves)
        for (const [index, emitter] of emitters.entries()) emitter.pos.set(targets[index].x, targets[index].y);
      app.world.update(STEP * 1000);
    },
    draw() {
      app.repaint();
      app.draw();
    },
    alive: () => counts().reduce((sum, count) => sum + count),
  };
};

export default gameWith(/** @type {Library} */ (/** @type {unknown} */ (me)));
