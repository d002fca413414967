// A game that uses everything in melonJS's guide to particles and trails, with only the import changed.
import { Effect, ParticleEmitter, Trail, Trail3d } from "emberwake/melonjs";
import { loader } from "melonjs";
import { clear, me, sheet, shot, soft, start, step, world } from "./game.js";

const query = new URLSearchParams(location.search);
const is3d = query.has("3d");
const [x, y] = is3d ? [0, 0] : [80, 60];
const mover = () => world.addChild(new me.Renderable(x - 60, y, 1, 1), 200);

function emit(settings, how = "burstParticles") {
  world.addChild(new ParticleEmitter(x, y, settings), 200)[how]();
}

/** Each may return what it does in a frame. */
const FLAT = {
  stream: () => emit({ image: loader.getImage("speck"), totalParticles: 40, speed: 3 }, "streamParticles"),
  squares: () => emit({ textureSize: 6, tint: "gold", width: 40, height: 40 }),
  "editor's file": () => {
    const { settings, image } = loader.getJSON("puff");
    emit({ ...settings, image: loader.getImage(image) }, "streamParticles");
  },
  sheet: () => emit({ image: loader.getImage("sheet"), framewidth: 16, frameheight: 16, frames: [3, 3, 0] }),
  debris: () => emit({ image: sheet, framewidth: 16, frameheight: 16, randomFrame: true }),
  "tints over life": () => emit({ image: soft, tintOverLife: ["#ffd", "#f90", "#900"], textureAdditive: true }),
  "world space": () => emit({ referenceSpace: "world", autoDestroyOnComplete: true, framesToSkip: 1 }),
  "layered effect": () => void world.addChild(new Effect(x, y, "flare")),
  "following trail": () => {
    const target = mover();
    const options = { target, length: 30, width: 14, widthCurve: [1, 0.2], gradient: ["#fff", "#08f", "#00f0"] };
    world.addChild(new Trail(options), 5).blendMode = "additive";
    return () => target.pos.add({ x: 5, y: 1 });
  },
  "trail by age": () => {
    const target = new me.Vector2d(20, 20);
    const colors = { colorStart: new me.Color(255, 80, 0), colorEnd: "#ff500000" };
    world.addChild(new Trail({ target, lifetime: 400, minDistance: 3, widthStart: 14, widthEnd: 1, ...colors }));
    return () => target.add({ x: 5, y: 3 });
  },
  "fed and textured trail": () => {
    const trail = world.addChild(new Trail({ texture: loader.getImage("sheet"), widthStart: 20, widthEnd: 6 }));
    return (frame) => trail.addPoint(20 + 6 * frame, 60);
  },
};

const DEEP = {
  volume: () => emit({ width: 100, height: 10, depth: 100 }),
  sphere: () => emit({ angleVariation: 2 * Math.PI, elevationVariation: Math.PI / 2, speed: 4 }),
  ring: () => emit({ image: soft, minSpread: 1.3, maxSpread: Math.PI / 2, speed: 4 }),
  exhaust: () => {
    const target = mover();
    world.addChild(new Trail3d(0, 0, { target, width: 16, gradient: ["#fff", "#4cf", "#4cf0"] })).blendMode =
      "additive";
    return () => target.pos.add({ x: 5, y: 1, z: -3 });
  },
  "tyre mark": () => {
    const mark = world.addChild(new Trail3d(0, 0, { width: 40, billboard: false, ribbonNormal: [0, -1, 0] }));
    return (frame) => mark.addPoint(-50 + 5 * frame, 60, 150);
  },
};

async function play() {
  await start(query.get("renderer"), { is3d });
  await loader.load({ name: "speck", type: "image", src: soft.toDataURL() });
  await loader.load({ name: "sheet", type: "image", src: sheet.toDataURL() });
  await loader.load({ name: "puff", type: "json", src: new URL("./data/puff.json", import.meta.url).href });
  await loader.load({ name: "flare", type: "json", src: new URL("./data/flare.fx.json", import.meta.url).href });
  const shown = {};
  for (const [name, sample] of Object.entries(is3d ? DEEP : FLAT)) {
    clear();
    const before = shot().rgba;
    const act = sample();
    for (let frame = 0; frame < 20; frame++) {
      act?.(frame);
      step();
    }
    shown[name] = shot().rgba !== before;
  }
  return shown;
}

globalThis.played = play();
