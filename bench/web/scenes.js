// The scenes and the frame timer, with the figures of the `scenes` crate but y down from the top. It runs in the page.

export const [WIDTH, HEIGHT, STEP] = [1280, 720, 1 / 60];
/** In pixels and seconds. Scale and alpha fall from 1 to 0, and no particle leaves the screen. */
export const FOUNTAIN = { life: [1, 2], speed: [350, 500], halfAngle: Math.PI / 9, gravity: 360, size: 32 };
export const COLORS = [0xffffff, 0xffe060, 0xff8020, 0xc02010, 0x402060];
export const TRAIL_WIDTH = 10;
const WARM_UP_STEPS = 130;

/**
 * @typedef {{ count: number, each: number, moves?: boolean, isTrails?: boolean, isCanvas?: boolean }} Scene
 * @typedef {{ x: number, y: number }} Target
 * @typedef {{ canvas: HTMLCanvasElement, update(): void, draw(): void, alive(): number }} Side
 * @typedef {(scene: Scene, targets: Target[]) => Promise<Side>} MakeSide
 */

/** @type {Record<string, Scene>} */
const SCENES = {
  "fountain-100k": { count: 1, each: 100_000 },
  "fountain-1m": { count: 1, each: 1_000_000 },
  swarm: { count: 1000, each: 50, moves: true },
  trails: { count: 1000, each: 32, moves: true, isTrails: true },
  "canvas-10k": { count: 1, each: 10_000, isCanvas: true },
};

/** @returns {HTMLCanvasElement} White, with alpha that falls linearly from the centre. */
export function softSprite() {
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

/**
 * Leaves the software GPU out, behind every side's back: each draw is cut to one triangle. Uploads stay whole.
 *
 * @returns {{ triangles: number, isCut: boolean }} Counts what was asked for.
 */
function cutDraws() {
  const seen = { triangles: 0, isCut: true };
  /** Where each call has its count of vertices, and of instances. */
  const draws = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
  /** @type {(owner: object, suffix?: string) => void} */
  const cut = (owner, suffix = "") => {
    for (const [name, [count, instances]] of Object.entries(draws)) {
      const draw = Reflect.get(owner, name + suffix);
      if (!draw) continue;
      /** @type {(this: object, ...args: number[]) => void} */
      const cutDraw = function (...args) {
        const isList = args[0] === WebGLRenderingContext.TRIANGLES;
        seen.triangles += (isList ? args[count] / 3 : args[count] - 2) * (args[instances] ?? 1);
        if (seen.isCut) args[count] = Math.min(args[count], 3);
        if (seen.isCut && instances) args[instances] = Math.min(args[instances], 1);
        draw.apply(this, args);
      };
      Reflect.set(owner, name + suffix, cutDraw);
    }
  };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) cut(prototype);
  // WebGL 1 instances through an extension.
  const getExtension = Reflect.get(WebGLRenderingContext.prototype, "getExtension");
  /** @type {(this: object, name: string) => unknown} */
  const getCutExtension = function (name) {
    const extension = Reflect.apply(getExtension, this, [name]);
    if (extension && !Object.hasOwn(extension, "drawElementsInstancedANGLE")) cut(extension, "ANGLE");
    return extension;
  };
  Reflect.set(WebGLRenderingContext.prototype, "getExtension", getCutExtension);
  return seen;
}

/**
 * Brings a scene to its steady state. Then it times it, or draws it whole for a screenshot.
 *
 * @param {MakeSide} makeSide
 * @param {string} name
 * @param {boolean} isForPicture
 * @returns {Promise<string>} The main thread's median milliseconds in a frame, and the live count.
 */
export async function run(makeSide, name, isForPicture) {
  const [scene, seen] = [SCENES[name], cutDraws()];
  const targets = Array.from({ length: scene.count }, () => ({ x: 640, y: 600 }));
  let time = 0;
  /** The game's own part of a frame, which is not timed: each target circles its cell of a 40 × 25 grid. */
  const move = () => {
    time += STEP;
    if (!scene.moves) return;
    targets.forEach((target, index) => {
      target.x = 420 + 11 * (index % 40) + 60 * Math.cos(5 * time + index);
      target.y = 440 + 6 * Math.floor(index / 40) + 60 * Math.sin(5 * time + index);
    });
  };
  move();
  const side = await makeSide(scene, targets);
  for (let step = 0; step < WARM_UP_STEPS; step++) {
    move();
    side.update();
  }
  if (isForPicture) {
    seen.isCut = false;
    document.body.append(side.canvas);
    side.draw();
    return "0 0";
  }

  // A hidden page has nothing to composite.
  document.body.hidden = true;
  const [flat, gl] = [
    side.canvas.getContext("2d"),
    side.canvas.getContext("webgl2") ?? side.canvas.getContext("webgl"),
  ];
  /** @type {number[]} */
  const times = [];
  for (const end = performance.now() + 3000; times.length < 12 || (times.length < 600 && performance.now() < end); ) {
    move();
    seen.triangles = 0;
    const start = performance.now();
    side.update();
    side.draw();
    // A canvas's rasterising counts.
    flat?.getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
    // Draining the GPU process off the clock keeps it from holding up the next frame.
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await new Promise((resolve) => setTimeout(resolve));
  }
  const [alive, wanted] = [side.alive(), scene.count * scene.each];
  if (Math.abs(alive / wanted - 1) > 0.03) throw new Error(`${alive} alive, wanted ${wanted}`);
  if (gl && seen.triangles < 1.8 * alive) throw new Error(`only ${seen.triangles} triangles for ${alive} alive`);
  // The first frames compile shaders and JavaScript.
  const steady = times.slice(times.length / 3).sort((a, b) => a - b);
  return `${steady[steady.length >> 1]} ${alive}`;
}
