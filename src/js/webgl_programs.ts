// The shaders of the WebGL 2 renderer.
import { gpuSkinningGlsl } from "./draw_list.js";
import { constants } from "./generated/abi.js";

/** Pages take the units before these. */
export const geometryUnit = constants.MAX_BATCH_TEXTURES;
export const frameUnit = geometryUnit + 1;

export const attributes = { position: 0, uv: 1, color: 2, dark: 3, textureIndex: 4 } as const;

// They are the same over a triangle, but are not `flat`, which Direct3D and Metal make slow.
const varyings = (direction: "in" | "out"): string =>
  ["vec2 uv", "vec4 light", "vec3 dark", "float texture_index"].map((each) => `${direction} ${each};`).join("\n");

const plainVertexShader = `
layout(location = ${attributes.position}) in vec2 in_position;
layout(location = ${attributes.uv}) in vec2 in_uv;
layout(location = ${attributes.color}) in vec4 in_light;
layout(location = ${attributes.dark}) in vec4 in_dark;
layout(location = ${attributes.textureIndex}) in float in_texture_index;
uniform mat4 to_clip;
${varyings("out")}

void main() {
  gl_Position = to_clip * vec4(in_position, 0.0, 1.0);
  uv = in_uv;
  light = in_light;
  dark = in_dark.rgb;
  texture_index = in_texture_index;
}`;

const skinningVertexShader = `
uniform highp usampler2D geometry;
uniform highp usampler2D frame;
uniform mat4 to_clip;
${varyings("out")}

void main() {
  MarrowVertex vertex = marrow_vertex(geometry, frame, gl_VertexID);
  gl_Position = to_clip * vec4(vertex.position.xy, 0.0, 1.0);
  uv = vertex.uv;
  light = vertex.light;
  dark = vertex.dark.rgb;
  texture_index = float(vertex.texture_index);
}`;

/**
 * Samplers can be indexed by constants only, so each page gets a branch. Derivatives are undefined inside a branch, so
 * the ones that choose the mipmap are taken first.
 */
function fragmentShader(pages: number): string {
  const branches = Array.from(
    { length: pages - 1 },
    (_, unit) => `if (texture_index < ${unit}.5) return textureGrad(pages[${unit}], uv, dx, dy);`,
  );
  return `
${varyings("in")}
uniform mediump sampler2D pages[${pages}];
out vec4 color;

vec4 read_texel() {
  ${
    pages === 1
      ? "return texture(pages[0], uv);"
      : `vec2 dx = dFdx(uv), dy = dFdy(uv);
  ${branches.join("\n  ")}
  return textureGrad(pages[${pages - 1}], uv, dx, dy);`
  }
}

void main() {
  vec4 texel = read_texel();
  color = texel * light + vec4((texel.a - texel.rgb) * dark, 0.0);
}`;
}

export interface Program {
  program: WebGLProgram;
  toClip: WebGLUniformLocation | null;
}

export function linkProgram(gl: WebGL2RenderingContext, pages: number, skins: boolean): Program {
  const program = gl.createProgram();
  const attach = (stage: GLenum, source: string): string => {
    const shader = gl.createShader(stage);
    if (shader === null) return "";
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    const log = gl.getShaderInfoLog(shader);
    gl.deleteShader(shader); // It lives as long as the program does.
    return log ?? "";
  };
  const log =
    attach(gl.VERTEX_SHADER, skins ? gpuSkinningGlsl() + skinningVertexShader : plainVertexShader) +
    attach(gl.FRAGMENT_SHADER, fragmentShader(pages));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the shaders did not build: ${log}${gl.getProgramInfoLog(program) ?? ""}`);
  }
  gl.useProgram(program);
  gl.uniform1iv(
    gl.getUniformLocation(program, "pages"),
    Array.from({ length: pages }, (_, unit) => unit),
  );
  gl.uniform1i(gl.getUniformLocation(program, "geometry"), geometryUnit);
  gl.uniform1i(gl.getUniformLocation(program, "frame"), frameUnit);
  return { program, toClip: gl.getUniformLocation(program, "to_clip") };
}
