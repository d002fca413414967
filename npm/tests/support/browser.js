import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const RENDERERS = ["WEBGL", "WEBGPU", "CANVAS"];
export const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--js-flags=--expose-gc",
  "--enable-precise-memory-info",
];
/** What Chromium says of the tests' own reading of pixels, and melonJS of a 3D camera on its Canvas renderer. */
const NOISE = /ReadPixels|willReadFrequently|requires a renderer with a depth buffer/;

export function launch(args = FLAGS) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath, args, chromiumSandbox: process.getuid?.() !== 0 });
}

/** `page.complaints()` gives the errors and warnings since it was last called. */
export async function open(browser, url) {
  const page = await browser.newPage();
  const heard = [];
  page.on("pageerror", (error) => heard.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !NOISE.test(message.text())) heard.push(message.text());
  });
  page.complaints = () => heard.splice(0);
  await page.goto(url);
  return page;
}

/** A page with a stopped game. What is evaluated in it finds the exports of `pages/game.js` as globals. */
export async function openGame(browser, url, renderer, settings = {}) {
  const page = await open(browser, `${url}/blank.html`);
  await page.evaluate(
    async ([renderer, settings]) => {
      const game = await import("/game.js");
      await game.start(renderer, settings);
      Object.assign(globalThis, game);
    },
    [renderer, settings],
  );
  return page;
}

/** With `EMBERWAKE_PICTURES` set to a folder, a test's pictures are kept there to be looked at. */
export function keep(name, { png }) {
  const folder = process.env.EMBERWAKE_PICTURES;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name.replace(/\W+/g, "-")}.png`), Buffer.from(png.split(",")[1], "base64"));
}

/** The sum of the differences in every channel. */
function distance(one, other) {
  const [a, b] = [one, other].map(({ rgba }) => Buffer.from(rgba, "base64"));
  return a.reduce((sum, channel, at) => sum + Math.abs(channel - b[at]), 0);
}

/** The two may differ by `share` of what the expected picture differs from one with no effect in it. */
export function assertAlike(actual, expected, bare, share, what) {
  const [error, effect] = [distance(actual, expected), distance(expected, bare)];
  assert.ok(effect > 2000, `${what}: the effect hardly shows (${effect})`);
  assert.ok(error <= share * effect, `${what}: they differ by ${(error / effect).toFixed(3)} of the effect`);
}
