// Skins that are made after their rig has loaded. See skin.hpp.
import { structs } from "./generated/abi.js";
import { type Page, PageSet } from "./page.js";
import { Resource } from "./resource.js";
import type { Rig } from "./rig.js";
import { beginCall, c, check, create, putText, take, wordAt } from "./runtime.js";
import { blank, write } from "./structs.js";
import type { AtlasImage, Color, Quad } from "./types.js";

/** Wear it with `Character.setSkins`. Characters that wear it keep it alive. */
export class Skin extends Resource {
  readonly name: string;
  /** @internal */
  readonly pages: readonly Page[];

  /** @internal */
  constructor(address: number, name: string, pages: readonly Page[]) {
    const inUse = new PageSet(pages);
    super("skin", address, () => {
      c.marrow_skin_destroy(address);
      inUse.clear();
    });
    this.name = name;
    this.pages = pages;
  }
}

/** What a skin shows when a slot is set to a name: a copy of an attachment, or a quad. */
export interface SkinEntry {
  slot?: string;
  /** What keys and overrides call it. By default, the name that the slot has in the setup pose. */
  name?: string;
  /** The skin and the name to copy from. */
  skin?: string | Skin;
  attachment?: string;
  attachmentId?: number;
  image?: AtlasImage;
  quad?: Quad;
  tint?: Color;
}

export interface SkinParts {
  /** Whole skins to start from. Later ones win. */
  skins?: readonly (string | Skin)[];
  entries?: readonly SkinEntry[];
}

function writeSkinRef(address: number, rig: Rig, skin: string | Skin): void {
  if (typeof skin === "string") rig.names.writeId(address, "skin", skin);
  else c.marrow_skin_ref_of(address, Resource.addressOf(skin, "skin"));
}

/** @internal An array of `marrow_skin_ref` in scratch memory. */
export function putSkinRefs(rig: Rig, skins: readonly (string | Skin)[]): number {
  const refs = blank("skin_ref", skins.length);
  for (const [index, skin] of skins.entries()) writeSkinRef(refs + index * structs.skin_ref.size, rig, skin);
  return refs;
}

/** @internal */
export function pagesOf(skins: readonly (string | Skin | undefined)[]): Page[] {
  return skins.flatMap((skin) => (skin instanceof Skin ? skin.pages : []));
}

export function makeSkin(rig: Rig, name: string, { skins = [], entries = [] }: SkinParts): Skin {
  const rigHandle = Resource.addressOf(rig, "rig");
  beginCall();
  const { size, members } = structs.skin_entry;
  const array = blank("skin_entry", entries.length);
  for (const [index, { skin, ...entry }] of entries.entries()) {
    write("skin_entry", array + index * size, entry, rig.names);
    if (skin !== undefined) writeSkinRef(array + index * size + members.skin.offset, rig, skin);
  }
  const refs = putSkinRefs(rig, skins);
  const skin = create((handle, error) =>
    c.marrow_make_skin(rigHandle, putText(name), refs, skins.length, array, entries.length, handle, error),
  );
  const sources = pagesOf([...skins, ...entries.map((entry) => entry.skin)]);
  return new Skin(skin, name, [...rig.pages, ...sources, ...entries.flatMap((entry) => entry.image?.page ?? [])]);
}

/** Copies every skin of `other`, a second export of the same skeleton, for characters of `rig`. */
export function adoptSkins(rig: Rig, other: Rig): Skin[] {
  const [rigHandle, otherHandle] = [Resource.addressOf(rig, "rig"), Resource.addressOf(other, "rig")];
  beginCall();
  const [handles, count, error] = [take(4 * other.skins.length), take(4), take(4)];
  check(c.marrow_adopt_skins(rigHandle, otherHandle, handles, other.skins.length, count, error), error);
  return other.skins.map(({ name }, index) => new Skin(wordAt(handles + 4 * index), name, other.pages));
}
