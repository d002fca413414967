// The drop-in draws what melonJS draws, and the same on each of its renderers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAlike, keep, launch, openGame, RENDERERS } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

/** Shares of the effect. Eight bits round at other steps, and each renderer smooths a hard edge in its own way. */
const tolerance = (name) => (name === "confetti" ? 0.35 : /squares|trajectory|sheet|^trail/.test(name) ? 0.15 : 0.06);

const { url } = await serve(makeProject());
const browser = await launch();
after(() => browser.close());

async function pictureOf(page, group, name, library = "ew") {
  const { rgba, png } = await page.evaluate(
    async ([group, name, library]) => {
      const scenes = await import("/scenes.js");
      const { rgba, png } = scenes.picture((scenes[group] ?? scenes)[name], globalThis[library], group === "DEEP");
      return { rgba, png };
    },
    [group, name, library],
  );
  assert.deepEqual(page.complaints(), []);
  return { rgba, png };
}

const namesIn = (page, group) =>
  page.evaluate(async (group) => Object.keys((await import("/scenes.js"))[group]), group);

for (const renderer of RENDERERS) {
  test(`${renderer} draws as melonJS does`, async (t) => {
    const page = await openGame(browser, url, renderer);
    const bare = await pictureOf(page, "SHARED", "");
    for (const [group, name] of [...(await namesIn(page, "SHARED")).map((name) => ["SHARED", name]), ["", "trail"]]) {
      await t.test(name, async () => {
        const [ours, stock] = [await pictureOf(page, group, name), await pictureOf(page, group, name, "me")];
        keep(`${name} ${renderer} ours`, ours);
        keep(`${name} ${renderer} stock`, stock);
        assertAlike(ours, stock, bare, tolerance(name), name);
      });
    }
    await page.close();
  });
}

for (const [group, settings] of [
  ["OURS", {}],
  ["OURS", { antiAlias: false, transparent: true, textureFilter: "linear" }],
  ["DEEP", { is3d: true }],
]) {
  test(`the renderers agree on ${group} with ${JSON.stringify(settings)}`, async (t) => {
    const pages = [];
    for (const renderer of RENDERERS) pages.push(await openGame(browser, url, renderer, settings));
    const bare = await pictureOf(pages[0], group, "");
    for (const name of await namesIn(pages[0], group)) {
      await t.test(name, async () => {
        const pictures = [];
        for (const page of pages) pictures.push(await pictureOf(page, group, name));
        for (const [index, renderer] of RENDERERS.entries()) keep(`${name} ${renderer}`, pictures[index]);
        for (const index of [1, 2]) assertAlike(pictures[index], pictures[0], bare, tolerance(name), RENDERERS[index]);
      });
    }
    for (const page of pages) await page.close();
  });
}
