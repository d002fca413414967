// The tarball, installed in a new project: with Vite's dev server, in its production build, and with an import map.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { launch, open, RENDERERS } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

const root = makeProject();
const browser = await launch();
after(() => browser.close());

async function playEverywhere(t, url) {
  for (const query of RENDERERS.flatMap((renderer) => [`renderer=${renderer}`, `renderer=${renderer}&3d`])) {
    await t.test(query, async () => {
      const page = await open(browser, `${url}?${query}`);
      const shown = await page.evaluate(() => globalThis.played);
      assert.deepEqual(page.complaints(), []);
      assert.equal(Object.keys(shown).length, query.endsWith("3d") ? 5 : 11);
      for (const [sample, isShown] of Object.entries(shown)) assert.ok(isShown, `"${sample}" draws nothing`);
      await page.close();
    });
  }
}

test("Vite's dev server plays every sample", async (t) => {
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await playEverywhere(t, server.resolvedUrls.local[0]);
});

test("Vite's production build plays every sample", async (t) => {
  await build({ root, logLevel: "error", build: { assetsInlineLimit: 0 } });
  await playEverywhere(t, `${(await serve(join(root, "dist"))).url}/index.html`);
});

test("an import map plays every sample", async (t) => {
  await playEverywhere(t, `${(await serve(root)).url}/mapped.html`);
});

test("a game on a GPU downloads under 200 KB, and only a game on the Canvas renderer fetches the software renderer", async () => {
  for (const renderer of RENDERERS) {
    const { url, served } = await serve(root);
    const page = await open(browser, `${url}/mapped.html?renderer=${renderer}`);
    await page.evaluate(() => globalThis.played);
    await page.close();
    const ours = served.filter((path) => path.includes(join("node_modules", "emberwake")));
    const bytes = ours.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
    assert.ok(bytes < (renderer === "CANVAS" ? 330_000 : 200_000), `${renderer} downloads ${bytes} bytes gzipped`);
    assert.equal(
      ours.some((path) => path.endsWith("software.js")),
      renderer === "CANVAS",
    );
  }
});
