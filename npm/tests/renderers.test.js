// How the drop-in lives inside each of melonJS's renderers. Each function runs in the page, beside `pages/game.js`.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openGame, RENDERERS } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

const [BLACK, RED, GREEN, BLUE, CYAN, WHITE] = ["0,0,0", "255,0,0", "0,255,0", "0,0,255", "0,255,255", "255,255,255"];
const { url } = await serve(makeProject());
const browser = await launch();
after(() => browser.close());

function testOn(renderers, name, scene, expected, { settings, warnings = () => /^$/ } = {}) {
  for (const renderer of renderers) {
    test(`${renderer}: ${name}`, async (t) => {
      const page = await openGame(browser, url, renderer, settings);
      t.after(() => page.close());
      const seen = await page.evaluate(scene);
      assert.match(page.complaints().join("\n"), warnings(renderer));
      assert.deepEqual(seen.map(String), typeof expected === "function" ? expected(renderer) : expected);
    });
  }
}
const GPUS = ["WEBGL", "WEBGPU"];

testOn(
  RENDERERS,
  "z, opacity, tint and blend mode are live, and a subclass draws beside it",
  () => {
    class Framed extends ew.ParticleEmitter {
      draw(renderer) {
        super.draw(renderer);
        renderer.setColor("#0f0");
        renderer.fillRect(this.pos.x, this.pos.y, 20, 20);
      }
    }
    sprite(40, 40, 2, solid("#f00", 40));
    const emitter = burst(40, 40, { tint: "#0ff" });
    const framed = burst(110, 40, {}, world, { ParticleEmitter: Framed }).rotate(Math.PI);
    const look = (change, x = 40, y = 40) => {
      Object.assign(emitter, change);
      step();
      return shot().at(x, y);
    };
    const seen = [look({ depth: 1 }), look({ depth: 3 }), look({ blendMode: "additive" }), look({ alpha: 0.2 })];
    emitter.tint.setColor(0, 0, 255);
    return [...seen, look({ blendMode: "normal", alpha: 1 }), look({}, framed.pos.x + 4, 44), look({}, 106, 36)];
  },
  [RED, CYAN, WHITE, "255,51,51", BLUE, WHITE, GREEN],
);

testOn(
  RENDERERS,
  "pictures are smoothed only if the game's are",
  () => {
    burst(80, 60, { image: sheet, minStartScale: 4, maxStartScale: 4, minEndScale: 4, maxEndScale: 4 });
    return [shot().at(79, 30), shot().at(80, 30)];
  },
  [RED, GREEN],
  { settings: { antiAlias: false, subPixel: false } },
);

testOn(
  GPUS,
  "one or more of melonJS's post effects apply to it alone, with its opacity",
  () => {
    const emitter = burst(40, 60, { tint: "#f00" });
    const trail = world.addChild(new ew.Trail({ widthCurve: [1, 1], gradient: ["#f00"], lifetime: 1e6 }));
    trail.addPoint(60, 20);
    trail.addPoint(100, 20);
    burst(120, 60, { tint: "#f00" });
    const invert = () => new me.InvertEffect(app.renderer);
    [emitter.shader, trail.shader] = [invert(), invert()];
    step();
    const once = shot();
    emitter.addPostEffect(invert());
    emitter.setOpacity(0.2);
    return [
      once.at(40, 60),
      once.at(80, 20),
      once.at(120, 60),
      once.at(80, 100),
      shot().at(40, 60),
      trail.postEffects.length,
    ];
  },
  [CYAN, CYAN, RED, BLACK, "51,0,0", "1"],
);

