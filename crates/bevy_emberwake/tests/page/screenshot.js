// `screenshot.js FOLDER PICTURE` plays a built example in Chromium, and fails if it reports an error.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { launch } from "../../../../npm/tests/support/browser.js";

const FRAMES = 40;

const [folder, picture] = process.argv.slice(2);
cpSync(new URL("../../assets", import.meta.url), join(folder, "assets"), { recursive: true });
const server = await preview({ configFile: false, build: { outDir: folder }, preview: { host: "127.0.0.1", port: 0 } });
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    console.error(message.text().replaceAll("%c", "").split(" color:")[0]);
    if (message.type() === "error" || message.text().startsWith("%cERROR")) errors.push(message.text());
  });
  // However slowly it is drawn, each frame is a thirtieth of a second to the game.
  await page.addInitScript(() => {
    let frames = 0;
    const request = window.requestAnimationFrame;
    performance.now = () => (frames * 1000) / 30;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        window.frameCount = ++frames;
        callback(time);
      });
  });
  await page.goto(server.resolvedUrls.local[0]);
  while (errors.length === 0 && (await page.evaluate(() => window.frameCount ?? 0)) < FRAMES) {
    await page.waitForTimeout(20);
  }
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.screenshot({ path: picture });
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
  await server.close();
}
