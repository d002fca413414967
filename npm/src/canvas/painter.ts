import { makeContext } from "../pictures.js";
import type { Queue } from "../queue.js";
import { bytesAt, checked, drawThrough, floatsAt, memory, textAt, warn, wasm } from "../wasm.js";
import { software, wantSoftware } from "./software.js";

const MOST_COPIES = 1024;
const MOST_COPIED_PIXELS = 1 << 23;
const OPERATIONS: Record<string, string | undefined> = {
  normal: "source-over",
  none: "source-over",
  additive: "lighter",
};

/**
 * A 2D canvas as the engine drives it: `canvas.rs` with sprites, and `software.rs` with layers. An argument whose name
 * ends in `At` points into the engine's memory.
 */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #isOpaque: boolean;
  /** A canvas cannot tint what it draws, so each cell is copied in each tint. */
  readonly #copies = new Map<string, HTMLCanvasElement>();
  #copiedPixels = 0;
  #picture = { id: 0, width: 0, pixelsAt: 0 };
  /** With none, the cell is one pixel and the fill style holds it. */
  #copy?: HTMLCanvasElement;
  #scratch?: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D, isOpaque: boolean) {
    this.#context = context;
    this.#isOpaque = isOpaque;
    wantSoftware();
    // Whatever wiped that canvas has wiped ours too.
    context.canvas.addEventListener("contextrestored", this.#forgetCanvases);
  }

  readonly #forgetCanvases = (): void => {
    this.#copies.clear();
    this.#copiedPixels = 0;
    this.#scratch = undefined;
  };

  destroy(): void {
    this.#context.canvas.removeEventListener("contextrestored", this.#forgetCanvases);
    this.#forgetCanvases();
  }

  /** It keeps to the canvas's clip, and leaves its state as it was. */
  render(queue: Queue): void {
    const context = this.#context;
    const draw = software?.draw_in_software ?? wasm.draw_on_canvas;
    queue.handOver();
    drawThrough(this);
    context.save();
    try {
      checked(draw(queue.cameraKind, context.canvas.width, context.canvas.height));
    } finally {
      context.restore();
    }
  }

  setBlendMode(nameAt: number, length: number): void {
    const name = textAt(nameAt, length);
    this.#context.globalCompositeOperation = (OPERATIONS[name] ?? name) as GlobalCompositeOperation;
  }

  usePicture(id: number, width: number, pixelsAt: number, isSmooth: number): void {
    this.#picture = { id, width, pixelsAt };
    this.#context.imageSmoothingEnabled = isSmooth !== 0;
  }

  useCell(left: number, top: number, width: number, height: number, rgb: number, alpha: number): void {
    this.#context.globalAlpha = Math.min(alpha, 1);
    if (width * height === 1) {
      const [red, green, blue, cover] = this.#tinted(left, top, 1, 1, rgb);
      this.#context.fillStyle = `rgba(${red},${green},${blue},${cover / 255})`;
      this.#copy = undefined;
      return;
    }
    const key = `${this.#picture.id} ${left} ${top} ${width} ${height} ${rgb}`;
    this.#copy = this.#copies.get(key);
    if (this.#copy) return;
    if (this.#copies.size >= MOST_COPIES || this.#copiedPixels > MOST_COPIED_PIXELS) this.#forgetCanvases();
    const copy = makeContext(width, height);
    copy.putImageData(new ImageData(this.#tinted(left, top, width, height, rgb), width), 0, 0);
    this.#copy = copy.canvas;
    this.#copies.set(key, copy.canvas);
    this.#copiedPixels += width * height;
  }

  /** The arguments map the square from -1 to 1 onto it. */
  sprite(a: number, b: number, c: number, d: number, x: number, y: number): void {
    const context = this.#context;
    context.setTransform(a, b, c, d, x, y);
    if (this.#copy) context.drawImage(this.#copy, -1, -1, 2, 2);
    else context.fillRect(-1, -1, 2, 2);
  }

  /** Each corner is x, y, u and v. */
  triangle(cornersAt: number): void {
    const [context, copy] = [this.#context, this.#copy];
    const [x0, y0, u0, v0, x1, y1, u1, v1, x2, y2, u2, v2] = floatsAt(cornersAt, 12);
    // A path of its own leaves the canvas's current one alone.
    const path = new Path2D(`M${x0} ${y0}L${x1} ${y1}L${x2} ${y2}`);
    context.resetTransform();
    if (copy) {
      const pattern = context.createPattern(copy, "repeat") as CanvasPattern;
      const onPicture = new DOMMatrix([u1 - u0, v1 - v0, u2 - u0, v2 - v0, u0, v0]).inverse();
      const onCanvas = new DOMMatrix([x1 - x0, y1 - y0, x2 - x0, y2 - y0, x0, y0]);
      if (Number.isNaN(onPicture.a)) return;
      pattern.setTransform(onCanvas.multiply(onPicture).scale(1 / copy.width, 1 / copy.height));
      context.fillStyle = pattern;
    }
    context.fill(path);
  }

  readBackdrop(x: number, y: number, width: number, height: number, pixelsAt: number): boolean {
    try {
      bytesAt(pixelsAt, 4 * width * height).set(this.#context.getImageData(x, y, width, height).data);
      return true;
    } catch (error) {
      warn(`distortion and the blend mode "none" are left out, since the canvas cannot be read: ${error}`);
      return false;
    }
  }

  /** It goes by way of another canvas, since `putImageData` ignores blending and the clip. */
  layer(x: number, y: number, width: number, height: number, pixelsAt: number, replaces: number): void {
    const context = this.#context;
    if (this.#scratch?.canvas.width !== context.canvas.width || this.#scratch.canvas.height !== context.canvas.height) {
      this.#scratch = makeContext(context.canvas.width, context.canvas.height);
    }
    const pixels = new Uint8ClampedArray(memory.buffer, pixelsAt >>> 0, 4 * width * height);
    this.#scratch.putImageData(new ImageData(pixels, width), 0, 0);
    context.resetTransform();
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = false;
    context.fillStyle = "#000";
    if (replaces) context[this.#isOpaque ? "fillRect" : "clearRect"](x, y, width, height);
    context.drawImage(this.#scratch.canvas, 0, 0, width, height, x, y, width, height);
  }

  /** With straight alpha. */
  #tinted(left: number, top: number, width: number, height: number, rgb: number): Uint8ClampedArray<ArrayBuffer> {
    const { pixelsAt, width: stride } = this.#picture;
    const source = bytesAt(pixelsAt, 4 * stride * (top + height));
    const tinted = new Uint8ClampedArray(4 * width * height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const from = 4 * ((top + Math.floor(pixel / width)) * stride + left + (pixel % width));
      const alpha = source[from + 3];
      for (let channel = 0; channel < 3; channel++) {
        tinted[4 * pixel + channel] = (source[from + channel] * ((rgb >> (16 - 8 * channel)) & 255)) / alpha;
      }
      tinted[4 * pixel + 3] = alpha;
    }
    return tinted;
  }
}
