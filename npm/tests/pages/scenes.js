// Scenes with no randomness in them. Each takes the library that its classes come from.
import { campfire, confetti, explosion } from "emberwake/presets";
import { app, burst, clear, ew, me, paint, sheet, shot, soft, solid, sprite, step, world } from "./game.js";

const FLYING = { image: soft, minLife: 1000, maxLife: 1000, speed: 2, angle: 0.6, minEndScale: 0.5, maxEndScale: 0.5 };
const stripes = paint(160, 120, (context) => {
  ["#d04020", "#20a060", "#3050e0", "#e0e0e0", "#101010"].forEach((color, index) => {
    context.fillStyle = color;
    context.fillRect(0, 20 + 16 * index, 160, 16);
  });
});

function fan(library, settings, parent = world, [x, y] = [50, 80]) {
  return [0.2, 0.9, 1.6].map((angle) => burst(x, y, { ...FLYING, angle, ...settings }, parent, library));
}

function sweep(trail, frames = 20, z = () => 0) {
  const target = new me.Vector3d();
  trail.target = target;
  for (let frame = 0; frame < frames; frame++) {
    target.set(15 + 6.5 * frame, 60 + 25 * Math.sin(frame / 4), z(frame));
    step();
  }
}

const blended = (blendMode) => (library) => {
  burst(
    80,
    60,
    { ...FLYING, speed: 0, tint: "#f0a040", minStartScale: 3, maxStartScale: 3, blendMode },
    world,
    library,
  );
  step(10);
};
const MODES = "normal additive multiply screen exclusion darken lighten difference overlay hard-light soft-light";

/** Those that melonJS 20.7 draws as we do. */
export const SHARED = {
  "tinted sprites under gravity": (library) => {
    fan(library, { tint: "#ff8020", gravity: 0.05, wind: 0.02 });
    step(20);
  },
  "turned squares": (library) => {
    fan(library, { image: undefined, textureSize: 24, tint: "#40ff80", minRotation: 0.5, maxRotation: 0.5 });
    step(20);
  },
  "sprites that follow their trajectory": (library) => {
    fan(library, { image: sheet, followTrajectory: true, gravity: 0.1 });
    step(20);
  },
  "a turned, scaled and faded parent": (library) => {
    const parent = world.addChild(new me.Container(40, 10, 100, 100));
    parent.rotate(0.4).scale(1.3, 0.8).setOpacity(0.6);
    fan(library, { image: sheet }, parent);
    step(15);
  },
  "a flipped parent": (library) => {
    const parent = world.addChild(new me.Container(20, 0, 100, 100)).flipX();
    fan(library, { image: sheet }, parent);
    step(15);
  },
  "a local cloud on a turned emitter": (library) => {
    const emitters = fan(library, { image: sheet });
    step(10);
    for (const emitter of emitters) emitter.rotate(0.5).scale(1.2).pos.x += 20;
    step(5);
  },
  "a world cloud that its emitter leaves": (library) => {
    const emitters = fan(library, { referenceSpace: "world" });
    for (const emitter of emitters) emitter.pos.x += 60;
    step(15);
  },
  "a cloud that rides with another container": (library) => {
    const deck = world.addChild(new me.Container(10, 10, 100, 100));
    fan(library, { referenceSpace: deck });
    step(5);
    deck.pos.x += 30;
    step(10);
  },
  "a moved camera, with a floating emitter": (library) => {
    fan(library, {}, world, [1030, 550]);
    burst(130, 30, { tint: "#f00", floating: true }, world, library);
    app.viewport.pos.set(1000, 500);
    step(10);
  },
  "a zoomed camera": (library) => {
    fan(library, {}, world, [30, 50]);
    app.viewport.zoom = 1.5;
    step(10);
  },
  "a clipping parent": (library) => {
    const parent = world.addChild(new me.Container(20, 10, 60, 60));
    parent.clipping = true;
    fan(library, { minStartScale: 2, maxStartScale: 2 }, parent, [30, 50]);
    step(10);
  },
  "a mask": (library) => {
    const big = { ...FLYING, speed: 0, minStartScale: 3, maxStartScale: 3 };
    burst(80, 60, big, world, library).mask = new me.Rect(-10, -30, 50, 40);
    step(5);
  },
  "emitters between sprites": (library) => {
    sprite(70, 55, 1, solid("#c00", 40));
    burst(80, 60, { textureSize: 40, tint: "#0c0" }, world, library).depth = 2;
    sprite(90, 70, 3, solid("#00c", 40));
    burst(105, 80, { image: soft, blendMode: "additive" }, world, library).depth = 4;
    burst(115, 85, { image: sheet }, world, library).depth = 5;
    sprite(130, 95, 6, soft);
    step();
  },
  "a camera's post effect": (library) => {
    fan(library, { tint: "#ff8020" });
    if (app.renderer.shaderLanguage) app.viewport.addPostEffect(new me.InvertEffect(app.renderer));
    step(20);
  },
  ...Object.fromEntries(MODES.split(" ").map((mode) => [`blend mode ${mode}`, blended(mode)])),
};

