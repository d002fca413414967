// The plain entry, in a project that has no melonJS: under Node, on a canvas, and in a host's WebGL context.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { abuse } from "./pages/hardship.js";
import { launch, open } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

const root = makeProject({ withMelon: false });
writeFileSync(join(root, "user.js"), 'export * from "emberwake"; export * as presets from "emberwake/presets";');
const { Effect, Emitter, Trail, presets } = await import(pathToFileURL(join(root, "user.js")));
const { url } = await serve(root);
const browser = await launch();
after(() => browser.close());

async function inPage(scene, argument) {
  const page = await open(browser, `${url}/blank.html`);
  await page.evaluate(async () => void Object.assign(globalThis, await import("/host.js"), await import("/user.js")));
  const result = await page.evaluate(scene, argument);
  assert.deepEqual(
    page.complaints().filter((text) => !text.includes("CONTEXT_LOST_WEBGL")),
    [],
  );
  await page.close();
  return result;
}

test("under Node, a particle moves by melonJS's formula", () => {
  const emitter = new Emitter({ width: 0, height: 0, angle: 0, speedVariation: 0, gravity: 0.5, maxLife: 1000 });
  emitter.setPosition(100, 50);
  emitter.burst(1);
  emitter.update(500);
  const [{ pos, alpha }] = emitter.particles();
  assert.deepEqual([pos.x, Math.round(10 * pos.y), alpha], [160, 2825, 0.5]);
  assert.deepEqual([emitter.update(500), emitter.isComplete, emitter.count], [true, true, 0]);
});

test("under Node, every preset plays, and a seed repeats it at any frame rate", () => {
  assert.ok(Object.keys(presets).length >= 25);
  for (const [name, file] of Object.entries(presets)) {
    const [slow, fast] = [6, 24].map((frames) => {
      const effect = new Effect(file, { seed: 7 });
      for (let frame = 0; frame < frames; frame++) effect.update(200 / frames);
      return effect.particles();
    });
    assert.deepEqual(slow, fast, name);
    assert.ok(
      slow.length > 0 ||
        file.layers.every((layer) => layer.type.startsWith("trail") || layer.settings.rateOverDistance),
      name,
    );
  }
});

test("under Node, trails, events, pictures and long decimals work", () => {
  const trail = new Trail({ length: 5, texture: { width: 1, height: 1, data: new Uint8Array(4) } });
  for (let frame = 0; frame < 10; frame++) {
    trail.setPosition(10 * frame, 0);
    trail.update(1000 / 60);
  }
  const settings = { reportEvents: true, maxLife: 100, minLife: 100, tint: "rgb(127.50000000000001e0 0 2550e-1)" };
  const emitter = new Emitter(settings);
  emitter.burst(2);
  assert.deepEqual(emitter.particles()[0].tint, [0.5, 0, 1]);
  emitter.update(100);
  assert.deepEqual([trail.count, ...emitter.events().map((event) => event.kind)], [5, "death", "death"]);
  assert.throws(() => new Effect({ layers: [{ settings: { speed: "x" } }] }), /layers\[0\]\.settings\.speed is "x"/);
  assert.throws(() => new Effect(undefined), TypeError);
});

for (const kind of ["webgl2", "2d"]) {
  test(`play() draws on a canvas through ${kind}, and a minute in a hidden tab leaves a steady stream`, async () => {
    const seen = await inPage(async (kind) => {
      const [canvas, frames] = [document.createElement("canvas"), []];
      if (kind === "2d") canvas.getContext("2d");
      // A hidden tab gets no frames, and then one with the true time.
      globalThis.requestAnimationFrame = (frame) => frames.push(frame);
      const settings = { rate: 100, minLife: 1000, maxLife: 1000, totalParticles: 1000, speedVariation: 0, speed: 1 };
      const { effect } = play(canvas, { settings: { ...settings, width: 0, height: 0 } });
      const look = (millis) => {
        frames.pop()(millis);
        return [effect.count, pixelsOf(canvas)(150, 45)[3] > 100];
      };
      return [look(0), look(2000), look(62_000), look(62_020)];
    }, kind);
    assert.deepEqual(seen.flat(), [0, false, 100, true, 100, true, 100, true]);
  });
}

test("in a host's WebGL context, its sprites look the same with an effect between them, and its state is kept", async () => {
  const seen = await inPage(() => {
    const host = makeHost();
    const renderer = new Renderer(host.gl);
    const still = { width: 0, height: 0, speed: 0, speedVariation: 0, tint: "#0f0", image: "dot" };
    const things = [{}, { blendMode: "lighten", postEffects: [{ type: "glow", radius: 3 }] }].map((more, index) => {
      const emitter = new Emitter({ ...still, ...more });
      emitter.setPosition(32, 16 + 32 * index);
      emitter.burst(1);
      return emitter;
    });
    const frame = (between) => {
      host.clear();
      host.sprite(-0.7);
      const state = host.state();
      between();
      const changed = host.state().filter((value, index) => value !== state[index]).length;
      host.sprite(0.7);
      const at = pixelsOf(host.gl.canvas);
      return { changed, sprites: [at(9, 32), at(54, 32)].join(" "), effects: [at(32, 16), at(32, 48)].join(" ") };
    };
    return [
      frame(() => {}),
      frame(() => renderer.draw(things)),
      frame(() => renderer.draw(things)),
      host.gl.getError(),
    ];
  });
  const sprites = "200,100,50,255 200,100,50,255";
  const withEffects = { changed: 0, sprites, effects: "0,255,0,255 0,255,0,255" };
  assert.deepEqual(seen, [{ changed: 0, sprites, effects: "0,0,0,255 0,0,0,255" }, withEffects, withEffects, 0]);
});

test("a canvas of its own comes back after a lost context", async () => {
  const seen = await inPage(async () => {
    const canvas = document.createElement("canvas");
    const [renderer, emitter] = [new Renderer(canvas), new Emitter({ tint: "#f00" })];
    const next = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    const look = () => {
      renderer.draw(emitter, { centre: [0, 0] });
      return pixelsOf(canvas)(150, 75).join();
    };
    emitter.burst();
    const [before, loss] = [look(), canvas.getContext("webgl2").getExtension("WEBGL_lose_context")];
    loss.loseContext();
    renderer.draw(emitter);
    await next("webglcontextlost");
    loss.restoreContext();
    await next("webglcontextrestored");
    return [before, look()];
  });
  assert.deepEqual(seen, ["255,0,0,255", "255,0,0,255"]);
});

test("under Node, no argument traps or hangs the engine, and a refusal prints its number", (t) => {
  t.mock.method(console, "warn", () => {});
  const play = (thing) => {
    thing.stream?.();
    thing.update(150);
    thing.particles();
  };
  const keys = ["image", "seed", "totalParticles", "maxLife", "tint", "forces", "length", "widthCurve"];
  const faults = [
    ...abuse((settings) => new Emitter(settings), keys, Object, play),
    ...abuse((settings) => new Trail(settings, true), keys, Object, play),
    ...abuse((options) => new Effect(presets.fireworks, options), ["seed", "images", "shaders"], Object, play),
  ];
  assert.deepEqual(faults, []);
  let doubling = [];
  for (let level = 0; level < 60; level++) doubling = [doubling, doubling];
  assert.throws(() => new Effect({ layers: doubling }), /larger than the limit of 4 MiB/);
  assert.throws(() => new Emitter({ bounce: -0.1 }), /bounce is -0\.1, but must be a number from 0 to /);
});
