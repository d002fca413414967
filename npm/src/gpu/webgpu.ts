import { WIDTH } from "../generated/constants.js";
import type { Queue } from "../queue.js";
import { bytesAt, textAt } from "../wasm.js";
import { Device, FrameTextures, NO_SURFACE, shapeOf } from "./device.js";
import { type Attachments, Pipelines } from "./pipelines.js";

/** A renderer that records its frame in one encoder, and submits that after we have drawn. */
export interface WebGPUHost {
  /** Its open pass, with where it draws. */
  pass(): { pass: GPURenderPassEncoder; target: Attachments; texture: GPUTexture; viewport: number[] };
  encoder(): GPUCommandEncoder;
  /** Ends its pass. The next one keeps what that drew. */
  interrupt(): void;
  /** Frees a texture once the frame is submitted. */
  retire(texture: GPUTexture): void;
}

interface FrameTexture {
  texture: GPUTexture;
  alone: GPUBindGroup;
  withResident?: [GPUTexture, GPUBindGroup];
  /** Writes overtake the host's encoder, so each list in it needs a texture of its own. */
  usedIn?: GPUCommandEncoder;
}

const [COPY_SRC, COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT, INDEX_BUFFER] = [1, 2, 4, 16, 16 | 8];
const DATA: Attachments = { format: "rgba32uint", samples: 1 };

/** Draws in a WebGPU host's frame. After a lost device, make another. */
export class WebGPUDevice extends Device {
  readonly device: GPUDevice;
  readonly #host: WebGPUHost;
  readonly #pipelines: Pipelines;
  readonly #sampler: GPUSampler;
  /** For a colour or a blur that is bound and never read. */
  readonly #blanks: [GPUTexture, GPUTexture];
  readonly #pictures = new Map<number, [GPUTexture, GPUBindGroup]>();
  readonly #surfaces = new Map<number, GPUTexture>();
  readonly #frames: FrameTextures<FrameTexture>;
  #pageSize = [0, 0];
  #backdrop?: GPUTexture;
  #indices!: GPUBuffer;
  #resident!: GPUTexture;
  #former?: GPUTexture;
  #frame!: FrameTexture;
  #pass!: GPURenderPassEncoder;
  #target!: Attachments;
  #isOnPage = false;
  /** What readies the resident texture, which is submitted ahead of the host's frame. */
  #setup?: GPUCommandEncoder;

