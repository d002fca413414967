// WebGL's programs. Their GLSL is made from the engine's WGSL when the package is built, and travels in the WebAssembly.

import { engine } from "../wasm.js";
import { BACKDROP_UNIT, COLOR_UNIT, FRAME_UNIT, INTEGER_UNIT, RESIDENT_UNIT } from "./loan.js";

export interface Program {
  program: WebGLProgram;
  flip: WebGLUniformLocation | null;
  firstInstance: WebGLUniformLocation | null;
}

/** By WGSL's group and binding. The scene's depth is never read, so it shares the unit of a blur. */
const UNITS = [[FRAME_UNIT, RESIDENT_UNIT, INTEGER_UNIT], [COLOR_UNIT, INTEGER_UNIT], [BACKDROP_UNIT]];

/** It leaves the program in use. */
export function link(gl: WebGL2RenderingContext, name: string): Program {
  const sources: string[] = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(engine, "glsl")[0]))[
    name
  ];
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, index) => {
    const shader = gl.createShader(stage) as WebGLShader;
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
    throw new Error(`emberwake's shader "${name}" was refused by the driver: ${logs.join(" ")}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  gl.useProgram(program);
  for (const [uniform, group, binding] of sources.join().matchAll(/_group_(\d)_binding_(\d)_[vf]s(?=;)/g)) {
    gl.uniform1i(gl.getUniformLocation(program, uniform), UNITS[Number(group)][Number(binding)]);
  }
  const [flip, firstInstance] = ["flip", "naga_vs_first_instance"].map((it) => gl.getUniformLocation(program, it));
  return { program, flip, firstInstance };
}
