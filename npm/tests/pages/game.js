// A melonJS game whose frames the tests step by hand.
import * as ew from "emberwake/melonjs";
import * as me from "melonjs";

export { ew, me };
export const [WIDTH, HEIGHT, TICK] = [160, 120, 1000 / 60];
export let app;
export let world;

export function paint(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d"));
  return canvas;
}

export const solid = (color, side = 16) =>
  paint(side, side, (context) => {
    context.fillStyle = color;
    context.fillRect(0, 0, side, side);
  });

export const soft = paint(32, 32, (context) => {
  context.fillStyle = context.createRadialGradient(16, 16, 0, 16, 16, 16);
  context.fillStyle.addColorStop(0.4, "#ffff");
  context.fillStyle.addColorStop(1, "#fff0");
  context.fillRect(0, 0, 32, 32);
});

/** Red, green, blue and yellow cells of 16 px, two to a row. */
export const sheet = paint(32, 32, (context) => {
  ["#f00", "#0f0", "#00f", "#ff0"].forEach((color, cell) => {
    context.fillStyle = color;
    context.fillRect(16 * (cell % 2), 16 * (cell >> 1), 16, 16);
  });
});

/** One square that hangs still for a day. */
export const STILL = { width: 0, height: 0, totalParticles: 1, speed: 0, speedVariation: 0, textureSize: 16 };
Object.assign(STILL, { minLife: 8e7, maxLife: 8e7, minEndScale: 1, maxEndScale: 1 });

export const pause = () => new Promise((resolve) => setTimeout(resolve));

export async function start(renderer, { is3d, ...settings } = {}) {
  app = new me.Application(WIDTH, HEIGHT, {
    renderer: me.video[renderer],
    antiAlias: true,
    subPixel: true,
    consoleHeader: false,
    failIfMajorPerformanceCaveat: false,
    ...(is3d && { cameraClass: me.Camera3d }),
    ...settings,
  });
  await app.init();
  if (!app.renderer.type.toUpperCase().startsWith(renderer)) throw new Error(`${renderer} gave ${app.renderer.type}`);
  while (!me.state.isRunning()) await pause();
  me.state.stop();
  me.state.pauseOnBlur = app.pauseOnBlur = false;
  if (renderer === "CANVAS" && !settings.isImpatient) await ew.loadSoftwareRenderer();
  world = app.world;
}

export function step(frames = 1) {
  for (let frame = 0; frame < frames; frame++) {
    world.update(TICK);
    me.state.current().update(TICK);
  }
}

export function read(canvas) {
  const copy = paint(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0));
  const { data } = copy.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const at = (x, y) => [...data.slice(4 * (y * canvas.width + x)).slice(0, 3)];
  const rgba = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  return { at, rgba, png: copy.toDataURL() };
}

export function draw() {
  world.sortNow(true);
  // The Canvas renderer clears to a transparent background by doing nothing.
  app.renderer.getContext().clearRect?.(0, 0, WIDTH, HEIGHT);
  app.repaint();
  app.draw();
}

export function shot() {
  draw();
  return read(app.canvas);
}

export function clear() {
  world.reset();
  app.viewport.reset();
  app.viewport.zoom = 1;
  app.viewport.clearPostEffects();
}

export function burst(x, y, settings, parent = world, library = ew) {
  const emitter = parent.addChild(new library.ParticleEmitter(x, y, { ...STILL, ...settings }));
  emitter.burstParticles();
  return emitter;
}

export function sprite(x, y, z, image) {
  return world.addChild(new me.Sprite(x, y, { image }), z);
}

export function thrown(act) {
  try {
    act();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
  return "nothing";
}
