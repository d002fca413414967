import { WIDTH } from "../generated/constants.js";
import type { Queue } from "../queue.js";
import { bytesAt, memory, textAt, warn } from "../wasm.js";
import { blendFactors, blendSubtracts, Device, FrameTextures, NO_SURFACE, shapeOf } from "./device.js";
import { BACKDROP_UNIT, COLOR_UNIT, FRAME_UNIT, INTEGER_UNIT, Loan, type Owner, RESIDENT_UNIT } from "./loan.js";
import { link, type Program } from "./programs.js";

/** A texture, with a framebuffer on each of its layers. */
interface Target {
  texture: WebGLTexture;
  framebuffers: WebGLFramebuffer[];
  width: number;
  height: number;
  format: number;
}

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** Draws in a WebGL 2 context's present framebuffer and viewport. After a lost context, make another. */
export class WebGLDevice extends Device {
  readonly #gl: WebGL2RenderingContext;
  readonly #owner: Owner;
  readonly #largestSide: number;
  readonly #factors: number[];
  readonly #quads: WebGLVertexArrayObject;
  readonly #indices: WebGLBuffer;
  readonly #programs = new Map<number, Program>();
  readonly #pictures = new Map<number, WebGLTexture>();
  readonly #surfaces = new Map<number, Target>();
  readonly #frames: FrameTextures<WebGLTexture>;
  /** Offered where WebGL's own convention for flat varyings is slow: on Metal and Direct3D. */
  readonly #provoking: ProvokingVertex | null;
  #hostsConvention?: number;
  #pageSize = [0, 0];
  #resident?: Target;
  #former?: Target;
  #backdrop?: Target;
  #resolved?: Target;
  #loan!: Loan;
  #isOnPage = false;
  #testsDepth = false;

