// The pages of atlases, which outlive an atlas for as long as a rig, a skin or a world can show them.
import type { Filter } from "./types.js";

/** Pixels of four bytes, RGBA, top row first. An `ImageData` is one. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export interface Page {
  /** Its texture's number in the C API. */
  readonly id: number;
  /** Text from the atlas. */
  readonly name: string;
  readonly minify: Filter;
  readonly magnify: Filter;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
  /** Premultiplied, whatever the file was. Undefined if the atlas was loaded without images. */
  readonly pixels: Pixels | undefined;
}

interface PageUse {
  page: Page;
  owners: number;
  listeners: Set<(page: Page) => void>;
}

const pagesInUse = new Map<number, PageUse>();

export function pageNumbered(id: number): Page | undefined {
  return pagesInUse.get(id)?.page;
}

/** The pages that one atlas, rig, skin or world keeps in use. */
export class PageSet {
  readonly pages = new Set<Page>();

  constructor(pages: Iterable<Page> = []) {
    this.add(pages);
  }

  add(pages: Iterable<Page>): void {
    for (const page of pages) {
      if (this.pages.has(page)) continue;
      this.pages.add(page);
      const use = pagesInUse.get(page.id) ?? { page, owners: 0, listeners: new Set() };
      pagesInUse.set(page.id, use);
      ++use.owners;
    }
  }

  clear(): void {
    for (const page of this.pages) {
      const use = pagesInUse.get(page.id);
      if (use === undefined || --use.owners > 0) continue;
      pagesInUse.delete(page.id);
      for (const listener of use.listeners) listener(page);
    }
    this.pages.clear();
  }
}

/** A renderer's textures. Each is made when it is first needed, and destroyed when its page goes out of use. */
export class PageTextures<Texture> {
  readonly #textures = new Map<Page, Texture>();
  readonly #make: (page: Page, pixels: Pixels) => Texture;
  readonly #destroy: (texture: Texture) => void;

  constructor(make: (page: Page, pixels: Pixels) => Texture, destroy: (texture: Texture) => void) {
    this.#make = make;
    this.#destroy = destroy;
  }

  of(page: Page): Texture {
    let texture = this.#textures.get(page);
    if (texture === undefined) {
      if (page.pixels === undefined) throw new Error(`the page "${page.name}" was loaded without its image`);
      this.#textures.set(page, (texture = this.#make(page, page.pixels)));
      pagesInUse.get(page.id)?.listeners.add(this.#drop);
    }
    return texture;
  }

  clear(): void {
    for (const page of this.#textures.keys()) this.#drop(page);
  }

  readonly #drop = (page: Page): void => {
    const texture = this.#textures.get(page);
    if (texture !== undefined) this.#destroy(texture);
    this.#textures.delete(page);
    pagesInUse.get(page.id)?.listeners.delete(this.#drop);
  };
}
