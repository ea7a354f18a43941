// What saving and restoring a character or a world have in common. See save.hpp.
import type { Page } from "./page.js";
import { Resource } from "./resource.js";
import type { Rig } from "./rig.js";
import { beginCall, c, check, create, heapBytes, putText } from "./runtime.js";
import { type Skin, pagesOf } from "./skin.js";
import { list } from "./structs.js";

/** Your names for the things that saved state refers to. */
export interface SaveNames {
  rigs?: Readonly<Record<string, Rig>>;
  /** Of the images that slots were given, unless they are on the pages of the character's own rig. */
  pages?: Readonly<Record<string, Page>>;
  /** For restoring only, since each has its own name. */
  skins?: readonly Skin[];
}

/** Something that saved state names, and that is no longer there. What depended on it was left out. */
export interface Missing {
  kind: "rig" | "bone" | "slot" | "constraint" | "clip" | "skin" | "attachment" | "texture" | "ease";
  name: string;
}

function withNames<T>({ rigs = {}, pages = {}, skins = [] }: SaveNames, use: (names: number) => T): T {
  beginCall();
  const names = c.marrow_save_names_create();
  try {
    for (const [name, rig] of Object.entries(rigs)) {
      check(c.marrow_save_names_add_rig(names, putText(name), Resource.addressOf(rig, "rig")));
    }
    for (const [name, page] of Object.entries(pages)) {
      check(c.marrow_save_names_add_texture(names, putText(name), BigInt(page.id)));
    }
    for (const skin of skins) check(c.marrow_save_names_add_skin(names, Resource.addressOf(skin, "skin")));
    return use(names);
  } finally {
    c.marrow_save_names_destroy(names);
  }
}

type Call = (names: number, result: number, error: number) => number;

/** @internal */
export function save(names: SaveNames, call: Call): Uint8Array {
  const saved = withNames(names, (handle) => create((result, error) => call(handle, result, error)));
  const start = c.marrow_bytes_data(saved);
  const bytes = heapBytes.slice(start, start + c.marrow_bytes_size(saved));
  c.marrow_bytes_destroy(saved);
  return bytes;
}

/** @internal `visit` is given the `marrow_restored`, and the pages that the restored characters may show. */
export function restore(names: SaveNames, call: Call, visit: (restored: number, pages: Page[]) => void): Missing[] {
  const restored = withNames(names, (handle) => create((result, error) => call(handle, result, error)));
  try {
    visit(restored, [...Object.values(names.pages ?? {}), ...pagesOf(names.skins ?? [])]);
    return list("missing", (index, output) => c.marrow_restored_missing(restored, index, output)) as Missing[];
  } finally {
    c.marrow_restored_destroy(restored);
  }
}
