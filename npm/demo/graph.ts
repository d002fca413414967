const FRAME_MILLIS = 1000 / 60;
const BAR_WIDTH = 2;

/** A bar for the main thread's time in each of the latest frames. */
export class Graph {
  readonly #pen: CanvasRenderingContext2D;
  readonly #bars: { millis: number; color: string }[] = [];

  constructor(canvas: HTMLCanvasElement) {
    this.#pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  /** Of the last half second. */
  get median(): number {
    const times = this.#bars.slice(-30).map((bar) => bar.millis);
    return times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
  }

  add(millis: number, color: string): void {
    const [pen, bars, { width, height }] = [this.#pen, this.#bars, this.#pen.canvas];
    if (bars.push({ millis, color }) > width / BAR_WIDTH) bars.shift();
    const scale = height / (1.1 * Math.max(1.4 * FRAME_MILLIS, ...bars.map((bar) => Math.min(bar.millis, 100))));
    pen.clearRect(0, 0, width, height);
    for (const [index, bar] of bars.entries()) {
      pen.fillStyle = bar.color;
      pen.fillRect(width - BAR_WIDTH * (bars.length - index), height, BAR_WIDTH, -Math.max(1, bar.millis * scale));
    }
    const line = Math.round(height - FRAME_MILLIS * scale);
    pen.fillStyle = "#dde3f0b0";
    pen.font = "11px system-ui, sans-serif";
    pen.fillRect(0, line, width, 1);
    pen.fillText("16.7 ms: a frame at 60 fps", 6, line - 4);
  }
}