testOn(
  GPUS,
  "a hundred neighbours are one draw call, and a hundred lists in a frame keep their own particles",
  () => {
    let draws = 0;
    for (const [{ prototype }, name] of [
      [WebGL2RenderingContext, "drawElementsInstanced"],
      [GPURenderPassEncoder, "drawIndexed"],
    ]) {
      const stock = prototype[name];
      prototype[name] = function (...args) {
        draws++;
        stock.apply(this, args);
      };
    }
    const place = (index) => [8 + 16 * (index % 10), 6 + 12 * Math.floor(index / 10)];
    const settings = (index) => ({ textureSize: 6, blendMode: "additive", tint: `rgb(${2 * index},0,0)` });
    for (let index = 0; index < 100; index++) burst(...place(index), settings(index)).depth = 2 * index;
    step();
    draw();
    const batched = draws;
    for (let index = 0; index < 100; index++) sprite(0, 0, 2 * index + 1, soft).scale(0.01);
    step();
    const picture = shot();
    return [
      batched,
      Array.from({ length: 100 }, (_, index) => picture.at(...place(index))[0] - 2 * index).some(Boolean),
    ];
  },
  ["1", "false"],
);

testOn(
  GPUS,
  "old particles stay while the GPU's store grows past a layer",
  () => {
    burst(20, 20, { tint: "#f00" });
    draw();
    burst(80, 60, { totalParticles: 150_000, textureSize: 0 });
    draw();
    burst(140, 100, { tint: "#00f" });
    const picture = shot();
    return [picture.at(20, 20), picture.at(140, 100)];
  },
  [RED, BLUE],
  { settings: { antiAlias: false } },
);

testOn(
  GPUS,
  "effects come back after a lost context",
  async () => {
    burst(80, 60, { image: solid("#f00"), blendMode: "lighten" });
    const before = shot().at(80, 60);
    const restored = new Promise((resolve) => me.event.once(me.event.ONCONTEXT_RESTORED, resolve));
    const { gl, device } = app.renderer;
    if (gl) {
      const loss = gl.getExtension("WEBGL_lose_context");
      const lost = new Promise((resolve) => me.event.once(me.event.ONCONTEXT_LOST, resolve));
      loss.loseContext();
      draw();
      await lost;
      await pause();
      loss.restoreContext();
    } else {
      // A page can only destroy its device, and melonJS takes that as meant. So we do what it does after a real loss.
      device.destroy();
      app.renderer.restoreDevice();
    }
    await restored;
    me.state.stop();
    return [before, shot().at(80, 60)];
  },
  [RED, RED],
  { warnings: () => /^(.*CONTEXT_LOST_WEBGL.*|.*does not belong to this context.*|\n)*$/ },
);

testOn(
  GPUS,
  "a mesh hides what is behind it and not what is before it, whichever is drawn first",
  () => {
    const corners = [-1, -1, 1, -1, -1, 1, 1, 1];
    const wall = new me.Mesh(0, 0, {
      vertices: new Float32Array([0, 2, 4, 6].flatMap((at) => [corners[at], corners[at + 1], 0])),
      uvs: new Float32Array(corners.map((corner) => (corner + 1) / 2)),
      indices: new Uint16Array([0, 1, 2, 2, 1, 3]),
      texture: solid("#00f"),
      width: 400,
      height: 400,
      cullBackFaces: false,
    });
    world.addChild(wall, 200);
    // Both are farther from the camera than the wall's middle, so melonJS comes to them first.
    burst(-100, 0, { tint: "#f00" }).depth = 190;
    burst(100, 0, { tint: "#f00" }).depth = 210;
    step();
    draw();
    const picture = shot();
    return [picture.at(25, 60), picture.at(129, 60)];
  },
  [RED, BLUE],
  { settings: { is3d: true } },
);

testOn(
  RENDERERS,
  "a user's WGSL runs on WebGPU, and is left out with a warning where it cannot run",
  async () => {
    const layer = { mode: "burst", settings: STILL, shader: "ink.wgsl", shaderParameters: { ink: "#0f0" } };
    const add = (x, body) => {
      const shaders = { "ink.wgsl": `fn shade(in: Fragment) -> vec4<f32> {\n return ${body};\n}` };
      world.addChild(new ew.Effect(x, 60, { layers: [layer] }, { shaders }));
    };
    const warned = new Promise((resolve) => {
      const warn = console.warn;
      console.warn = (...words) => resolve(warn(...words));
    });
    add(40, "parameters.ink");
    add(120, "parameters.inc");
    step();
    // A user's pipeline compiles in the background.
    while ([40, 120].some((x) => shot().at(x, 60)[1] === 0)) await new Promise(requestAnimationFrame);
    await warned;
    return [shot().at(40, 60), shot().at(120, 60)];
  },
  (renderer) => [renderer === "WEBGPU" ? GREEN : WHITE, WHITE],
  { warnings: (renderer) => (renderer === "WEBGPU" ? /does not compile: line 2/ : /^emberwake: .*only on WebGPU.*$/) },
);

