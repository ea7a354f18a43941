// Draws worlds with WebGL 2.
import { type Batch, DrawList, type ViewOptions } from "./draw_list.js";
import { constants } from "./generated/abi.js";
import { PageTextures } from "./page.js";
import { MarrowError } from "./runtime.js";
import type { Blend, Box, Color } from "./types.js";
import { type Program, attributes, frameUnit, geometryUnit, linkProgram } from "./webgl_programs.js";
import { DataTexture, uploadPage } from "./webgl_textures.js";
import type { World } from "./world.js";

export interface RenderOptions extends ViewOptions {
  /** The part of the world that fills the canvas. By default a unit is a pixel, and the origin is in a left corner. */
  area?: Box;
  /** From the world to clip space, column by column, in place of what `area` gives. */
  matrix?: Float32List;
  /** Sends bones instead of vertices, and skins in the vertex shader. The picture is the same. */
  gpuSkinning?: boolean;
}

function projection({ min, max }: Box, yDown: boolean): number[] {
  const x = 2 / (max.x - min.x);
  const y = (yDown ? -2 : 2) / (max.y - min.y);
  return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, (-x * (min.x + max.x)) / 2, (-y * (min.y + max.y)) / 2, 0, 1];
}

/** The target's alpha never falls, so an opaque one stays opaque. */
function setBlending(gl: WebGL2RenderingContext, blend: Blend): void {
  const uncovered = blend === "additive" ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA;
  const target = blend === "screen" ? gl.ONE_MINUS_SRC_COLOR : uncovered;
  gl.blendFuncSeparate(blend === "multiply" ? gl.DST_COLOR : gl.ONE, target, gl.ONE, uncovered);
}

/** All that a lost context takes with it. */
class DeviceObjects {
  readonly #gl: WebGL2RenderingContext;
  readonly #programs = new Map<number, Program>();
  readonly #pages: PageTextures<WebGLTexture>;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #emptyVertexArray: WebGLVertexArrayObject;
  readonly #vertices: WebGLBuffer;
  readonly #indices: WebGLBuffer;
  readonly #geometry: DataTexture;
  readonly #frame: DataTexture;

