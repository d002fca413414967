// The built page, in Chromium. `cargo xtask test` builds it and the npm package, and names its folder in EDITOR_PAGE.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { FLAGS, launch } from "../../../../npm/tests/support/browser.js";
import { serve, User } from "./support.js";

const SHARE = [1170, 19];
const EXPORT = { javaScript: [300, 252], melonJs: [300, 282], gif: [300, 372], copy: [413, 617], bake: [450, 320] };
const STILL = { totalParticles: 1, speed: 0, speedVariation: 0, minStartScale: 20, maxStartScale: 20 };

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([serve(), launch(FLAGS.filter((flag) => !/webgpu|vulkan/i.test(flag)))]);
});
after(async () => {
  await browser.close();
  server.close();
});

async function newContext(t, from = browser) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await from.newContext({ viewport: { width: 1280, height: 720 }, permissions });
  t.after(() => context.close());
  return context;
}

/** With the effect open, and paused. */
async function editing(context, name, text) {
  const user = await User.at(context, server.url);
  await user.press("Escape");
  await user.drop(`${name}.fx.json`, Buffer.from(text));
  await user.titled(name);
  await user.press("Space", "r");
  return user;
}

async function copied(user, place) {
  await user.page.evaluate(() => navigator.clipboard.writeText(""));
  await user.click(place);
  for (let frame = 0; frame < 600; frame++) {
    const text = await user.page.evaluate(() => navigator.clipboard.readText());
    if (text) return text;
    await user.frames(1);
  }
  assert.fail("nothing was copied");
}

test("a campfire is made from nothing, undone, redone, saved and reopened", async (t) => {
  const user = await User.at(await newContext(t), server.url);
  await user.press("Escape");
  const layers = [
    ["smoke", "speed", 0.9],
    ["flames", "gravity", -0.05],
    ["sparks", "drag", 0.6],
  ];
  for (const [name, key, value] of layers) {
    await user.press("e", ...(name === "smoke" ? ["Space"] : []), "F2");
    await user.enter(name);
    await user.set(key, String(value));
  }
  const made = await user.save();
  const found = made.layers.map(({ name, settings }, index) => [name, layers[index][1], settings[layers[index][1]]]);
  assert.deepEqual(found, layers);

  await user.press("Control+z", "Control+z", "Control+z");
  assert.deepEqual((await user.save()).layers, made.layers.slice(0, 2));
  await user.press("Control+Shift+Z", "Control+y", "Control+y");
  assert.deepEqual(await user.save(), made);

  await user.drop("campfire.fx.json", Buffer.from(JSON.stringify(made)));
  await user.titled("campfire");
  assert.deepEqual(await user.save(), made);
  assert.deepEqual(user.errors, []);
});

test("a link and a crash both keep the effect with its picture", async (t) => {
  const context = await newContext(t);
  const user = await editing(context, "shared", JSON.stringify({ mode: "burst", settings: STILL }));
  const picture = await user.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(2, 2);
    Object.assign(canvas.getContext("2d"), { fillStyle: "blue" }).fillRect(0, 0, 2, 2);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  assert.ok((await user.light()) > 5000);
  await user.drop("puff.png", picture);
  await user.titled("shared •");
  const link = await copied(user, SHARE);
  await user.page.close();

  for (const [from, url, title] of [
    [await newContext(t), link, "shared"],
    [context, server.url, "shared •"],
  ]) {
    const next = await User.at(from, url);
    if (url === server.url) await next.press("Enter");
    await next.titled(title);
    await next.press("Space", "r");
    // The blue picture has no red in it, unlike the square and the stand-in for a missing picture.
    assert.ok((await next.light()) < 1500);
    const saved = await next.save();
    assert.equal((saved.layers?.[0] ?? saved).image, "puff");
    await next.page.close();
  }
});

test("exported JavaScript runs on melonJS, with and without the package, whatever the names, and a GIF is baked", async (t) => {
  const context = await newContext(t);
  const awkward = await readFile(new URL("../editor/exported/awkward.fx.json", import.meta.url));
  const user = await editing(context, "it's", awkward);
  await user.press("Control+e");
  await user.click(EXPORT.melonJs);
  const stock = await copied(user, EXPORT.copy);
  await user.click(EXPORT.javaScript);
  const ours = await copied(user, EXPORT.copy);
  await user.click(EXPORT.gif);
  assert.equal((await user.download(() => user.click(EXPORT.bake))).toString("latin1", 0, 6), "GIF89a");
  await user.page.close();

  const game = await context.newPage();
  await game.goto(`${server.url}game`);
  const played = await game.evaluate(
    async (sources) => {
      const me = await import("melonjs");
      const app = new me.Application(320, 240, { parent: "screen", renderer: me.video.CANVAS });
      await app.init();
      const src = Object.assign(document.createElement("canvas"), { width: 8, height: 8 }).toDataURL();
      await new Promise((loaded) => me.loader.preload([{ name: "glow", type: "image", src }], loaded, false));
      const load = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      const [stock, ours] = await Promise.all(sources.map(load));
      const effect = ours.addItSEffect(app.world, 160, 120);
      effect.seek(1010);
      const alive = effect.count;
      const [stream, burst, trail] = stock.addItSEffect(app.world, 160, 120);
      const count = (emitter) => emitter.getChildren().length;
      while (count(stream) === 0 || count(burst) === 0) await new Promise(requestAnimationFrame);
      return [stream.settings.speed, stream.settings.image.width, count(burst), trail.width, alive > 20];
    },
    [stock, ours],
  );
  assert.deepEqual(played, [3, 8, 7, 30, true]);
});

test("it draws with WebGPU too", async (t) => {
  const modern = await launch();
  const user = await editing(await newContext(t, modern), "square", JSON.stringify({ mode: "burst", settings: STILL }));
  t.after(() => modern.close());
  assert.ok(await user.page.evaluate(() => document.querySelector("canvas").getContext("webgpu") !== null));
  assert.ok((await user.light()) > 5000);
  assert.deepEqual(user.errors, []);
});
