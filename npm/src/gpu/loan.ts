// Borrowing a WebGL context, and giving it back as it was.

/** The texture unit of each thing that the shaders read. The first two are arrays. */
export const [FRAME_UNIT, RESIDENT_UNIT, INTEGER_UNIT, COLOR_UNIT, BACKDROP_UNIT] = [0, 1, 2, 3, 4];

/**
 * Whose context it is. Asking for blending, depth and write masks stalls until the GPU's process answers, so a host
 * that is known to write colour and no depth gives a function that sets its blending again.
 */
export type Owner = "us" | "anyone" | (() => void);

export class Loan {
  readonly target: WebGLFramebuffer | null;
  readonly viewport: Int32Array;
  readonly #gl: WebGL2RenderingContext;
  readonly #owner: Owner;
  readonly #undo: (() => void)[] = [];
  /** The host's clipping holds on its target, and not on ours. */
  readonly #clips: number[];
  #colorMask?: [boolean, boolean, boolean, boolean];
  #scissorBox?: Int32Array;

  constructor(gl: WebGL2RenderingContext, owner: Owner) {
    this.#gl = gl;
    this.#owner = owner;
    this.target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    this.viewport = gl.getParameter(gl.VIEWPORT);
    this.#clips = [gl.SCISSOR_TEST, gl.STENCIL_TEST].filter((test) => gl.isEnabled(test));
    if (owner !== "us") this.#keepCheapState();
    if (owner === "anyone") this.#keepCostlyState();
    else if (owner !== "us") this.#undo.push(owner);
  }

  leaveTarget(): void {
    const gl = this.#gl;
    for (const test of this.#clips) gl.disable(test);
    if (this.#colorMask) gl.colorMask(true, true, true, true);
  }

  scissor(x: number, y: number, width: number, height: number): void {
    const gl = this.#gl;
    if (this.#owner !== "us") this.#scissorBox ??= gl.getParameter(gl.SCISSOR_BOX);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(x, y, width, height);
  }

  returnToTarget(): void {
    const [gl, box, view] = [this.#gl, this.#scissorBox, this.viewport];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.target);
    gl.viewport(view[0], view[1], view[2], view[3]);
    gl.disable(gl.SCISSOR_TEST);
    for (const test of this.#clips) gl.enable(test);
    if (box) gl.scissor(box[0], box[1], box[2], box[3]);
    if (this.#colorMask) gl.colorMask(...this.#colorMask);
  }

  giveBack(): void {
    this.returnToTarget();
    for (const undo of this.#undo.reverse()) undo();
  }

  #keep<T>(name: number, restore: (value: T) => void): T {
    const value: T = this.#gl.getParameter(name);
    this.#undo.push(() => restore(value));
    return value;
  }

  /** The browser holds a copy of all this. */
  #keepCheapState(): void {
    const gl = this.#gl;
    this.#keep<WebGLProgram>(gl.CURRENT_PROGRAM, (program) => gl.useProgram(program));
    this.#keep<WebGLVertexArrayObject>(gl.VERTEX_ARRAY_BINDING, (array) => gl.bindVertexArray(array));
    this.#keep<WebGLFramebuffer>(gl.READ_FRAMEBUFFER_BINDING, (it) => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, it));
    this.#keep<WebGLBuffer>(gl.PIXEL_UNPACK_BUFFER_BINDING, (it) => gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, it));
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);

    this.#keep<number>(gl.ACTIVE_TEXTURE, (unit) => gl.activeTexture(unit));
    for (let unit = FRAME_UNIT; unit <= BACKDROP_UNIT; unit++) {
      const isArray = unit <= RESIDENT_UNIT;
      gl.activeTexture(gl.TEXTURE0 + unit);
      this.#keep<WebGLTexture>(isArray ? gl.TEXTURE_BINDING_2D_ARRAY : gl.TEXTURE_BINDING_2D, (texture) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(isArray ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D, texture);
      });
      if (this.#keep<WebGLSampler>(gl.SAMPLER_BINDING, (it) => it && gl.bindSampler(unit, it))) {
        gl.bindSampler(unit, null);
      }
    }

    for (const name of [gl.BLEND, gl.DEPTH_TEST]) {
      const wasOn = gl.isEnabled(name);
      this.#undo.push(() => (wasOn ? gl.enable(name) : gl.disable(name)));
    }
    for (const name of [gl.CULL_FACE, gl.RASTERIZER_DISCARD, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.POLYGON_OFFSET_FILL]) {
      if (!gl.isEnabled(name)) continue;
      gl.disable(name);
      this.#undo.push(() => gl.enable(name));
    }
    this.#unpackPlainly(gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL);
  }

  #keepCostlyState(): void {
    const gl = this.#gl;
    const [a, b, c, d, color, alpha] = [
      gl.BLEND_SRC_RGB,
      gl.BLEND_DST_RGB,
      gl.BLEND_SRC_ALPHA,
      gl.BLEND_DST_ALPHA,
      gl.BLEND_EQUATION_RGB,
      gl.BLEND_EQUATION_ALPHA,
    ].map((name): number => gl.getParameter(name));
    this.#undo.push(() => {
      gl.blendFuncSeparate(a, b, c, d);
      gl.blendEquationSeparate(color, alpha);
    });
    this.#keep<number>(gl.DEPTH_FUNC, (test) => gl.depthFunc(test));
    this.#keep<boolean>(gl.DEPTH_WRITEMASK, (writes) => gl.depthMask(writes));
    gl.depthMask(false);
    this.#colorMask = gl.getParameter(gl.COLOR_WRITEMASK);
    this.#keep<number>(gl.UNPACK_ALIGNMENT, (bytes) => gl.pixelStorei(gl.UNPACK_ALIGNMENT, bytes));
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    this.#unpackPlainly(gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT);
    this.#unpackPlainly(gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES);
  }

  #unpackPlainly(...names: number[]): void {
    const gl = this.#gl;
    for (const name of names) {
      if (this.#keep<number>(name, (value) => value && gl.pixelStorei(name, value))) gl.pixelStorei(name, 0);
    }
  }
}
