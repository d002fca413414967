import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { keep, launch, open } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

test("the demo can be played, with either engine", async (t) => {
  const root = join(makeProject(), "demo");
  cpSync(new URL("../demo", import.meta.url), root, { recursive: true });
  await build({ root, logLevel: "error" });
  const browser = await launch();
  t.after(() => browser.close());
  const page = await open(browser, `${(await serve(join(root, "dist"))).url}/index.html`);
  page.setDefaultTimeout(180_000);
  for (const engine of ["emberwake", "melonjs"]) {
    await page.waitForFunction(() => /for [1-9][\d,]{2,} particles/.test(document.getElementById("cost").textContent));
    assert.equal(await page.locator(":checked").getAttribute("value"), engine);
    keep(`demo ${engine}`, { png: `,${(await page.screenshot()).toString("base64")}` });
    await page.keyboard.press("Space");
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }
  assert.deepEqual(page.complaints(), []);
});
