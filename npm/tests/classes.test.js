// What a melonJS game can do with our classes. Each function runs in the page, beside `pages/game.js`.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openGame } from "./support/browser.js";
import { makeProject, serve } from "./support/project.js";

const browser = await launch();
after(() => browser.close());
const page = await openGame(browser, (await serve(makeProject())).url, "WEBGL");

async function play(scene, warnings = []) {
  await page.evaluate(() => clear());
  const result = await page.evaluate(scene);
  const heard = page.complaints();
  assert.equal(heard.length, warnings.length, heard.join("\n"));
  for (const [index, warning] of warnings.entries()) assert.match(heard[index], warning);
  return result;
}

test("its defaults are melonJS's", async () => {
  const differing = await play(() =>
    Object.entries(me.ParticleEmitterSettings).filter(([key, value]) => ew.ParticleEmitterSettings[key] !== value),
  );
  assert.deepEqual(differing, []);
});

test("the area is centred on the point given, resized from its corner, and reset about its centre", async () => {
  const boxes = await play(() => {
    const emitter = new ew.ParticleEmitter(100, 50, { ...STILL, width: 20, height: 10, totalParticles: 500 });
    const box = () => [emitter.pos.x, emitter.pos.y, emitter.settings.width, emitter.settings.height];
    const boxes = [box()];
    emitter.resize(40, 30).burstParticles();
    const xs = emitter.getChildren().map((particle) => particle.pos.x);
    boxes.push(box(), [Math.floor(Math.min(...xs) / 5), Math.ceil(Math.max(...xs) / 5)]);
    emitter.reset();
    boxes.push(box());
    emitter.reset({ width: 10 });
    return [...boxes, box()];
  });
  assert.deepEqual(boxes.flat(), [90, 45, 20, 10, 90, 45, 40, 30, 18, 26, 90, 45, 40, 30, 105, 45, 10, 30]);
});

test("an effect removes itself without its sub-emitters having to ask", async () => {
  const left = await play(async () => {
    const brief = { minLife: 50, maxLife: 50, totalParticles: 2 };
    const blast = { mode: "burst", subEmitters: [{ layer: "b" }], settings: { ...brief, autoDestroyOnComplete: true } };
    world.addChild(new ew.Effect(0, 0, { layers: [blast, { name: "b", settings: brief }] }));
    step(20);
    await pause();
    return world.getChildren().length;
  });
  assert.equal(left, 0);
});

test("a burst stops a stream, and completion comes once, with the emitter as `this`", async () => {
  const seen = await play(async () => {
    const calls = [];
    const settings = { minLife: 500, maxLife: 500, autoDestroyOnComplete: true };
    const emitter = world.addChild(new ew.ParticleEmitter(0, 0, settings));
    emitter.settings.onComplete = function () {
      calls.push(this === emitter);
    };
    emitter.streamParticles();
    step(12);
    const seen = [emitter.isRunning(), emitter.getChildren().length];
    emitter.burstParticles(7);
    seen.push(emitter.isRunning(), emitter.getChildren().length);
    step(29);
    seen.push(calls.length);
    step(10);
    await pause();
    return [...seen, calls, world.getChildren().length];
  });
  assert.deepEqual(seen, [true, 20, false, 27, 0, [true], 0]);
});

test("a write to the settings reaches later births alone, in any order", async () => {
  const speeds = await play(() => {
    const emitter = burst(0, 0, { speed: 1, angle: 0, minLife: 100, maxLife: 200 });
    Object.assign(emitter.settings, { speed: 3, angle: Math.PI, minLife: 5000, maxLife: 5000 });
    emitter.burstParticles();
    const speeds = emitter.getChildren().map((particle) => Math.round(particle.vel.x));
    step(299);
    return [...speeds, emitter.getChildren().length];
  });
  assert.deepEqual(speeds, [1, -3, 1]);
});

