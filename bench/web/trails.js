// The trails scene in three.quarks, with the figures of the `scenes` crate. It runs in the page.
import * as three from "three";
import * as quarks from "three.quarks";

const [WIDTH, HEIGHT, STEP] = [1280, 720, 1 / 60];
const [TRAILS, POINTS, TRAIL_WIDTH] = [1000, 32, 10];

/** @returns {HTMLCanvasElement} White, with alpha that falls linearly from the centre. */
function softSprite() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("there is no 2D canvas");
  const fade = context.createRadialGradient(16, 16, 0, 16, 16, 16);
  fade.addColorStop(0, "#ffff");
  fade.addColorStop(1, "#fff0");
  context.fillStyle = fade;
  context.fillRect(0, 0, 32, 32);
  return canvas;
}

const targets = Array.from({ length: TRAILS }, () => ({ x: 0, y: 0 }));
let time = 0;

/** The game's own part of a frame, which is not timed. @returns {void} */
function moveTargets() {
  time += STEP;
  targets.forEach((target, index) => {
    target.x = -220 + 11 * (index % 40) + 60 * Math.cos(5 * time + index);
    target.y = -80 - 6 * Math.floor(index / 40) + 60 * Math.sin(5 * time + index);
  });
}

/** @typedef {quarks.Particle & { target?: { x: number, y: number } }} Pinned */

let pinned = 0;
/** All trails share one system, which is the quickest way: this pins each particle to a target. @type {quarks.Behavior} */
const pin = {
  type: "Pin",
  initialize: (/** @type {Pinned} */ particle) => {
    particle.target = targets[pinned++];
  },
  update: (/** @type {Pinned} */ { position, target }) => target && position.set(target.x, target.y, 0),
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
  emissionBursts: [{ time: 0, count: new quarks.ConstantValue(TRAILS), cycle: 1, interval: 1, probability: 1 }],
  renderMode: quarks.RenderMode.Trail,
  rendererEmitterSettings: { startLength: new quarks.ConstantValue(POINTS), followLocalOrigin: false },
  behaviors: [new quarks.WidthOverLength(new quarks.PiecewiseBezier([[taper, 0]])), pin],
});
const batches = new quarks.BatchedRenderer();
const world = new three.Scene().add(batches, system.emitter);
batches.addSystem(system);
const camera = new three.OrthographicCamera(-WIDTH / 2, WIDTH / 2, HEIGHT / 2, -HEIGHT / 2, 1, 2000).translateZ(1000);
const renderer = new three.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);

/** @returns {Promise<string>} The median milliseconds of a steady frame, and the number of points. */
export async function measure() {
  const gl = renderer.getContext();
  const drawElements = gl.drawElements.bind(gl);
  // Cutting each draw to one triangle leaves the software GPU out. The uploads stay whole.
  gl.drawElements = (mode, count, type, offset) => drawElements(mode, Math.min(count, 3), type, offset);
  /** @type {number[]} */
  const times = [];
  for (let frame = 0; frame < 300; frame++) {
    moveTargets();
    const start = performance.now();
    batches.update(STEP);
    renderer.render(world, camera);
    if (frame >= 140) times.push(performance.now() - start);
    // Draining the GPU process off the clock keeps it from holding up the next frame.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await new Promise((resolve) => setTimeout(resolve));
  }
  gl.drawElements = drawElements;
  const trails = system.particles.filter((particle) => particle instanceof quarks.TrailParticle);
  const points = trails.reduce((sum, trail) => sum + trail.previous.length, 0);
  return `${times.sort((a, b) => a - b)[times.length >> 1]} ${points}`;
}

/** Draws the scene for a screenshot. @returns {void} */
export function show() {
  document.body.append(renderer.domElement);
  renderer.render(world, camera);
}
