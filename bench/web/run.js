// Times one side of a scene in headless Chromium: `node run.js SIDE SCENE [PICTURE.png]`. A side is a file of this folder.
// It prints the main thread's milliseconds in a frame, and the live count.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const imports = {
  emberwake: "/npm/dist/index.js",
  "emberwake/melonjs": "/npm/dist/melonjs.js",
  melonjs: "/node_modules/melonjs/build/index.js",
  phaser: "/node_modules/phaser/dist/phaser.esm.js",
  three: "/node_modules/three/build/three.module.js",
  "three.quarks": "/node_modules/three.quarks/dist/three.quarks.esm.js",
  "quarks.core": "/node_modules/quarks.core/dist/quarks.core.esm.js",
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body style="margin:0">`;
// Isolation gives performance.now() its fine resolution.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--no-first-run",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-accelerated-2d-canvas",
];

const [side, scene, picture] = process.argv.slice(2);
const executablePath = process.env.PATH?.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH");

const browser = await chromium.launch({ executablePath, args: FLAGS, chromiumSandbox: process.getuid?.() !== 0 });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  // Every request is answered from the repository, so there is no server.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ headers, contentType: "text/html", body: PAGE });
    const path = fileURLToPath(new URL(`../..${pathname}`, import.meta.url));
    return existsSync(path) ? route.fulfill({ headers, contentType: "text/javascript", path }) : route.abort();
  });
  /** @type {(isForPicture: boolean) => Promise<string>} */
  const run = async (isForPicture) => {
    await page.goto("http://localhost/");
    const paths = ["/bench/web/scenes.js", `/bench/web/${side}.js`];
    return page.evaluate(
      async ({ paths, scene, isForPicture }) => {
        const [{ run }, side] = await Promise.all(paths.map((path) => import(path)));
        return run(side.default, scene, isForPicture);
      },
      { paths, scene, isForPicture },
    );
  };
  console.log(await run(false));
  if (picture) {
    await run(true);
    await page.screenshot({ path: picture, timeout: 600_000 });
  }
} finally {
  await browser.close();
}
