// A WebGL program that sets its state once, much of it unusual, and trusts it to stay.

export function pixelsOf(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return (x, y) => [...context.getImageData(x, y, 1, 1).data];
}

const VERTEX = `#version 300 es
in vec2 corner;
uniform float x;
void main() { gl_Position = vec4(0.2 * corner + vec2(x, 0.0), 0.0, 1.0); }`;
const FRAGMENT = `#version 300 es
precision mediump float;
uniform sampler2D picture;
out vec4 color;
void main() { color = texture(picture, vec2(0.5)); }`;

export function makeHost() {
  const gl = Object.assign(document.createElement("canvas"), { width: 64, height: 64 }).getContext("webgl2");
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  const units = [0, 1, 2, 3, 4, 5];
  for (const unit of units) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array([200, 100, 50, 255]));
    gl.bindSampler(unit, gl.createSampler());
  }
  gl.uniform1i(gl.getUniformLocation(program, "picture"), 3);
  gl.clearColor(0, 0, 0, 1);
  for (const name of [gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.BLEND]) gl.enable(name);
  gl.scissor(1, 1, 62, 62);
  gl.depthFunc(gl.GEQUAL);
  gl.clearDepth(0);
  gl.blendFunc(gl.SRC_ALPHA, gl.ZERO);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());

  const names = Object.keys(WebGL2RenderingContext).filter((name) =>
    /_BINDING$|^(BLEND|BLEND_(SRC|DST|EQ).*|UNPACK_.*|.*_TEST|.*_WRITEMASK|.*_CLEAR_VALUE)$/.test(name),
  );
  names.push("CURRENT_PROGRAM", "ACTIVE_TEXTURE", "VIEWPORT", "SCISSOR_BOX", "DEPTH_FUNC", "CULL_FACE");
  const parameter = (name) => {
    const value = gl.getParameter(gl[name]);
    return value?.length ? value.join() : value;
  };
  const ofUnit = (unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    return ["TEXTURE_BINDING_2D", "TEXTURE_BINDING_2D_ARRAY", "SAMPLER_BINDING"].map(parameter);
  };
  return {
    gl,
    clear: () => gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT),
    sprite(x) {
      gl.uniform1f(gl.getUniformLocation(program, "x"), x);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    },
    state: () => [
      ...names.filter((name) => !/VERTEX_ATTRIB|BLOCK/.test(name)).map(parameter),
      ...units.flatMap(ofUnit),
    ],
  };
}
