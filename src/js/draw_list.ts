// A world as triangles, for any renderer. See draw.hpp and docs/renderers.md.
import { enums, structs } from "./generated/abi.js";
import { type Page, pageNumbered } from "./page.js";
import { Resource } from "./resource.js";
import { beginCall, c, check, found, heap, heapBytes, textAt, wordAt } from "./runtime.js";
import { blank, put, putOptions, read } from "./structs.js";
import type { Blend, Box } from "./types.js";
import type { World } from "./world.js";

/** What to draw. */
export interface ViewOptions {
  /** Leaves out what lies outside, for rigs that had `World.measureBounds`. */
  area?: Box;
  /** Draws from the top of the screen down. As a number, bit n stands for layer n. */
  sortByY?: boolean | number;
  /** Bit n picks layer n. */
  layers?: number;
}

/** How to draw it. */
export interface FormatOptions {
  /** 2 by default, for dark colours and flashes. */
  colors?: 0 | 1 | 2;
  /** Up to 16. With more than the default of 1, each vertex has the position of its page in `Batch.pages`. */
  texturesPerBatch?: number;
  /** Draws additive slots in normal batches, with alpha 0. */
  mergeAdditive?: boolean;
  /** Gives each vertex a z: its character's depth, plus this for each slot that is drawn before. */
  zStep?: number;
  /** `vertices` are then the frame's texels for `gpuSkinningGlsl`, and there are no indices. */
  gpuSkinning?: boolean;
}

/** Offsets in bytes. Positions and texture coordinates are two floats, and colours four bytes. */
export interface VertexLayout {
  stride: number;
  position: number;
  uv: number;
  color: number;
  dark: number;
  textureIndex: number;
  z: number;
}

/** One draw call. Its indices count from the start of the vertices. */
export interface Batch {
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
  material: number;
  blend: Blend;
  /** False only for a straight page that was loaded without its image. */
  premultiplied: boolean;
  pages: Page[];
}

/** The GLSL function `marrow_vertex`, which makes vertices of the data for GPU skinning. */
export function gpuSkinningGlsl(): string {
  return textAt(c.marrow_gpu_skinning_glsl());
}

function readBatch(address: number, batch: Batch): void {
  const { members } = structs.batch;
  batch.firstVertex = wordAt(address + members.firstVertex.offset);
  batch.vertexCount = wordAt(address + members.vertexCount.offset);
  batch.firstIndex = wordAt(address + members.firstIndex.offset);
  batch.indexCount = wordAt(address + members.indexCount.offset);
  batch.material = wordAt(address + members.material.offset);
  batch.blend = enums.blend?.[wordAt(address + members.blend.offset)] as Blend;
  batch.premultiplied = heap.getUint8(address + members.premultiplied.offset) !== 0;
  batch.pages.length = wordAt(address + members.textureCount.offset);
  for (let index = 0; index < batch.pages.length; ++index) {
    batch.pages[index] = pageNumbered(wordAt(address + members.textures.offset + 8 * index)) as Page;
  }
}

type Data = Record<
  "vertices" | "vertexBytes" | "indices" | "indexCount" | "geometry" | "geometryBytes" | "geometryGeneration",
  number
>;

/**
 * Keep one and fill it for each frame. Its arrays are views of Marrow's own memory, not copies. Any call may grow that
 * memory, which empties a view that you hold, so take each from the list when you use it.
 */
export class DrawList extends Resource {
  readonly #batches: Batch[] = [];
  readonly #format: FormatOptions;
  readonly layout: VertexLayout;
  #data: Data = {
    vertices: 0,
    vertexBytes: 0,
    indices: 0,
    indexCount: 0,
    geometry: 0,
    geometryBytes: 0,
    geometryGeneration: 0,
  };

  constructor(format: FormatOptions = {}) {
    beginCall();
    const layout = DrawList.#putLayout(format);
    super("draw list", c.marrow_draw_list_create(), c.marrow_draw_list_destroy);
    this.#format = { ...format };
    this.layout = read("vertex_layout", layout) as VertexLayout;
  }

  static #putLayout(
    { colors = 2, texturesPerBatch = 1, zStep }: FormatOptions,
    address = blank("vertex_layout"),
  ): number {
    c.marrow_packed_layout(
      address,
      put("vertex_format", { colors, textureIndex: texturesPerBatch > 1, z: zStep !== undefined }),
    );
    return address;
  }

  fill(world: World, { area, sortByY = false, layers }: ViewOptions = {}): void {
    const [list, handle] = [Resource.addressOf(this, "draw list"), Resource.addressOf(world, "world")];
    beginCall();
    const { texturesPerBatch, mergeAdditive, zStep, gpuSkinning } = this.#format;
    const options = putOptions("draw_options", c.marrow_default_draw_options, {
      area,
      layers: layers === undefined ? undefined : layers >>> 0,
      ySortedLayers: (sortByY === true ? -1 : +sortByY) >>> 0,
      texturesPerBatch,
      mergeAdditive,
      zStep,
      gpuSkinning,
      longIndices: true,
      absoluteIndices: true, // WebGL has no base vertex.
    });
    DrawList.#putLayout(this.#format, options + structs.draw_options.members.layout.offset);
    const status = c.marrow_world_draw(handle, list, options);

    const data = blank("draw_data");
    check(c.marrow_draw_list_data(list, data));
    this.#data = read("draw_data", data) as Data;
    const batch = blank("batch");
    let count = 0;
    while (found(c.marrow_draw_list_batch(list, count, batch))) {
      readBatch(batch, (this.#batches[count++] ??= { pages: [] } as unknown as Batch));
    }
    this.#batches.length = count;
    check(status);
  }

  get #current(): Data {
    Resource.addressOf(this, "draw list");
    return this.#data;
  }

  /** In draw order. The objects are used again by the next `fill`. */
  get batches(): readonly Readonly<Batch>[] {
    Resource.addressOf(this, "draw list");
    return this.#batches;
  }

  get vertices(): Uint8Array {
    return new Uint8Array(heapBytes.buffer, this.#current.vertices, this.#current.vertexBytes);
  }

  /** The same bytes, for reading positions and texture coordinates. */
  get vertexFloats(): Float32Array {
    return new Float32Array(heapBytes.buffer, this.#current.vertices, this.#current.vertexBytes / 4);
  }

  get indices(): Uint32Array {
    return new Uint32Array(heapBytes.buffer, this.#current.indices, this.#current.indexCount);
  }

  /** The meshes for GPU skinning. While `geometryGeneration` stays the same, they only grow at their end. */
  get geometry(): Uint8Array {
    return new Uint8Array(heapBytes.buffer, this.#current.geometry, this.#current.geometryBytes);
  }

  get geometryGeneration(): number {
    return this.#current.geometryGeneration;
  }
}