test("a refusal has the class that melonJS names, says why, and changes nothing", async () => {
  const [errors, speed, count] = await play(() => {
    const emitter = burst(0, 0, { speed: 7 });
    const loop = [];
    loop.push(loop);
    const bad = [
      { image: sheet, framewidth: 64 },
      { image: sheet, framewidth: 1.5 },
      { image: sheet, framewidth: "16" },
      { image: sheet, framewidth: 16, frames: [] },
      { image: sheet, framewidth: 16, frames: [2] },
      { image: sheet, frames: "0" },
      { gravity: Number.NaN },
      { totalParticles: 1e9 },
      { image: new Image() },
      { sizeCurve: loop },
      { tintOverLife: [] },
      { tintOverLife: "#fff" },
      { tintOverLife: 5 },
      { tintOverLife: ["#fff", 5] },
      { speed: "fast" },
      { image: "nowhere" },
      { image: 5 },
    ];
    const errors = bad.map((it) => [thrown(() => new ew.ParticleEmitter(0, 0, it)), thrown(() => emitter.reset(it))]);
    errors.push([thrown(() => Object.assign(emitter.settings, { speed: {} }))]);
    return [errors, emitter.settings.speed, emitter.getChildren().length];
  });
  const keys = "framewidth framewidth framewidth frames frames frames gravity totalParticles image nesting";
  const expected = [
    ...keys.split(" ").map((key) => `^RangeError: .*${key}`),
    ..."tintOverLife tintOverLife tintOverLife tintOverLife speed nowhere image speed"
      .split(" ")
      .map((key) => `^TypeError: .*${key}`),
  ];
  for (const [index, pair] of errors.entries())
    for (const error of pair) assert.match(error, new RegExp(expected[index]));
  assert.deepEqual([speed, count], [7, 1]);
});

test("old settings still play, with a warning", async () => {
  const seen = await play(() => {
    const old = { sped: 3, owner: world, maxLife: 5, minLife: undefined, followTrajectory: 1, image: null };
    const emitter = burst(0, 0, { ...old, blendMode: "dodgy" });
    return [emitter.settings.minLife, emitter.getChildren().length];
  }, [/dodgy.*"normal"/, /did you mean `speed`/, /owner/, /minLife/]);
  assert.deepEqual(seen, [5, 1]);
});

test("lists are copied, and a melonJS colour is a colour", async () => {
  const tints = await play(() => {
    const tintOverLife = ["#f00"];
    const emitter = burst(0, 0, { tintOverLife });
    tintOverLife[0] = "#00f";
    emitter.settings.speed = 1;
    emitter.burstParticles();
    emitter.reset({ ...STILL, tint: new me.Color(0, 255, 0, 0.1 + 0.2) });
    emitter.burstParticles();
    return emitter.getChildren().map((particle) => particle.tint.join(""));
  });
  assert.deepEqual(tints, ["100", "100", "010"]);
});

test("changing the reference space moves nothing, and a destroyed frame leaves it local", async () => {
  const xs = await play(() => {
    const deck = world.addChild(new me.Container(5, 5, 10, 10));
    const emitter = burst(10, 0);
    const move = (space, mover = emitter) => {
      emitter.referenceSpace = space;
      mover.pos.x += 100;
      step();
      return emitter.getChildren()[0].pos.x;
    };
    const xs = [move("local"), move("world"), move(deck), move(deck, deck)];
    world.removeChildNow(deck);
    step();
    return [...xs, move(deck), move("world")];
  });
  assert.deepEqual(xs, [110, 110, 110, 210, 310, 310]);
});

test("pausing the game holds it, and it asks for frames only while it shows", async () => {
  const seen = await play(() => {
    const emitter = burst(80, 60, { minLife: 100, maxLife: 100 });
    step();
    me.state.pause();
    step(60);
    me.state.resume();
    me.state.stop();
    const frame = () => [emitter.update(TICK * 4), draw()][0];
    return [emitter.getChildren().length, frame(), frame(), frame()];
  });
  assert.deepEqual(seen, [1, true, true, false]);
});

test("a subclass comes out of the pool with nothing born on the way", async () => {
  const seen = await play(() => {
    class Exhaust extends ew.ParticleEmitter {
      constructor(x) {
        super(x, 0, { ...STILL, referenceSpace: "world", rateOverDistance: 0.1, totalParticles: 1000 });
        this.streamParticles();
      }
      onResetEvent(x) {
        this.pos.x = x;
      }
      update(dt) {
        this.pos.x += 10;
        return super.update(dt);
      }
    }
    me.pool.register("exhaust", Exhaust, true);
    const first = world.addChild(me.pool.pull("exhaust", 0));
    step(5);
    world.removeChildNow(first);
    const second = world.addChild(me.pool.pull("exhaust", 5000));
    step(5);
    return [
      first === second,
      second.getChildren().filter(({ pos }) => pos.x > 100 && pos.x < 5000).length,
      second.getChildren().length,
    ];
  });
  assert.deepEqual(seen.slice(0, 2), [true, 0]);
  assert.ok(seen[2] >= 7 && seen[2] <= 10, `${seen[2]} were born`);
});