  constructor(device: GPUDevice, host: WebGPUHost) {
    super();
    this.device = device;
    this.#host = host;
    this.#pipelines = new Pipelines(device);
    this.#sampler = device.createSampler({ addressModeU: "repeat", magFilter: "linear", minFilter: "linear" });
    this.#blanks = [this.#makeTexture("rgba8unorm", [1, 1], 0), this.#makeTexture("rgba16uint", [1, 1], 0)];
    const makeFrame = (rows: number): FrameTexture => {
      const texture = this.#makeTexture(DATA.format, [WIDTH, ...shapeOf(rows)], COPY_DST);
      return { texture, alone: this.#group("frame", layers(texture)) };
    };
    this.#frames = new FrameTextures(makeFrame, ({ texture }) => host.retire(texture));
  }

  render(queue: Queue): void {
    const [, , width, height] = this.#host.pass().viewport;
    this.run(queue, width, height, this.device.limits.maxTextureDimension2D);
  }

  setIndices(indicesAt: number, count: number): void {
    this.#indices = this.device.createBuffer({ size: 2 * count, usage: INDEX_BUFFER });
    this.device.queue.writeBuffer(this.#indices, 0, bytesAt(indicesAt, 2 * count));
  }

  addProgram(key: number, nameAt: number, nameLength: number, wgslAt: number, wgslLength: number): void {
    this.#pipelines.add(key, textAt(nameAt, nameLength), textAt(wgslAt, wgslLength));
  }

  addPicture(key: number, width: number, height: number, levels: number): void {
    const largest = this.device.limits.maxTextureDimension2D;
    if (Math.max(width, height) > largest) throw new RangeError(`a picture is larger than this GPU's ${largest} px`);
    const texture = this.#makeTexture("rgba8unorm", [width, height], COPY_DST, levels);
    this.#pictures.set(key, [texture, this.#group("picture", texture.createView(), this.#sampler)]);
  }

  writePicture(key: number, mipLevel: number, width: number, height: number, pixelsAt: number): void {
    const [texture] = this.#pictures.get(key) as [GPUTexture, GPUBindGroup];
    const pixels = bytesAt(pixelsAt, 4 * width * height);
    this.device.queue.writeTexture({ texture, mipLevel }, pixels, { bytesPerRow: 4 * width }, [width, height]);
  }

  forget(key: number): void {
    const picture = this.#pictures.get(key);
    if (picture) this.#host.retire(picture[0]);
    this.#pictures.delete(key);
    this.#pipelines.forget(key);
  }

  resizeResident(height: number, layers: number): void {
    this.#former = this.#resident;
    this.#resident = this.#makeTexture(DATA.format, [WIDTH, height, layers], COPY_SRC | COPY_DST | RENDER_ATTACHMENT);
  }

  keepRows(fromLayer: number, fromTop: number, layer: number, top: number, rows: number): void {
    const from = { texture: this.#former as GPUTexture, origin: [0, fromTop, fromLayer] };
    this.#setup ??= this.device.createCommandEncoder();
    this.#setup.copyTextureToTexture(from, { texture: this.#resident, origin: [0, top, layer] }, [WIDTH, rows]);
  }

  resizePages(width: number, height: number): void {
    for (const texture of [...this.#surfaces.values(), this.#backdrop]) if (texture) this.#host.retire(texture);
    this.#surfaces.clear();
    this.#backdrop = undefined;
    this.#pageSize = [width, height];
  }

  beginFrame(rows: number): void {
    // What was kept must not land on top of this frame's writes.
    this.#submitSetup();
    if (this.#former) this.#host.retire(this.#former);
    this.#former = undefined;
    const [encoder, resident] = [this.#host.encoder(), this.#resident];
    const frame = this.#frames.take(rows, ({ usedIn }) => usedIn !== encoder);
    if (frame.withResident?.[0] !== resident) {
      const views = [layers(frame.texture), layers(resident), this.#blanks[1].createView()];
      frame.withResident = [resident, this.#group("drawing", ...views)];
    }
    frame.usedIn = encoder;
    this.#frame = frame;
  }

  writeRows(isResident: number, layer: number, top: number, width: number, rows: number, at: number): void {
    const target = { texture: isResident ? this.#resident : this.#frame.texture, origin: [0, top, layer] };
    this.device.queue.writeTexture(target, bytesAt(at, 16 * width * rows), { bytesPerRow: 16 * WIDTH }, [width, rows]);
  }

  scatter(program: number, layer: number, runs: number): void {
    const view = this.#resident.createView({ dimension: "2d", baseArrayLayer: layer, arrayLayerCount: 1 });
    this.#setup ??= this.device.createCommandEncoder();
    const pass = this.#setup.beginRenderPass({ colorAttachments: [{ view, loadOp: "load", storeOp: "store" }] });
    pass.setPipeline(this.#pipelines.get(program, DATA, 0, false) as GPURenderPipeline);
    pass.setBindGroup(0, this.#frame.alone);
    pass.draw(4, runs, 4 * layer);
    pass.end();
  }

  beginPass(surface: number, clears: number, width: number, height: number): void {
    const format = surface % 4 < 2 ? "rgba8unorm" : "rgba16uint";
    const texture = this.#surfaces.get(surface) ?? this.#makeTexture(format, this.#pageSize, RENDER_ATTACHMENT);
    this.#surfaces.set(surface, texture);
    if (this.#isOnPage) this.#pass.end();
    else this.#host.interrupt();
    const color = { view: texture.createView(), loadOp: clears ? "clear" : "load", storeOp: "store" } as const;
    this.#enter(this.#host.encoder().beginRenderPass({ colorAttachments: [color] }), { format, samples: 1 }, true);
    this.#pass.setViewport(0, 0, width, height, 0, 1);
  }

  scissor(x: number, y: number, width: number, height: number): void {
    this.#pass.setScissorRect(x, y, width, height);
  }

  beginMain(): void {
    this.#submitSetup();
    if (this.#isOnPage) this.#pass.end();
    const { pass, target } = this.#host.pass();
    this.#enter(pass, target, false);
  }

  capture(x: number, y: number, width: number, height: number): void {
    const { texture, viewport } = this.#host.pass();
    if (this.#backdrop?.width !== texture.width || this.#backdrop.height !== texture.height) {
      if (this.#backdrop) this.#host.retire(this.#backdrop);
      this.#backdrop = this.#makeTexture(texture.format, [texture.width, texture.height], COPY_DST);
    }
    this.#host.interrupt();
    const source = { texture, origin: [viewport[0] + x, viewport[1] + y] };
    this.#host.encoder().copyTextureToTexture(source, { texture: this.#backdrop }, [width, height]);
    this.beginMain();
  }

  usePicture(key: number): void {
    this.#pass.setBindGroup(1, this.#pictures.get(key)?.[1] ?? null);
  }

  useSurfaces(color: number, blurred: number): void {
    const pair = (first: GPUTexture | undefined, second: number): GPUBindGroup =>
      this.#group(
        "plate",
        (first ?? this.#blanks[0]).createView(),
        (this.#surfaces.get(second) ?? this.#blanks[1]).createView(),
      );
    this.#pass.setBindGroup(1, pair(this.#surfaces.get(color), blurred));
    this.#pass.setBindGroup(2, pair(this.#backdrop, NO_SURFACE));
  }

  draw(key: number, plain: number, blend: number, tests: number, indices: number, first: number, count: number): void {
    let pipeline = this.#pipelines.get(key, this.#target, blend, tests !== 0);
    if (pipeline === null) pipeline = this.#pipelines.get(plain, this.#target, blend, tests !== 0);
    if (!pipeline) return;
    this.#pass.setPipeline(pipeline);
    this.#pass.drawIndexed(indices, count, 0, 0, first);
  }

  #submitSetup(): void {
    if (this.#setup) this.device.queue.submit([this.#setup.finish()]);
    this.#setup = undefined;
  }

  #enter(pass: GPURenderPassEncoder, target: Attachments, isOnPage: boolean): void {
    [this.#pass, this.#target, this.#isOnPage] = [pass, target, isOnPage];
    pass.setIndexBuffer(this.#indices, "uint16");
    pass.setBindGroup(0, this.#frame.withResident?.[1] ?? null);
  }

  #makeTexture(format: GPUTextureFormat, size: number[], usage: number, mipLevelCount = 1): GPUTexture {
    return this.device.createTexture({
      label: "emberwake",
      format,
      size,
      mipLevelCount,
      usage: usage | TEXTURE_BINDING,
    });
  }

  #group(layout: keyof Pipelines["layouts"], ...resources: GPUBindingResource[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.device.createBindGroup({ layout: this.#pipelines.layouts[layout], entries });
  }
}

function layers(texture: GPUTexture): GPUTextureView {
  return texture.createView({ dimension: "2d-array" });
}
