// From settings and files to the engine's nodes.

import { EMITTER_DEFAULTS, TRAIL_DEFAULTS } from "./generated/settings.js";
import { pictureId } from "./pictures.js";
import type { EffectOptions, Picture } from "./types.js";
import { keyOf, push, toValue, type Value } from "./values.js";
import { checked, inbox, pushText, wasm } from "./wasm.js";

/** Finds what a file names: a picture, or a shader's text. */
export type Finder = (name: string, isShader: boolean) => Picture | string | null | undefined;

export interface Recipe {
  file: Value;
  find: Finder;
  isEffect: boolean;
}

/** A node that is never played, whose settings its instances share. */
export interface Template {
  node: number;
  is3d: boolean;
  removesItself: boolean;
  found: { name: string; isShader: boolean; asset: ReturnType<Finder> }[];
}

const MOST_TEMPLATES = 64;
const PICTURE_KEYS = ["image", "shapeImage", "texture"];
const CODE_KEYS = ["onComplete", "seed", "target"];
const templates = new Map<string, Template>();

export function effectRecipe(file: unknown, { images, shaders }: EffectOptions, otherwise?: Finder): Recipe {
  const find: Finder = (name, isShader) => {
    const given = (isShader ? shaders : images) ?? {};
    return Object.hasOwn(given, name) ? given[name] : otherwise?.(name, isShader);
  };
  return { file: toValue(file), find, isEffect: true };
}

/** As in melonJS, `null` leaves a setting out, any value does for a flag, and what an unknown key holds is never read. */
export function layerRecipe(type: "emitter" | "trail" | "trail3d", given: object, otherwise?: Finder): Recipe {
  const defaults: Record<string, unknown> = type === "emitter" ? EMITTER_DEFAULTS : TRAIL_DEFAULTS;
  const settings: Record<string, Value> = Object.create(null);
  const pictures = new Map<string, Picture>();
  for (const key in given) {
    const value = (given as Record<string, unknown>)[key];
    if (value === undefined || value === null || value === defaults[key] || CODE_KEYS.includes(key)) continue;
    if (PICTURE_KEYS.includes(key)) {
      const name = typeof value === "string" ? value : `#${pictureId(value as Picture, key)}`;
      if (name !== value) pictures.set(name, value as Picture);
      settings[key] = name;
    } else if (!Object.hasOwn(defaults, key)) settings[key] = null;
    else settings[key] = typeof defaults[key] === "boolean" ? Boolean(value) : toValue(value);
  }
  const find: Finder = (name, isShader) => pictures.get(name) ?? otherwise?.(name, isShader);
  return { file: { type, settings }, find, isEffect: false };
}

function draft({ file, find }: Recipe, warns: boolean): Template["found"] {
  push(file);
  inbox.wanted = [];
  checked(wasm.read_draft(warns));
  return inbox.wanted.map(({ name, isShader }) => {
    const asset = find(name, isShader);
    if (asset) {
      const picture = isShader ? 0 : pictureId(asset as Picture, `the picture ${JSON.stringify(name)}`);
      pushText(name);
      if (isShader) pushText(String(asset));
      checked(isShader ? wasm.supply_shader() : wasm.supply_picture(picture));
    }
    return { name, isShader, asset };
  });
}

/** Games make the same explosion over and over, so the latest recipes are read only once. */
export function templateFor(recipe: Recipe): Template {
  const key = keyOf([recipe.isEffect, recipe.file]);
  let template = templates.get(key);
  if (!template?.found.every(({ name, isShader, asset }) => recipe.find(name, isShader) === asset)) {
    const found = draft(recipe, true);
    const is3d = wasm.is_draft_3d() !== 0;
    const node = checked(recipe.isEffect ? wasm.make_effect() : wasm.make_layer());
    forget(key);
    template = { node, found, is3d, removesItself: wasm.removes_itself(node) !== 0 };
  }
  templates.delete(key);
  templates.set(key, template);
  if (templates.size > MOST_TEMPLATES) forget(templates.keys().next().value as string);
  return template;
}

/** Lets go of the templates, and with them of their pictures. */
export function forgetTemplates(): void {
  for (const key of templates.keys()) forget(key);
}

function forget(key: string): void {
  wasm.free_node(templates.get(key)?.node ?? 0);
  templates.delete(key);
}

/** Replaces a node's settings. If that is refused, it throws and the node stays as it was. */
export function reset(node: number, recipe: Recipe, warns: boolean): void {
  draft(recipe, warns);
  checked(wasm.reset(node));
}
