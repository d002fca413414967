// Every sample of JavaScript in the manual, run on the installed package.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { compileFunction } from "node:vm";
import { launch, openGame } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

const inRepository = (path) => new URL(`../../${path}`, import.meta.url);
const docs = readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md"));
const samples = ["README.md", "npm/README.md", ...docs.map((name) => `docs/${name}`)].flatMap((page) => {
  const blocks = readFileSync(inRepository(page), "utf8").matchAll(/```js\r?\n(.*?)```/gs);
  return [...blocks].map(([, code], number) => ({ name: `${page}, sample ${number + 1}`, page, code }));
});
// Those of sprite sheets use other engines, and none of this package.
const isOfSheets = ({ page }) => page === "docs/command.md";

const root = makeProject();
mkdirSync(join(root, "data/fx"));
writeFileSync(join(root, "data/fx/blast.fx.json"), '{"image": "shard", "mode": "burst", "settings": {}}');
copyFileSync(inRepository("docs/pictures/presets.png"), join(root, "data/fx/shard.png"));
const { url } = await serve(root);
const browser = await launch();
after(() => browser.close());
const page = await openGame(browser, url, "CANVAS");

test("the samples of sprite sheets compile", () => {
  assert.ok(samples.some(isOfSheets));
  for (const { code } of samples.filter(isOfSheets)) compileFunction(`async () => {\n${code}}`);
});

for (const [number, { name, code }] of samples.filter((sample) => !isOfSheets(sample)).entries()) {
  test(`${name} runs`, async () => {
    writeFileSync(join(root, `sample-${number}.js`), `${code}\nif (typeof frame === "function") frame(50, 9, 9);`);
    await page.evaluate(async (number) => {
      const [{ ew, me }, canvas] = [globalThis, document.createElement("canvas")];
      document.body.prepend(canvas);
      Object.assign(globalThis, ew, { loader: me.loader, canvas, x: 0, y: 0 });
      await import(`/sample-${number}.js`);
    }, number);
    assert.deepEqual(page.complaints(), []);
  });
}
