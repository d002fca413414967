// A user's project: a new folder outside the repository, with the tarball and melonJS installed in it.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const { devDependencies } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url)));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };
const imports = {
  melonjs: "/node_modules/melonjs/build/index.js",
  emberwake: "/node_modules/emberwake/dist/index.js",
  "emberwake/melonjs": "/node_modules/emberwake/dist/melonjs.js",
  "emberwake/presets": "/node_modules/emberwake/dist/presets.js",
};

export function makeProject({ withMelon = true } = {}) {
  const tarball = process.env.EMBERWAKE_TARBALL;
  if (!tarball) throw new Error("set EMBERWAKE_TARBALL to what `cargo xtask pack` prints, or run `cargo xtask test`");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "emberwake-user-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  const packages = [tarball, ...(withMelon ? [`melonjs@${devDependencies.melonjs}`] : [])];
  const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", ...flags, ...packages], { cwd: folder, shell: process.platform === "win32" });
  cpSync(new URL("../pages", import.meta.url), folder, { recursive: true });
  const map = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body>`;
  writeFileSync(join(folder, "blank.html"), map);
  writeFileSync(join(folder, "mapped.html"), `${map}<script type="module" src="/main.js"></script>`);
  return folder;
}

/** Serves a folder as it is, and notes what is asked for. */
export async function serve(folder) {
  const served = [];
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(path)) return response.writeHead(path.endsWith(".ico") ? 204 : 404).end();
    served.push(path);
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(readFileSync(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}`, served };
}
