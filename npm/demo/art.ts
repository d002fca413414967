// The game's pictures, painted when it starts.

export const [WIDTH, HEIGHT] = [960, 540];

function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d") as CanvasRenderingContext2D);
  return canvas;
}

function halo(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, color: string): void {
  const fade = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [stop, alpha] of ["ff", "90", "38", "10", "00"].entries()) fade.addColorStop(stop / 4, color + alpha);
  pen.fillStyle = fade;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

export const glow = paint(32, 32, (pen) => halo(pen, 16, 16, 16, "#ffffff"));

export const streak = paint(32, 6, (pen) => {
  pen.scale(1, 6 / 32);
  halo(pen, 16, 16, 16, "#ffffff");
});

export const sky = paint(WIDTH, HEIGHT, (pen) => {
  pen.fillStyle = "#05060f";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  halo(pen, 720, 130, 560, "#2a1850");
  halo(pen, 180, 480, 480, "#0c2c48");
});

export const ship = paint(56, 40, (pen) => {
  for (const [color, outline] of [
    ["#5a6f96", "M4 0L30 15V25L4 40L12 20Z"],
    ["#e6eefc", "M56 20L22 11L6 14V26L22 29Z"],
    ["#27b4ff", "M44 20L30 16L24 20L30 24Z"],
  ]) {
    pen.fillStyle = color;
    pen.fill(new Path2D(outline));
  }
});

export const rocks = Array.from({ length: 5 }, () =>
  paint(64, 64, (pen) => {
    for (let corner = 0; corner < 11; corner++) {
      const [angle, radius] = [(corner / 11) * 2 * Math.PI, 23 + 8 * Math.random()];
      pen.lineTo(32 + radius * Math.cos(angle), 32 + radius * Math.sin(angle));
    }
    pen.fillStyle = "#4d4450";
    pen.fill();
    pen.globalCompositeOperation = "source-atop";
    halo(pen, 20, 20, 46, "#b9a596");
    for (let crater = 0; crater < 14; crater++)
      halo(pen, 12 + 40 * Math.random(), 12 + 40 * Math.random(), 5 + 14 * Math.random(), "#5a4d56");
  }),
);
