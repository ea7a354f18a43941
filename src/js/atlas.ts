import { Decoder, canDecode } from "./decode.js";
import { type Page, PageSet, type Pixels } from "./page.js";
import { Resource } from "./resource.js";
import { MarrowError, beginCall, c, check, create, heapBytes, init, putBytes, putText } from "./runtime.js";
import { type Source, type SourceFile, besideAtlas, read } from "./sources.js";
import { blank, list, put, readImage } from "./structs.js";
import type { AtlasImage, Point } from "./types.js";

export interface AtlasOptions {
  /**
   * Gives a page's image, as a file or as decoded pixels that have not been premultiplied on the way. By default,
   * images are fetched from beside the atlas, except under Node, which cannot decode them. False loads none.
   */
  images?: false | ((page: string) => Source | Pixels | Promise<Source | Pixels>);
  /** Whether the images are premultiplied. By default the atlas and the pixels decide. */
  premultiplied?: boolean;
}

/** Rigs that were loaded with it do not need it afterwards. */
export class Atlas extends Resource {
  readonly pages: readonly Page[];

  /** @internal */
  constructor(address: number, pages: Page[]) {
    const inUse = new PageSet(pages);
    super("atlas", address, (atlas) => {
      c.marrow_atlas_destroy(atlas);
      inUse.clear();
    });
    this.pages = pages;
  }

  /** A region, for a slot override or a skin. */
  image(region: string): AtlasImage {
    beginCall();
    const output = blank("image");
    const status = c.marrow_atlas_image(Resource.addressOf(this, "atlas"), putText(region), output);
    const image = status === 0 ? readImage(output) : undefined;
    if (image === undefined) throw new MarrowError("unknownName", `the atlas has no region named "${region}"`);
    return image;
  }
}

/** A `marrow_file` in scratch memory. */
export function putFile({ name, bytes }: SourceFile): number {
  return put("file", { path: name, bytes: putBytes(bytes), size: bytes.length });
}

function preparePage(atlas: number, index: number, { width, height, data }: Pixels, options: AtlasOptions): Pixels {
  if (data.length !== 4 * width * height) throw new RangeError(`${width} by ${height} pixels need 4 bytes each`);
  beginCall();
  const rgba = putBytes(new Uint8Array(data.buffer, data.byteOffset, data.length));
  const size = put("ivec2", { x: width, y: height });
  check(
    c.marrow_atlas_prepare_page(
      atlas,
      index,
      rgba,
      size,
      put("page_options", { premultiplied: options.premultiplied }),
      0,
    ),
  );
  return { width, height, data: heapBytes.slice(rgba, rgba + data.length) };
}

async function loadImages(names: string[], atlas: Source, options: AtlasOptions): Promise<Pixels[]> {
  const locate = options.images ?? (canDecode && ((name: string) => besideAtlas(atlas, name)));
  if (locate === false) return [];
  const files = await Promise.all(
    names.map(async (name) => {
      const image = await locate(name);
      return typeof image === "object" && "width" in image ? image : read(image, name);
    }),
  );
  const decoder = new Decoder();
  try {
    const images = [];
    for (const file of files) {
      if (!canDecode && "bytes" in file)
        throw new Error(`${file.name}: images cannot be decoded here, so give its pixels`);
      images.push("bytes" in file ? await decoder.decode(file) : file);
    }
    return images;
  } finally {
    decoder.close();
  }
}

let pageCount = 0;

export async function loadAtlas(source: Source, options: AtlasOptions = {}): Promise<Atlas> {
  const [file] = await Promise.all([read(source, "the atlas"), init()]);
  beginCall();
  const atlas = create((handle, error) => c.marrow_load_atlas(putFile(file), handle, error));
  try {
    const found = list("page", (index, page) => c.marrow_atlas_page(atlas, index, page)) as (Page & { size: Point })[];
    const images = await loadImages(
      found.map((page) => page.name),
      source,
      options,
    );
    const pages = found.map(({ name, minify, magnify, repeatX, repeatY, size }, index): Page => {
      const image = images[index];
      const pixels = image && preparePage(atlas, index, image, options);
      beginCall();
      const known = pixels ? { x: pixels.width, y: pixels.height } : size;
      if (known.x <= 0) throw new MarrowError("badFile", `${file.name}: "${name}" has no size, so its image is needed`);
      check(c.marrow_atlas_set_texture(atlas, index, BigInt(++pageCount), put("ivec2", known)));
      return { id: pageCount, name, minify, magnify, repeatX, repeatY, pixels };
    });
    return new Atlas(atlas, pages);
  } catch (error) {
    c.marrow_atlas_destroy(atlas);
    throw error;
  }
}
