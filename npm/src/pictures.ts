// The engine's copies of a game's pictures. Each is read once, and freed when the game lets go of it.

import { PICTURE_SIDE } from "./generated/constants.js";
import type { Picture } from "./types.js";
import { checked, sendBytes, wasm } from "./wasm.js";

const copies = new WeakMap<object, { id: number; width: number; height: number }>();
const finaliser = new FinalizationRegistry<number>((id) => wasm.free_picture(id));

export function makeContext(width: number, height: number, willReadFrequently = false): CanvasRenderingContext2D {
  const canvas =
    typeof document === "undefined"
      ? new OffscreenCanvas(width, height)
      : Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently }) as CanvasRenderingContext2D;
}

/** The engine's number for a picture. `key` names it in errors. */
export function pictureId(picture: Picture, key: string): number {
  const given: Record<string, unknown> = Object(picture);
  if (typeof given.getTexture === "function") return pictureId(given.getTexture(), key);
  const width = given.naturalWidth ?? given.videoWidth ?? given.width;
  const height = given.naturalHeight ?? given.videoHeight ?? given.height;
  if (typeof width !== "number" || typeof height !== "number") {
    throw new TypeError(`${key} must be an image, a canvas, image data or a picture's name`);
  }
  if (!(width >= 1 && height >= 1)) throw new RangeError(`${key} has no pixels: wait until it has loaded`);
  if (Math.max(width, height) > PICTURE_SIDE) {
    throw new RangeError(`${key} is ${width} × ${height} px, but must be at most ${PICTURE_SIDE} px a side`);
  }
  const known = copies.get(picture);
  if (known?.width === width && known.height === height) return known.id;

  sendBytes(ArrayBuffer.isView(given.data) ? (given.data as Uint8Array) : pixelsOf(picture, width, height));
  const id = checked(wasm.make_picture(width, height));
  copies.set(picture, { id, width, height });
  finaliser.register(picture, id);
  return id;
}

function pixelsOf(picture: Picture, width: number, height: number): Uint8ClampedArray {
  const context = makeContext(width, height, true);
  context.drawImage(picture as CanvasImageSource, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}
