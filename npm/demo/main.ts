// The page: a game whose effects come from melonJS or from emberwake, and what each frame costs.

import * as emberwake from "emberwake/melonjs";
import { Application, event, ParticleEmitter, Trail } from "melonjs";
import { HEIGHT, WIDTH } from "./art.js";
import type { Library } from "./effects.js";
import { Game } from "./game.js";
import { Graph } from "./graph.js";

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [stock, ours] = document.querySelectorAll<HTMLInputElement>("[name=engine]");
const amount = element<HTMLInputElement>("amount");

const options = { parent: "screen", antiAlias: true, subPixel: true, failIfMajorPerformanceCaveat: false };
const app = new Application(WIDTH, HEIGHT, { ...options, physic: "none", consoleHeader: false });
await app.init();
// The default stage empties the world as it starts.
await new Promise((resolve) => event.once(event.GAME_AFTER_UPDATE, resolve));

const game = new Game(app.world);
function choose(): void {
  const library = ours.checked ? emberwake : ({ ParticleEmitter, Trail } as unknown as Library);
  game.useEffectsOf(library, amount.valueAsNumber);
}
choose();
for (const control of [stock, ours, amount]) control.addEventListener("change", choose);
addEventListener("keydown", (key) => {
  if (key.code !== "Space") return;
  key.preventDefault();
  (ours.checked ? stock : ours).click();
});
app.canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  const scale = WIDTH / app.canvas.clientWidth;
  Object.assign(game.goal, { x: offsetX * scale, y: offsetY * scale });
});

const graph = new Graph(element("graph"));
let start = performance.now();
event.on(event.GAME_BEFORE_UPDATE, () => {
  start = performance.now();
});
event.on(event.GAME_AFTER_DRAW, () => {
  graph.add(performance.now() - start, ours.checked ? "#ffb347" : "#6f8cff");
  const particles = game.effects?.particles.toLocaleString("en");
  element("cost").textContent = `${graph.median.toFixed(1)} ms a frame for ${particles} particles`;
  element("status").textContent = `${"♥".repeat(game.shields)}\u2003Score ${game.score}\u2003Best ${game.best}`;
});
