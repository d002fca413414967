// Every sample of JavaScript in the manual, run on the installed package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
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

// Each of those gets the game that it assumes, and says how many frames its sprite can play.
const SHEET_HOSTS = {
  melonjs: (code) => `const { me, app } = globalThis;\n${code}\nexport default fire.anim.effect.length;`,
  phaser: (code) => {
    const [load, ...rest] = code.split("\n");
    return `import * as Phaser from "/phaser.js";
      export default await new Promise((done) => {
        function create() {\n${rest.join("\n")}\ndone(this.children.first.anims.getTotalFrames()); }
        new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene: { preload() {\n${load}\n}, create } });
      });`;
  },
  pixi: (code) => `import { AnimatedSprite, Assets, Container } from "/pixi.js";
    const app = { stage: new Container() };\n${code}\nexport default app.stage.children[0].totalFrames;`,
};
copyFileSync(inRepository("node_modules/phaser/dist/phaser.esm.js"), join(root, "phaser.js"));
copyFileSync(inRepository("node_modules/pixi.js/dist/pixi.mjs"), join(root, "pixi.js"));
execFileSync(process.env.EMBERWAKE_COMMAND, "render explosion --sheet --fps 8 -o fire.png".split(" "), { cwd: root });

for (const [number, [engine, host]] of Object.entries(SHEET_HOSTS).entries()) {
  test(`the sample of a sprite sheet plays in ${engine}`, async () => {
    writeFileSync(join(root, `sheet-${engine}.js`), host(samples.filter(isOfSheets)[number].code));
    const frames = await page.evaluate(async (engine) => (await import(`/sheet-${engine}.js`)).default, engine);
    assert.equal(frames, JSON.parse(readFileSync(join(root, "fire.json"))).animations.effect.length);
    assert.deepEqual(page.complaints(), []);
  });
}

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
