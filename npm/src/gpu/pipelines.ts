// WebGPU's layouts and pipelines, each made once.

import { warn } from "../wasm.js";
import { blendFactors, blendSubtracts } from "./device.js";

/** What a pass draws into. */
export interface Attachments {
  format: GPUTextureFormat;
  samples: number;
  depthFormat?: GPUTextureFormat;
  /** Only where the stencil equals the pass's reference. */
  isMasked?: boolean;
}

interface Program {
  name: string;
  module: GPUShaderModule;
  /** A user's pipeline is `undefined` while it compiles, and `null` if it was refused. */
  pipelines: Map<string, GPURenderPipeline | undefined | null>;
}

const VERTEX_AND_FRAGMENT = 3;
const FACTORS: GPUBlendFactor[] = ["zero", "one", "one-minus-src", "one-minus-src-alpha", "dst"];
FACTORS.push("one-minus-dst", "one-minus-dst-alpha");

export class Pipelines {
  readonly layouts: Record<"frame" | "drawing" | "picture" | "plate", GPUBindGroupLayout>;
  readonly #device: GPUDevice;
  readonly #programs = new Map<number, Program>();

  constructor(device: GPUDevice) {
    const layout = (...entries: Partial<GPUBindGroupLayoutEntry>[]): GPUBindGroupLayout =>
      device.createBindGroupLayout({
        entries: entries.map((entry, binding) => ({ binding, visibility: VERTEX_AND_FRAGMENT, ...entry })),
      });
    const data = { texture: { sampleType: "uint", viewDimension: "2d-array" } } as const;
    const whole = { texture: { sampleType: "uint" } } as const;
    this.#device = device;
    this.layouts = {
      frame: layout(data),
      drawing: layout(data, data, whole),
      picture: layout({ texture: {} }, { sampler: {} }),
      plate: layout({ texture: {} }, whole),
    };
  }

  add(key: number, name: string, code: string): void {
    this.#programs.set(key, { name, module: this.#device.createShaderModule({ code }), pipelines: new Map() });
  }

  forget(key: number): void {
    this.#programs.delete(key);
  }

  get(key: number, target: Attachments, blend: number, isTested: boolean): GPURenderPipeline | undefined | null {
    const program = this.#programs.get(key) as Program;
    const { name, module, pipelines } = program;
    const state = [target.format, target.samples, target.depthFormat, target.isMasked, blend, isTested].join();
    if (pipelines.has(state)) return pipelines.get(state);

    const descriptor = this.#describe(program, target, blend, isTested);
    pipelines.set(state, name === "user" ? undefined : this.#device.createRenderPipeline(descriptor));
    // A broken pipeline would void the host's whole frame, so a user's is used only once it is known to be sound.
    if (name === "user") {
      this.#device.createRenderPipelineAsync(descriptor).then(
        (pipeline) => pipelines.set(state, pipeline),
        async (error: Error) => {
          pipelines.set(state, null);
          const fault = (await module.getCompilationInfo()).messages.find((message) => message.type === "error");
          const cause = fault ? `line ${fault.lineNum}: ${fault.message}` : error.message;
          warn(`an effect is drawn without its WGSL, which does not compile: ${cause}`);
        },
      );
    }
    return pipelines.get(state);
  }

  #describe(
    { name, module }: Program,
    target: Attachments,
    blend: number,
    isTested: boolean,
  ): GPURenderPipelineDescriptor {
    const { frame, drawing, picture, plate } = this.layouts;
    const [isScatter, isBatch] = [name === "scatter", ["user", "particles", "ribbons"].includes(name)];
    const bindGroupLayouts = isScatter ? [frame] : isBatch ? [drawing, picture] : [drawing, plate, plate];
    const [a, b, c, d] = blendFactors(blend, FACTORS);
    const blending: GPUBlendState = {
      color: { srcFactor: a, dstFactor: b, operation: blendSubtracts(blend) ? "reverse-subtract" : "add" },
      alpha: { srcFactor: c, dstFactor: d },
    };
    const stencil = { compare: target.isMasked ? "equal" : "always" } as const;
    return {
      label: `emberwake ${name}`,
      layout: this.#device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module, entryPoint: "vertex" },
      fragment: {
        module,
        entryPoint: isScatter || isBatch ? "fragment" : name,
        targets: [{ format: target.format, blend: blend ? blending : undefined }],
      },
      primitive: { topology: isScatter ? "triangle-strip" : "triangle-list" },
      multisample: { count: target.samples },
      depthStencil: target.depthFormat && {
        format: target.depthFormat,
        depthWriteEnabled: false,
        depthCompare: isTested ? "less-equal" : "always",
        stencilFront: stencil,
        stencilBack: stencil,
      },
    };
  }
}
