// emberwake's plain entry.
import { Emitter, Renderer, Trail } from "emberwake";
import { HEIGHT, STEP, softSprite, WIDTH } from "./scenes.js";
import { fountain, trail } from "./settings.js";

/** @type {import("./scenes.js").MakeSide} */
export default async function plain(scene, targets) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  canvas.style.background = "black";
  const renderer = new Renderer(canvas);
  const [cloud, ribbon] = [fountain(scene), { ...trail(scene), texture: softSprite() }];
  const things = targets.map(({ x, y }) => {
    const thing = scene.isTrails ? new Trail(ribbon) : new Emitter(cloud);
    thing.setPosition(x, y);
    if (thing instanceof Emitter) thing.stream();
    return thing;
  });
  return {
    canvas,
    update() {
      things.forEach((thing, index) => {
        thing.setPosition(targets[index].x, targets[index].y);
        thing.update(STEP * 1000);
      });
    },
    draw: () => renderer.draw(things),
    alive: () => things.reduce((sum, thing) => sum + thing.count, 0),
  };
}