  constructor(gl: WebGL2RenderingContext, owner: Owner) {
    super();
    this.#gl = gl;
    this.#owner = owner;
    this.#largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#factors = [gl.ZERO, gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.DST_COLOR];
    this.#factors.push(gl.ONE_MINUS_DST_COLOR, gl.ONE_MINUS_DST_ALPHA);
    this.#quads = gl.createVertexArray();
    this.#indices = gl.createBuffer();
    this.#provoking = gl.getExtension("WEBGL_provoking_vertex");
    this.#frames = new FrameTextures(
      (rows) => this.#makeTexture(FRAME_UNIT, gl.RGBA32UI, WIDTH, ...shapeOf(rows)),
      (texture) => gl.deleteTexture(texture),
    );
  }

  render(queue: Queue, testsDepth: boolean): void {
    const [gl, provoking] = [this.#gl, this.#provoking];
    this.#testsDepth = testsDepth;
    this.#loan = new Loan(gl, this.#owner);
    if (provoking && (this.#owner === "anyone" || !this.#hostsConvention)) {
      this.#hostsConvention = gl.getParameter(provoking.PROVOKING_VERTEX_WEBGL);
    }
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    try {
      gl.bindVertexArray(this.#quads);
      this.#loan.leaveTarget();
      this.run(queue, this.#loan.viewport[2], this.#loan.viewport[3], this.#largestSide);
    } finally {
      provoking?.provokingVertexWEBGL(this.#hostsConvention as number);
      this.#loan.giveBack();
    }
  }

  /** Frees what it holds on the GPU, which a lost context has done already. */
  release(): void {
    for (const key of [...this.#programs.keys(), ...this.#pictures.keys()]) this.forget(key);
    this.resizePages(0, 0);
    this.#free(this.#resident);
    this.#frames.freeUnusedSince(Number.POSITIVE_INFINITY);
    this.#gl.deleteVertexArray(this.#quads);
    this.#gl.deleteBuffer(this.#indices);
  }

  setIndices(indicesAt: number, count: number): void {
    const gl = this.#gl;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytesAt(indicesAt, 2 * count), gl.STATIC_DRAW);
  }

  addProgram(key: number, nameAt: number, nameLength: number): void {
    const name = textAt(nameAt, nameLength);
    if (name === "user") warn("an effect's WGSL runs only on WebGPU, so here it is drawn without it");
    else this.#programs.set(key, link(this.#gl, name));
  }

  addPicture(key: number, width: number, height: number, levels: number): void {
    const gl = this.#gl;
    this.#pictures.set(key, this.#makeTexture(COLOR_UNIT, gl.RGBA8, width, height, levels));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  writePicture(_key: number, level: number, width: number, height: number, pixelsAt: number): void {
    const [gl, pixels] = [this.#gl, bytesAt(pixelsAt, 4 * width * height)];
    gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  forget(key: number): void {
    this.#gl.deleteTexture(this.#pictures.get(key) ?? null);
    this.#gl.deleteProgram(this.#programs.get(key)?.program ?? null);
    this.#pictures.delete(key);
    this.#programs.delete(key);
  }

  resizeResident(height: number, layers: number): void {
    this.#former = this.#resident;
    this.#resident = this.#makeTarget(RESIDENT_UNIT, this.#gl.RGBA32UI, WIDTH, height, layers);
  }

  keepRows(fromLayer: number, fromTop: number, layer: number, top: number, rows: number): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, (this.#former as Target).framebuffers[fromLayer]);
    gl.copyTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, top, layer, 0, fromTop, WIDTH, rows);
  }

  resizePages(width: number, height: number): void {
    for (const target of [...this.#surfaces.values(), this.#backdrop, this.#resolved]) this.#free(target);
    this.#surfaces.clear();
    this.#backdrop = this.#resolved = undefined;
    this.#pageSize = [width, height];
  }

  beginFrame(rows: number): void {
    if (this.#former) this.#free(this.#former);
    this.#former = undefined;
    this.#bind(RESIDENT_UNIT, this.#resident?.texture);
    this.#bind(INTEGER_UNIT, undefined);
    this.#bind(FRAME_UNIT, this.#frames.take(rows));
  }

  writeRows(isResident: number, layer: number, top: number, width: number, rows: number, at: number): void {
    const [gl, texels] = [this.#gl, new Uint32Array(memory.buffer, at >>> 0, 4 * width * rows)];
    gl.activeTexture(gl.TEXTURE0 + (isResident ? RESIDENT_UNIT : FRAME_UNIT));
    gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, top, layer, width, rows, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
  }

  scatter(program: number, layer: number, runs: number): void {
    const [gl, resident] = [this.#gl, this.#resident as Target];
    this.#enter(resident.framebuffers[layer], WIDTH, resident.height);
    this.#use(this.#programs.get(program) as Program, 0, false, 0);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 4 * layer, 4, runs);
  }

  beginPass(surface: number, clears: number, width: number, height: number): void {
    const gl = this.#gl;
    this.#enter(this.#surface(surface).framebuffers[0], width, height);
    gl.disable(gl.SCISSOR_TEST);
    if (clears) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    // What the last pass read may be this one's target.
    this.useSurfaces(NO_SURFACE, NO_SURFACE);
  }

  scissor(x: number, y: number, width: number, height: number): void {
    this.#loan.scissor(x, y, width, height);
  }

  beginMain(): void {
    this.#isOnPage = false;
    this.#loan.returnToTarget();
  }

  /** A multisampled target can only be copied as it lies, so turning it over takes a second copy. */
  capture(x: number, y: number, width: number, height: number): void {
    const [gl, { target, viewport }] = [this.#gl, this.#loan];
    const [left, top] = [viewport[0] + x, viewport[1] + viewport[3] - y];
    const [right, bottom] = [left + width, top - height];
    const format = gl.getParameter(gl.ALPHA_BITS) > 0 ? gl.RGBA8 : gl.RGB8;
    const [resolved, backdrop] = [
      this.#atLeast(this.#resolved, format, viewport[0] + viewport[2], viewport[1] + viewport[3]),
      this.#atLeast(this.#backdrop, gl.RGBA8, viewport[2], viewport[3]),
    ];
    [this.#resolved, this.#backdrop] = [resolved, backdrop];
    this.#loan.leaveTarget();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    if (target) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved.framebuffers[0]);
      gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    } else {
      this.#bind(BACKDROP_UNIT, resolved.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, width, height);
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved.framebuffers[0]);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, backdrop.framebuffers[0]);
    gl.blitFramebuffer(left, top, right, bottom, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    this.#bind(BACKDROP_UNIT, backdrop.texture);
    this.beginMain();
  }

  usePicture(key: number): void {
    this.#bind(COLOR_UNIT, this.#pictures.get(key));
  }

  useSurfaces(color: number, blurred: number): void {
    this.#bind(COLOR_UNIT, this.#surfaces.get(color)?.texture);
    this.#bind(INTEGER_UNIT, this.#surfaces.get(blurred)?.texture);
  }

  draw(key: number, plain: number, blend: number, tests: number, indices: number, first: number, count: number): void {
    const [gl, program] = [this.#gl, this.#programs.get(key) ?? this.#programs.get(plain)];
    this.#use(program as Program, blend, tests !== 0 && this.#testsDepth, first);
    gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_SHORT, 0, count);
  }

  #use({ program, flip, firstInstance }: Program, blend: number, isTested: boolean, first: number): void {
    const gl = this.#gl;
    gl.useProgram(program);
    gl.uniform1f(flip, this.#isOnPage ? -1 : 1);
    gl.uniform1ui(firstInstance, first);
    if (blend) {
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(...blendFactors(blend, this.#factors));
      gl.blendEquationSeparate(blendSubtracts(blend) ? gl.FUNC_REVERSE_SUBTRACT : gl.FUNC_ADD, gl.FUNC_ADD);
    } else gl.disable(gl.BLEND);
    if (isTested) {
      gl.enable(gl.DEPTH_TEST);
      gl.depthFunc(gl.LEQUAL);
    } else gl.disable(gl.DEPTH_TEST);
  }

  #enter(framebuffer: WebGLFramebuffer, width: number, height: number): void {
    this.#isOnPage = true;
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, framebuffer);
    this.#gl.viewport(0, 0, width, height);
  }

  #bind(unit: number, texture: WebGLTexture | undefined): number {
    const gl = this.#gl;
    const kind = unit <= RESIDENT_UNIT ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(kind, texture ?? null);
    return kind;
  }

  #surface(surface: number): Target {
    const [gl, [width, height]] = [this.#gl, this.#pageSize];
    const format = surface % 4 < 2 ? gl.RGBA8 : gl.RGBA16UI;
    const target = this.#surfaces.get(surface) ?? this.#makeTarget(COLOR_UNIT, format, width, height, 1);
    this.#surfaces.set(surface, target);
    return target;
  }

  #atLeast(old: Target | undefined, format: number, width: number, height: number): Target {
    if (old?.format === format && old.width >= width && old.height >= height) return old;
    this.#free(old);
    return this.#makeTarget(BACKDROP_UNIT, format, width, height, 1);
  }

  /** `depth` counts the layers of an array, or else mipmap levels. The texture stays bound. */
  #makeTexture(unit: number, format: number, width: number, height: number, depth: number): WebGLTexture {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    const kind = this.#bind(unit, texture);
    if (kind === gl.TEXTURE_2D) gl.texStorage2D(kind, depth, format, width, height);
    else gl.texStorage3D(kind, 1, format, width, height, depth);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  #makeTarget(unit: number, format: number, width: number, height: number, layers: number): Target {
    const [gl, texture] = [this.#gl, this.#makeTexture(unit, format, width, height, layers)];
    const framebuffers = Array.from({ length: layers }, (_, layer) => {
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      if (unit === RESIDENT_UNIT) gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, layer);
      else gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      return framebuffer;
    });
    return { texture, framebuffers, width, height, format };
  }

  #free(target: Target | undefined): void {
    for (const framebuffer of target?.framebuffers ?? []) this.#gl.deleteFramebuffer(framebuffer);
    this.#gl.deleteTexture(target?.texture ?? null);
  }
}
