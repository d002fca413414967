// The trails scene in three.quarks, whose y is up.
import * as three from "three";
import * as quarks from "three.quarks";
import { HEIGHT, STEP, softSprite, TRAIL_WIDTH, WIDTH } from "./scenes.js";

/** @typedef {quarks.Particle & { target?: { x: number, y: number } }} Pinned */

/** @type {import("./scenes.js").MakeSide} */
export default async function trails(scene, targets) {
  let pinned = 0;
  /** All trails share one system, which is the quickest way: this pins each particle to a target. @type {quarks.Behavior} */
  const pin = {
    type: "Pin",
    initialize: (/** @type {Pinned} */ particle) => {
      particle.target = targets[pinned++];
    },
    update: (/** @type {Pinned} */ { position, target }) => target && position.set(target.x, -target.y, 0),
    frameUpdate() {},
    reset() {},
    toJSON: () => ({}),
    clone: () => pin,
  };

  const taper = new quarks.Bezier(TRAIL_WIDTH, (2 * TRAIL_WIDTH) / 3, TRAIL_WIDTH / 3, 0);
  const system = new quarks.ParticleSystem({
    material: new three.MeshBasicMaterial({
      map: new three.CanvasTexture(softSprite()),
      blending: three.AdditiveBlending,
      transparent: true,
      depthWrite: false,
      side: three.DoubleSide,
      forceSinglePass: true,
    }),
    worldSpace: true,
    looping: false,
    duration: 1e6,
    startLife: new quarks.ConstantValue(1e6),
    emissionOverTime: new quarks.ConstantValue(0),
    emissionBursts: [{ time: 0, count: new quarks.ConstantValue(scene.count), cycle: 1, interval: 1, probability: 1 }],
    renderMode: quarks.RenderMode.Trail,
    rendererEmitterSettings: { startLength: new quarks.ConstantValue(scene.each), followLocalOrigin: false },
    behaviors: [new quarks.WidthOverLength(new quarks.PiecewiseBezier([[taper, 0]])), pin],
  });
  const batches = new quarks.BatchedRenderer();
  const world = new three.Scene().add(batches, system.emitter);
  batches.addSystem(system);
  const camera = new three.OrthographicCamera(0, WIDTH, 0, -HEIGHT, 1, 2000).translateZ(1000);
  const renderer = new three.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);

  const ribbons = () => system.particles.filter((particle) => particle instanceof quarks.TrailParticle);
  return {
    canvas: renderer.domElement,
    update: () => batches.update(STEP),
    draw: () => renderer.render(world, camera),
    alive: () => ribbons().reduce((sum, trail) => sum + trail.previous.length, 0),
  };
}
