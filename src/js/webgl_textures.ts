// The textures of the WebGL 2 renderer: pages, and the data for GPU skinning.
import { constants } from "./generated/abi.js";
import type { Page, Pixels } from "./page.js";

/** Other code that shares the context may have changed these. */
function resetUnpacking(gl: WebGL2RenderingContext): void {
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
  const zeroed = [
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl.UNPACK_ROW_LENGTH,
    gl.UNPACK_SKIP_ROWS,
    gl.UNPACK_SKIP_PIXELS,
  ];
  for (const setting of zeroed) gl.pixelStorei(setting, 0);
}

/** It is left bound to the active unit. */
export function uploadPage(gl: WebGL2RenderingContext, page: Page, { width, height, data }: Pixels): WebGLTexture {
  const filters = {
    nearest: gl.NEAREST,
    linear: gl.LINEAR,
    nearestMipmapNearest: gl.NEAREST_MIPMAP_NEAREST,
    linearMipmapNearest: gl.LINEAR_MIPMAP_NEAREST,
    nearestMipmapLinear: gl.NEAREST_MIPMAP_LINEAR,
    linearMipmapLinear: gl.LINEAR_MIPMAP_LINEAR,
  };
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  resetUnpacking(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  if (page.minify.includes("Mipmap")) gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filters[page.minify]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, page.magnify.startsWith("nearest") ? gl.NEAREST : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, page.repeatX ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, page.repeatY ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  return texture;
}

const width = constants.GPU_TEXTURE_WIDTH;

/** Holds an array of texels, row after row, and grows with it. */
export class DataTexture {
  readonly #gl: WebGL2RenderingContext;
  readonly #unit: number;
  readonly #texture: WebGLTexture;
  #rows = 0;
  #texels = 0;
  #generation: number | undefined;

  constructor(gl: WebGL2RenderingContext, unit: number) {
    this.#gl = gl;
    this.#unit = unit;
    this.#texture = gl.createTexture();
  }

  /** Binds it too. If `generation` is that of the last call, only what has been added since is sent. */
  upload(bytes: Uint8Array, generation?: number): void {
    const gl = this.#gl;
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const texels = bytes.length / constants.GPU_TEXEL_BYTES;
    let sent = generation !== undefined && generation === this.#generation ? this.#texels : 0;
    [this.#texels, this.#generation] = [texels, generation];
    gl.activeTexture(gl.TEXTURE0 + this.#unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    resetUnpacking(gl);
    if (texels >= this.#rows * width && this.#rows < width) {
      this.#rows = Math.min(Math.floor((1.5 * texels) / width) + 1, width);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, width, this.#rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
      sent = 0;
    }
    while (sent < texels) {
      // The end of a row, whole rows, and the start of one.
      const columns = Math.min(width - (sent % width), texels - sent);
      const rows = columns === width ? Math.floor((texels - sent) / width) : 1;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        sent % width,
        Math.floor(sent / width),
        columns,
        rows,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
        4 * sent,
      );
      sent += columns * rows;
    }
  }

  dispose(): void {
    this.#gl.deleteTexture(this.#texture);
  }
}