/** melonJS fills each segment with one colour, so this one is only about alike. */
export function trail(library) {
  const parent = world.addChild(new me.Container(10, 10, 200, 200)).scale(0.8);
  const options = { length: 40, width: 24, widthCurve: [1, 0.3], lifetime: 5000, gradient: ["#ff0", "#f40"] };
  sweep(parent.addChild(new library.Trail(options)), 24);
}

const effect = (file, frames) => () => {
  world.addChild(new ew.Effect(80, 75, file, { seed: 1 })).scale(0.4);
  step(frames);
};
const filtered = (postEffects) => () => {
  fan(ew, { tint: "#60c0ff", postEffects });
  step(15);
};

/** Those that melonJS 20.7 lacks. */
export const OURS = {
  "a sheet with tints over life": () => {
    fan(ew, { image: sheet, framewidth: 16, frameheight: 16, frames: [3, 1], tintOverLife: ["#fff", "#f80"] });
    step(20);
  },
  "a crowd": () => {
    const crowd = { totalParticles: 3000, angleVariation: 4, speedVariation: 2, seed: 3, tint: "#402008" };
    burst(80, 60, { ...FLYING, ...crowd, image: "dot", speed: 0, blendMode: "additive" });
    step(25);
  },
  "a stream that outgrows a layer of the GPU's texture, drawn as it grows": () => {
    const flow = { totalParticles: 1e6, maxParticles: 9100, frequency: 0, angleVariation: 4, speed: 3, seed: 3 };
    const looks = { textureSize: 3, minEndScale: 1, maxEndScale: 1, tintOverLife: ["#f00", "#0f0", "#00f"] };
    world.addChild(new ew.ParticleEmitter(80, 60, { ...flow, ...looks, maxLife: 1000 })).streamParticles();
    for (let frame = 0; frame < 8; frame++) {
      step(2);
      shot();
    }
  },
  "a textured trail": () => sweep(world.addChild(new ew.Trail({ texture: sheet, widthStart: 24, widthEnd: 8 }))),
  "a smooth trail that adds light": () =>
    sweep(world.addChild(new ew.Trail({ width: 20, smooth: true, color: "#4af", blendMode: "additive" }))),
  "light above 1": () => {
    fan(ew, { tint: "#f84", emission: 4 });
    step(20);
  },
  "blend mode none": blended("none"),
  "blend mode color-dodge": blended("color-dodge"),
  glow: filtered([{ type: "glow", radius: 10 }]),
  "blur and dissolve": filtered([{ type: "blur", radius: 4 }, { type: "dissolve" }]),
  distortion: filtered([{ type: "distortion", strength: 10, opacity: 0.2 }]),
  campfire: effect(campfire, 90),
  explosion: effect(explosion, 12),
  confetti: effect(confetti, 30),
};

/** For a `Camera3d`. */
export const DEEP = {
  "a sphere of debris": () => {
    const sphere = { totalParticles: 60, maxSpread: Math.PI, speed: 3, seed: 2, tintOverLife: ["#fff", "#f40"] };
    burst(0, 0, { ...FLYING, ...sphere }).depth = 100;
    step(20);
  },
  "a ribbon through space": () => {
    const ribbon = world.addChild(new ew.Trail3d(0, 0, { width: 20, lifetime: 2000, gradient: ["#eff", "#28f"] }));
    sweep(ribbon, 16, (frame) => 200 - 8 * frame);
  },
};

/** With no scene, it gives the backdrop alone. */
export function picture(scene, library, is3d = false) {
  clear();
  if (is3d) {
    app.viewport.pos.set(-40, 0, -100);
    app.viewport.lookAt(30, 20, 100);
  } else world.addChild(new me.Sprite(80, 60, { image: stripes }), 0);
  step();
  scene?.(library);
  return shot();
}
