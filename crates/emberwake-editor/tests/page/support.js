// A server for the built page, and someone at the editor in Chromium.

import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PAGE = process.env.EDITOR_PAGE;
const FILES = {
  "/": ["text/html", join(PAGE, "index.html")],
  "/editor.js": ["text/javascript", join(PAGE, "editor.js")],
  "/editor_bg.wasm": ["application/wasm", join(PAGE, "editor_bg.wasm")],
  "/melonjs.js": ["text/javascript", fileURLToPath(import.meta.resolve("melonjs"))],
};
const PACKAGE = fileURLToPath(new URL("../../../../npm/dist", import.meta.url));
for (const name of await readdir(PACKAGE)) FILES[`/emberwake/${name}`] = ["text/javascript", join(PACKAGE, name)];
const imports = { melonjs: "/melonjs.js", "emberwake/melonjs": "/emberwake/melonjs.js" };
const GAME = `<script type="importmap">${JSON.stringify({ imports })}</script><div id="screen"></div>`;

export async function serve() {
  const server = createServer(async (request, response) => {
    const [type, file] = FILES[request.url] ?? ["text/html"];
    response.writeHead(200, { "content-type": type }).end(file ? await readFile(file) : GAME);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** A canvas has no elements to find, so this works by the keyboard, and by places in a window of 1280 × 720. */
export class User {
  errors = [];

  static async at(context, url) {
    const user = new User();
    user.page = await context.newPage();
    user.page.setDefaultTimeout(180_000);
    user.page.on("pageerror", (error) => user.errors.push(error.message));
    user.page.on("console", (message) => message.type() === "error" && user.errors.push(message.text()));
    await user.page.goto(url);
    await user.page.waitForSelector("#status", { state: "detached" });
    await user.frames(4);
    return user;
  }

  /** The editor draws in the browser's animation frames, so these are its frames, however slow. */
  frames(count = 4) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async enter(text) {
    await this.page.keyboard.insertText(text);
    await this.frames(2);
    await this.press("Enter");
  }

  async set(key, value) {
    await this.press("Control+f");
    await this.enter(key);
    await this.enter(value);
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async drop(name, bytes) {
    const fill = ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(fill, [name, [...bytes]]);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  titled(title) {
    return this.page.waitForFunction((title) => document.title === `${title} – emberwake`, title);
  }

  /** The contents of the download that `act` leads to. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFile(await download.path());
  }

  async save() {
    return JSON.parse(await this.download(() => this.press("Control+s")));
  }

  /** How many pixels of the view are bright. */
  async light() {
    const shot = await this.page.screenshot({ clip: { x: 220, y: 130, width: 700, height: 380 } });
    return this.page.evaluate(async (bytes) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob());
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(0, 0, picture.width, picture.height);
      return data.filter((channel, index) => index % 4 === 0 && channel > 128).length;
    }, shot.toString("base64"));
  }
}
