import { Atlas, type AtlasOptions, loadAtlas, putFile } from "./atlas.js";
import { type Page, PageSet } from "./page.js";
import { Resource } from "./resource.js";
import { MarrowError, beginCall, c, create, found, init, take, takeRaw, textAt, wordAt } from "./runtime.js";
import { type Source, read } from "./sources.js";
import { type PartKind, type Parts, blank, list, putOptions, query, writeWord } from "./structs.js";
import type * as types from "./types.js";

export interface RigOptions extends AtlasOptions {
  /** Multiplies every length. */
  scale?: number;
  /** An attachment whose region the atlas lacks then draws nothing, with a warning. */
  allowMissingRegions?: boolean;
  /** Keeps keys in 16 bits. */
  shortKeys?: boolean;
}

const kinds = ["bone", "slot", "skin", "clip", "event", "constraint", "attachment"] as const;

function listParts(rig: number, kind: PartKind, parts?: Parts): object[] {
  return list(`${kind}_info`, (index, output) => c[`marrow_rig_${kind}`](rig, index, output), parts);
}

/** A rig's names, in JavaScript, so that a command converts no text. They outlast the rig's handle. */
export class PartNames implements Parts {
  #tag = 0;
  readonly #names = {} as Record<PartKind, (string | number)[]>;
  readonly #indices = {} as Record<PartKind, Map<string | number, number>>;

  constructor(rig: number) {
    for (const kind of kinds) {
      const parts = listParts(rig, kind) as { name: string; id: { rig: number } }[];
      this.#tag = parts[0]?.id.rig ?? this.#tag;
      this.#names[kind] = parts.map((part, index) => (kind === "attachment" ? index : part.name));
      this.#indices[kind] = new Map(this.#names[kind].map((name, index) => [name, index] as const).reverse());
    }
  }

  writeId(address: number, kind: PartKind, part: string | number): void {
    const index = this.#indices[kind].get(part);
    if (index === undefined) throw new MarrowError("unknownName", `the rig has no ${kind} "${part}"`);
    writeWord(address, this.#tag);
    writeWord(address + 4, index);
  }

  readId(address: number, kind: PartKind): string | number | undefined {
    return wordAt(address) === 0 ? undefined : this.#names[kind][wordAt(address + 4)];
  }

  /** An id in scratch memory. */
  put(kind: PartKind, name: string): number {
    const address = takeRaw(8);
    this.writeId(address, kind, name);
    return address;
  }

  /** The names of some ids that lie in a row. */
  readAll(address: number, kind: PartKind, count: number): string[] {
    return Array.from({ length: count }, (_, index) => this.readId(address + 8 * index, kind) as string);
  }
}

/** A skeleton with its clips, skins and images, which never changes. Worlds that use it keep it alive. */
export class Rig extends Resource {
  readonly bones: readonly types.BoneInfo[];
  readonly slots: readonly types.SlotInfo[];
  readonly skins: readonly types.SkinInfo[];
  readonly clips: readonly types.ClipInfo[];
  readonly events: readonly types.EventInfo[];
  readonly constraints: readonly types.ConstraintInfo[];
  readonly attachments: readonly types.AttachmentInfo[];
  readonly exportInfo: types.ExportInfo;
  /** What was odd about the files, but did not stop them from loading. */
  readonly warnings: readonly string[];
  readonly pages: readonly Page[];
  /** @internal */
  readonly names: PartNames;

  /** @internal */
  constructor(rig: number, pages: readonly Page[]) {
    const inUse = new PageSet(pages);
    super("rig", rig, () => {
      c.marrow_rig_destroy(rig);
      inUse.clear();
    });
    beginCall();
    this.pages = pages;
    const names = (this.names = new PartNames(rig));
    this.bones = listParts(rig, "bone", names) as types.BoneInfo[];
    this.slots = listParts(rig, "slot", names) as types.SlotInfo[];
    this.skins = listParts(rig, "skin", names) as types.SkinInfo[];
    this.events = listParts(rig, "event", names) as types.EventInfo[];
    this.constraints = listParts(rig, "constraint", names) as types.ConstraintInfo[];
    this.attachments = listParts(rig, "attachment", names) as types.AttachmentInfo[];
    this.clips = (listParts(rig, "clip", names) as types.ClipInfo[]).map((clip) => {
      const key = (index: number, output: number): number =>
        c.marrow_rig_clip_event(rig, names.put("clip", clip.name), index, output);
      return { ...clip, events: list("event_key_info", key, names) as types.ClipInfo["events"] };
    });
    this.exportInfo = query("export_info", (output) => c.marrow_rig_export_info(rig, output)) as types.ExportInfo;

    const warnings: string[] = (this.warnings = []);
    const warning = take(4);
    while (found(c.marrow_rig_warning(rig, warnings.length, warning))) warnings.push(textAt(wordAt(warning)));
  }

  /** The bone and all that descend from it. */
  subtree(bone: string): string[] {
    beginCall();
    const ids = blank("bone_id", this.bones.length);
    const count = c.marrow_rig_subtree(
      Resource.addressOf(this, "rig"),
      this.names.put("bone", bone),
      ids,
      this.bones.length,
    );
    return this.names.readAll(ids, "bone", count);
  }

  /** A rig that shares this one's skeleton and keys, and shows another atlas. */
  withAtlas(atlas: Atlas, options: Pick<RigOptions, "allowMissingRegions"> = {}): Rig {
    beginCall();
    const settings = putOptions("load_options", c.marrow_default_load_options, options);
    const rig = create((handle, error) =>
      c.marrow_rig_with_atlas(
        Resource.addressOf(this, "rig"),
        Resource.addressOf(atlas, "atlas"),
        settings,
        handle,
        error,
      ),
    );
    return new Rig(rig, atlas.pages);
  }
}

/** Loads a skeleton, as JSON or binary, of any supported version. Without an atlas the rig poses but draws nothing. */
export async function loadRig(skeleton: Source, atlas?: Source | Atlas, options: RigOptions = {}): Promise<Rig> {
  const { images, ...settings } = options;
  const loading = atlas === undefined || atlas instanceof Atlas ? atlas : loadAtlas(atlas, { ...settings, images });
  try {
    const [file, loaded] = await Promise.all([read(skeleton, "the skeleton"), loading, init()]);
    beginCall();
    const atlasHandle = loaded ? Resource.addressOf(loaded, "atlas") : 0;
    const given = putOptions("load_options", c.marrow_default_load_options, settings);
    return new Rig(
      create((handle, error) => c.marrow_load_rig(putFile(file), atlasHandle, given, handle, error)),
      loaded?.pages ?? [],
    );
  } finally {
    if (loading instanceof Promise) (await loading.catch(() => undefined))?.dispose();
  }
}