test("a destroyed emitter does nothing, even from its own callback", async () => {
  const seen = await play(() => {
    const onComplete = function () {
      world.removeChildNow(this);
    };
    const emitter = burst(0, 0, { minLife: 10, maxLife: 10, autoDestroyOnComplete: true, onComplete });
    step(2);
    emitter.destroy();
    emitter.burstParticles();
    emitter.streamParticles();
    emitter.reset({ speed: 1 });
    emitter.settings.speed = 2;
    return [emitter.update(TICK), emitter.isRunning(), emitter.getChildren().length];
  });
  assert.deepEqual(seen, [false, false, 0]);
});

test("creating and destroying 100,000 emitters leaves memory flat", async () => {
  const [first, last] = await play(async () => {
    const { memoryBytes } = await import("emberwake");
    const churn = (from, to) => {
      for (let round = from; round < to; round++) {
        // Some share their settings, and some have their own.
        for (let index = 0; index < 100; index++) {
          burst(-500, 0, { totalParticles: 20, speed: index < 10 ? round + index / 10 : 1 });
        }
        step();
        draw();
        clear();
      }
      gc();
      return [memoryBytes(), performance.memory.usedJSHeapSize];
    };
    return [churn(0, 100), churn(100, 1000)];
  });
  assert.equal(last[0], first[0]);
  assert.ok(last[1] < first[1] + 2e6, `JavaScript's heap went from ${first[1]} to ${last[1]} bytes`);
});

test("an Effect plays a loaded file with its pictures and parameters, and completes", async () => {
  const seen = await play(async () => {
    await me.loader.load({ name: "flare", type: "json", src: "/data/flare.fx.json" });
    const errors = ["flame", "flare"].map((name) => thrown(() => new ew.Effect(0, 0, name)));
    await me.loader.load({ name: "speck", type: "image", src: solid("#0f0").toDataURL() });
    let completions = 0;
    const effect = world.addChild(new ew.Effect(80, 60, "flare", { onComplete: () => completions++ }));
    effect.setParameter("power", 2);
    errors.push(thrown(() => effect.setParameter("might", 2)));
    step();
    const seen = [effect.count, shot().at(80, 58)];
    step(10);
    seen.push(effect.count);
    step(90);
    effect.seek(0);
    step();
    return { errors, seen: [...seen, completions, effect.count] };
  });
  assert.deepEqual(seen.seen, [100, [0, 255, 0], 105, 1, 100]);
  for (const [index, name] of ["flame", "speck", "might"].entries()) assert.match(seen.errors[index], new RegExp(name));
});

test("a trail's head is on a target that moves after it, and a new target leaves no streak", async () => {
  const seen = await play(() => {
    const target = new me.Vector2d(10, 30);
    const trail = world.addChild(new ew.Trail({ target, widthCurve: [1, 1], lifetime: 1e6, gradient: ["#fff"] }));
    for (const x of [20, 30, 40]) {
      step();
      target.x = x;
    }
    const seen = [shot().at(38, 30)];
    trail.target = { x: 140, y: 30 };
    step(2);
    return [...seen, shot().at(90, 30), shot().at(20, 30)];
  });
  assert.deepEqual(
    seen.map(([red]) => red),
    [255, 0, 255],
  );
});