testOn(
  ["CANVAS"],
  "few sprites go through the canvas's own calls, and many through one layer",
  () => {
    const context = app.renderer.getContext();
    const stock = context.drawImage.bind(context);
    let calls = 0;
    context.drawImage = (...args) => {
      calls++;
      stock(...args);
    };
    const count = () => {
      step();
      draw();
      calls = 0;
      draw();
      return calls;
    };
    for (const [x, y] of [
      [0, 0],
      [80, 60],
      [160, 120],
    ])
      burst(x, y, { image: soft });
    const few = count();
    for (let index = 0; index < 100; index++) burst(index, 60, { image: soft });
    return [few, count()];
  },
  ["3", "1"],
);

testOn(
  RENDERERS,
  "a change of stage frees the old effects, and the new stage draws its own beside a text",
  async () => {
    const old = burst(40, 60, { tint: "#f00" });
    draw();
    await new Promise((resolve) => {
      me.state.set(me.state.USER, Object.assign(new me.Stage(), { onResetEvent: resolve }));
      me.state.change(me.state.USER);
    });
    me.state.stop();
    const text = world.addChild(new me.Text(5, 5, { font: "Arial", size: 12, text: "one" }), 0);
    burst(120, 60, { tint: "#00f" });
    step();
    draw();
    text.setText("two");
    step();
    const picture = shot();
    return [old.getChildren().length, picture.at(40, 60), picture.at(120, 60)];
  },
  ["0", BLACK, BLUE],
);

for (const is3d of [false, true]) {
  testOn(
    is3d ? GPUS : RENDERERS,
    `a second ${is3d ? "3D" : "2D"} camera draws it in its own viewport, in a mode that reads the backdrop`,
    () => {
      const is3d = app.viewport instanceof me.Camera3d;
      const second = new app.viewport.constructor(0, 0, 80, 60).setViewport(80, 60, 80, 60);
      me.state.current().cameras.set("second", second);
      const [x, y] = is3d ? [0, 0] : [40, 30];
      burst(x, y, { tint: "#fff", textureSize: 30 }).depth = 101;
      burst(x, y, { tint: "#f00", blendMode: "difference" }).depth = is3d ? 100 : 102;
      step();
      const picture = shot();
      return [picture.at(...(is3d ? [78, 58] : [40, 30])), picture.at(120, 90), picture.at(120, 30)];
    },
    [CYAN, CYAN, BLACK],
    { settings: { is3d } },
  );
}

test("CANVAS: sprites and ribbons show even if the software renderer never arrives", async (t) => {
  const context = await browser.newContext();
  t.after(() => context.close());
  await context.route("**/software.js", (route) => route.abort());
  const page = await openGame(context, url, "CANVAS", { isImpatient: true });
  const seen = await page.evaluate(async () => {
    await ew.loadSoftwareRenderer().catch(() => {});
    burst(40, 60, { image: solid("#f00") });
    for (const [y, texture] of [[20], [100, solid("#00f")]]) {
      const trail = world.addChild(new ew.Trail({ texture, width: 20, widthCurve: [1, 1], gradient: ["#0ff"] }));
      trail.addPoint(60, y);
      trail.addPoint(140, y);
    }
    const picture = shot();
    return [picture.at(40, 60), picture.at(80, 20), picture.at(80, 100)];
  });
  assert.deepEqual(seen.map(String), [RED, CYAN, BLUE]);
  assert.match(page.complaints().join("\n"), /software renderer did not load/);
});