  constructor(gl: WebGL2RenderingContext, { layout }: DrawList) {
    this.#gl = gl;
    this.#pages = new PageTextures((page, pixels) => uploadPage(gl, page, pixels), gl.deleteTexture.bind(gl));
    this.#geometry = new DataTexture(gl, geometryUnit);
    this.#frame = new DataTexture(gl, frameUnit);
    this.#emptyVertexArray = gl.createVertexArray();
    gl.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices = gl.createBuffer()));
    const point = (name: keyof typeof attributes, size: number, type: GLenum, normalized = false): void => {
      gl.enableVertexAttribArray(attributes[name]);
      gl.vertexAttribPointer(attributes[name], size, type, normalized, layout.stride, layout[name]);
    };
    point("position", 2, gl.FLOAT);
    point("uv", 2, gl.FLOAT);
    point("color", 4, gl.UNSIGNED_BYTE, true);
    point("dark", 4, gl.UNSIGNED_BYTE, true);
    point("textureIndex", 1, gl.UNSIGNED_BYTE);
  }

  draw(list: DrawList, skins: boolean, toClip: Float32List): void {
    const gl = this.#gl;
    gl.bindVertexArray(skins ? this.#emptyVertexArray : this.#vertexArray);
    if (skins) {
      this.#geometry.upload(list.geometry, list.geometryGeneration);
      this.#frame.upload(list.vertices);
    } else {
      // New storage lets the driver go on without waiting for the draws that read the old.
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
      gl.bufferData(gl.ARRAY_BUFFER, list.vertices, gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list.indices, gl.STREAM_DRAW);
    }
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    for (const batch of list.batches) {
      this.#bind(batch, skins, toClip);
      if (skins) gl.drawArrays(gl.TRIANGLES, batch.firstVertex, batch.vertexCount);
      else gl.drawElements(gl.TRIANGLES, batch.indexCount, gl.UNSIGNED_INT, 4 * batch.firstIndex);
    }
    gl.bindVertexArray(null);
  }

  #bind({ pages, blend }: Readonly<Batch>, skins: boolean, toClip: Float32List): void {
    const gl = this.#gl;
    // There are programs for 1, 2, 4, 8 and 16 pages, so that a batch pays for few more branches than it needs.
    const units = 2 ** Math.ceil(Math.log2(pages.length));
    const key = 2 * units + +skins;
    const program = this.#programs.get(key) ?? linkProgram(gl, units, skins);
    this.#programs.set(key, program);
    gl.useProgram(program.program);
    gl.uniformMatrix4fv(program.toClip, false, toClip);
    setBlending(gl, blend);
    for (let unit = units; unit-- > 0;) {
      const page = pages[unit];
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, page ? this.#pages.of(page) : null);
    }
  }

  dispose(): void {
    const gl = this.#gl;
    for (const { program } of this.#programs.values()) gl.deleteProgram(program);
    for (const array of [this.#vertexArray, this.#emptyVertexArray]) gl.deleteVertexArray(array);
    for (const buffer of [this.#vertices, this.#indices]) gl.deleteBuffer(buffer);
    this.#geometry.dispose();
    this.#frame.dispose();
    this.#pages.clear();
  }
}

/** It uploads each page when that is first drawn, and again after a lost context. */
export class WebGLRenderer implements Disposable {
  readonly gl: WebGL2RenderingContext;
  readonly #ownsContext: boolean;
  readonly #listeners = new AbortController();
  #lists: { plain: DrawList; skinning: DrawList } | undefined;
  #objects: DeviceObjects | undefined;

  /** Given a context instead of a canvas, it draws into the framebuffer and viewport that you have set. */
  constructor(target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext) {
    this.#ownsContext = "getContext" in target;
    const gl = "getContext" in target ? target.getContext("webgl2", { antialias: false, depth: false }) : target;
    if (gl === null) throw new Error("this browser has no WebGL 2");
    this.gl = gl as WebGL2RenderingContext;
    const onLost = (event: Event): void => {
      event.preventDefault(); // Asks the browser to restore it.
      this.#objects?.dispose();
      this.#objects = undefined;
    };
    this.gl.canvas.addEventListener("webglcontextlost", onLost, { signal: this.#listeners.signal });
  }

  clear({ r, g, b, a = 1 }: Color = { r: 0, g: 0, b: 0, a: 0 }): void {
    this.gl.clearColor(r * a, g * a, b * a, a);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /**
   * Returns the number of draw calls, which is 0 while the context is lost. It turns culling and the depth test off, and
   * changes the blending, the pixel unpacking, and the program, buffer and texture bindings.
   */
  draw(world: World, options: RenderOptions = {}): number {
    if (this.#listeners.signal.aborted) throw new MarrowError("disposed", "this renderer has been disposed of");
    const gl = this.gl;
    if (gl.isContextLost()) return 0;
    const format = { texturesPerBatch: constants.MAX_BATCH_TEXTURES, mergeAdditive: true };
    this.#lists ??= { plain: new DrawList(format), skinning: new DrawList({ ...format, gpuSkinning: true }) };
    this.#objects ??= new DeviceObjects(gl, this.#lists.plain);

    const { matrix, gpuSkinning = false, ...view } = options;
    const area = view.area ?? { min: { x: 0, y: 0 }, max: { x: gl.canvas.width, y: gl.canvas.height } };
    const list = gpuSkinning ? this.#lists.skinning : this.#lists.plain;
    list.fill(world, matrix ? view : { ...view, area });
    if (this.#ownsContext) gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (list.batches.length > 0) this.#objects.draw(list, gpuSkinning, matrix ?? projection(area, world.yDown));
    return list.batches.length;
  }

  dispose(): void {
    this.#listeners.abort();
    this.#objects?.dispose();
    this.#lists?.plain.dispose();
    this.#lists?.skinning.dispose();
    this.#objects = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