test("a trail's width, curve, tint and opacity are live", async () => {
  const seen = await play(() => {
    const trail = world.addChild(new ew.Trail({ widthCurve: [1, 1], lifetime: 1e6, gradient: ["#fff"], tint: "#ff0" }));
    trail.addPoint(10, 60);
    trail.addPoint(150, 60);
    const look = () => [shot().at(80, 60), shot().at(80, 70)].join(" ");
    const seen = [look()];
    trail.width = 40;
    trail.tint.setColor(0, 0, 255);
    seen.push(look());
    trail.setOpacity(0.2);
    trail.lifetime = 2e6;
    seen.push(look());
    trail.widthCurve.fill(0.25);
    seen.push(look());
    trail.clear();
    return [...seen, look()];
  });
  assert.deepEqual(seen, ["255,255,0 0,0,0", "0,0,255 0,0,255", "0,0,51 0,0,51", "0,0,51 0,0,0", "0,0,0 0,0,0"]);
});

test("a trail lets go of a destroyed target, and fades", async () => {
  const counts = await play(() => {
    const target = world.addChild(new me.Renderable(0, 0, 1, 1));
    const trail = world.addChild(new ew.Trail({ target, lifetime: 100 }));
    step();
    target.pos.x = 50;
    step();
    world.removeChildNow(target);
    step();
    const before = trail.pointCount;
    step(10);
    return [before > 1, trail.pointCount];
  });
  assert.deepEqual(counts, [true, 0]);
});

test("a Trail3d has a fixed length, follows its points' middle, and warns once under a 2D camera", async () => {
  const seen = await play(() => {
    const trail = world.addChild(new ew.Trail3d(5, 5, { length: 7.9 }));
    trail.addPoint(0, 0, 100);
    trail.addPoint(40, 0, 300);
    step();
    draw();
    draw();
    const errors = [Number.NaN, Number.POSITIVE_INFINITY, "9"].map((length) =>
      thrown(() => new ew.Trail3d(0, 0, { length })),
    );
    errors.push(thrown(() => Object.assign(trail, { maxPoints: 9 })));
    return [errors.map((error) => /length/.test(error)), trail.maxPoints, trail.depth, trail.setColor("red").gradient];
  }, [/2D camera/]);
  assert.deepEqual(seen, [[true, true, true, true], 7, 200, ["#ff0000ff", "#ff000000"]]);
});

test("an image that is still loading shows once it has, and a z of Infinity is only an order", async () => {
  const seen = await play(async () => {
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(await new Promise((resolve) => sheet.toBlob(resolve))),
    });
    const emitter = world.addChild(
      new ew.ParticleEmitter(80, 60, { ...STILL, image, framewidth: 16, frameheight: 16, frames: [1] }),
      Number.POSITIVE_INFINITY,
    );
    const wasLoaded = image.complete;
    await new Promise((resolve) => image.addEventListener("load", resolve));
    emitter.burstParticles();
    step();
    return [wasLoaded, shot().at(80, 60)];
  });
  assert.deepEqual(seen, [false, [0, 255, 0]]);
});

test("a minute in one update leaves a steady stream", async () => {
  const counts = await play(() => {
    const emitter = world.addChild(new ew.ParticleEmitter(0, 0, { minLife: 450, maxLife: 450, totalParticles: 500 }));
    emitter.streamParticles();
    return [1000, 60_000, 100].map((millis) => {
      world.update(millis);
      return emitter.getChildren().length;
    });
  });
  assert.deepEqual(counts, [50, 50, 50]);
});

test("`softness` warns that it has no effect", async () => {
  await play(() => void burst(80, 60, { softness: 10 }), [/softness: it has no effect/]);
});

// It comes last, since it uses up the warnings.
test("no argument traps or hangs the engine", async () => {
  const seen = await page.evaluate(async () => {
    const { abuse } = await import("/hardship.js");
    const play = (thing) => {
      thing.streamParticles?.();
      thing.update(150);
      thing.draw(app.renderer);
      app.renderer.flush();
    };
    const faults = [
      [(settings) => new ew.ParticleEmitter(0, 0, settings), ["image", "width", "referenceSpace", "onComplete"]],
      [(options) => new ew.Trail(options), ["target", "tint", "width", "opacity"]],
      [(options) => new ew.Trail3d(0, 0, options), ["target", "texture"]],
      [(options) => new ew.Effect(0, 0, { settings: {} }, options), ["onComplete"]],
    ].flatMap(([make, keys]) => abuse(make, keys, me.Renderable, play));
    clear();
    burst(80, 60, { tint: "#f00" });
    step();
    return [faults, shot().at(80, 60)];
  });
  assert.deepEqual(seen, [[], [255, 0, 0]]);
});
