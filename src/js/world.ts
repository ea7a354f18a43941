import { Character, writePlacement } from "./character.js";
import { structs } from "./generated/abi.js";
import { type Page, PageSet } from "./page.js";
import { Resource } from "./resource.js";
import type { Rig } from "./rig.js";
import { beginCall, c, check, found, heapBytes, putBytes, takeRaw, wordAt } from "./runtime.js";
import { type Missing, type SaveNames, restore, save } from "./saving.js";
import { blank, putOptions, read, write } from "./structs.js";
import type { EventInfo, EventKind, Placement, Style } from "./types.js";

export interface SpawnOptions extends Partial<Placement> {
  style?: Partial<Style>;
  user?: number;
}

/** What happened on a track. The members of `EventInfo`, and `time`, are for keyed events. */
export interface TrackEvent extends EventInfo {
  /** It may have been despawned since. */
  character: Character;
  kind: EventKind;
  track: number;
  clip?: string;
  time: number;
  tag: number;
}

/** A key for the `marrow_character` at that address, among one world's. */
function keyAt(handle: number): string {
  return `${wordAt(handle + 4)} ${wordAt(handle + 8)}`;
}

/** Owns characters, and updates them together. */
export class World extends Resource {
  readonly yDown: boolean;
  /** In the order spawned. A despawned one stays for as long as an event may name it. */
  readonly #characters = new Map<string, Character>();
  #despawned: Character[] = [];
  #despawnedBeforeUpdate: Character[] = [];
  #events: TrackEvent[] | undefined;
  /** All that each rig's characters have been given to show. */
  readonly #pages: Map<Rig, PageSet>;
  #heapFloats = new Float32Array(0);

  /** With `yDown`, characters stand upright where y grows downward, as in PixiJS. */
  constructor(options: { yDown?: boolean } = {}) {
    beginCall();
    const pages = new Map<Rig, PageSet>();
    const settings = putOptions("world_options", c.marrow_default_world_options, { yDown: options.yDown });
    super("world", c.marrow_world_create(settings), (world) => {
      c.marrow_world_destroy(world);
      for (const set of pages.values()) set.clear();
    });
    this.yDown = options.yDown ?? false;
    this.#pages = pages;
  }

  /** Begins a call, and gives the handle. */
  #begin(): number {
    beginCall();
    return Resource.addressOf(this, "world");
  }

  /** The number of characters. */
  get size(): number {
    return c.marrow_world_size(this.#begin());
  }

  /** In the order spawned. */
  get characters(): Character[] {
    this.#begin();
    return [...this.#characters.values()].filter((character) => character.exists);
  }

  spawn(rig: Rig, options: SpawnOptions = {}): Character {
    const world = this.#begin();
    const { x, y, scaleX, scaleY, rotation, style = {}, ...rest } = options;
    const { members } = structs.spawn_options;
    const settings = putOptions("spawn_options", c.marrow_default_spawn_options, rest);
    writePlacement(settings + members.placement.offset, { x, y, scaleX, scaleY, rotation });
    write("style", settings + members.style.offset, style);
    const handle = blank("character");
    check(c.marrow_world_spawn(world, Resource.addressOf(rig, "rig"), settings, handle));
    return this.#adopt(rig, handle);
  }

  #adopt(rig: Rig, handle: number): Character {
    const character = new Character(this, rig, handle);
    this.#characters.set(keyAt(handle), character);
    this.keepPages(rig, rig.pages);
    return character;
  }

  /** @internal */
  keepPages(rig: Rig, pages: Iterable<Page>): void {
    const kept = this.#pages.get(rig) ?? new PageSet();
    this.#pages.set(rig, kept);
    kept.add(pages);
  }

  /** @internal */
  noteDespawned(character: Character): void {
    this.#despawned.push(character);
  }

  /** Despawns the rig's characters, and lets go of the rig and of the images that they showed. */
  release(rig: Rig): void {
    const leaving = this.characters.filter((character) => character.rig === rig);
    check(c.marrow_world_release(this.#begin(), Resource.addressOf(rig, "rig")));
    this.#despawned = this.#despawned.concat(leaving);
    this.#pages.get(rig)?.clear();
    this.#pages.delete(rig);
  }

  /** The length of crossfades between the rig's clips, 0 at first, or of those between one pair. */
  setFade(rig: Rig, seconds: number, pair?: { from: string; to: string }): void {
    const [world, handle] = [this.#begin(), Resource.addressOf(rig, "rig")];
    check(
      pair
        ? c.marrow_world_set_pair_fade(
            world,
            handle,
            rig.names.put("clip", pair.from),
            rig.names.put("clip", pair.to),
            seconds,
          )
        : c.marrow_world_set_fade(world, handle, seconds),
    );
  }

  /** Lets draws leave out those of the rig's characters that cannot be seen. It takes far longer than loading. */
  measureBounds(rig: Rig): void {
    check(c.marrow_world_measure_bounds(this.#begin(), Resource.addressOf(rig, "rig")));
  }

  /** Moves each character to its x and y in `positions`. It allocates nothing. */
  setPositions(characters: readonly Character[], positions: Float32Array, teleport = false): void {
    this.#begin();
    if (positions.length < 2 * characters.length) throw new RangeError("each character needs two numbers");
    const handle = takeRaw(structs.character.size);
    const first = takeRaw(4 * positions.length);
    if (this.#heapFloats.buffer !== heapBytes.buffer) this.#heapFloats = new Float32Array(heapBytes.buffer);
    this.#heapFloats.set(positions, first / 4);
    for (let index = 0; index < characters.length; ++index) {
      check(
        c.marrow_character_set_position(
          (characters[index] as Character).putHandle(handle),
          first + 8 * index,
          +teleport,
        ),
      );
    }
  }

  /** Advances every character, and poses it. */
  update(seconds: number): void {
    const world = this.#begin();
    check(c.marrow_world_update(world, seconds));
    this.#events = undefined;
    const gone = this.#despawnedBeforeUpdate;
    while (gone.length > 0)
      this.#characters.delete(keyAt((gone.pop() as Character).putHandle(takeRaw(structs.character.size))));
    this.#despawnedBeforeUpdate = this.#despawned;
    this.#despawned = gone;
  }

  /** Those of the latest update, and of the commands before it. */
  get events(): readonly TrackEvent[] {
    const world = this.#begin();
    if (this.#events !== undefined) return this.#events;
    const events: TrackEvent[] = [];
    const output = blank("event");
    for (let index = 0; found(c.marrow_world_event(world, index, output)); ++index) {
      const character = this.#characters.get(keyAt(output + structs.event.members.character.offset));
      if (character) events.push({ ...(read("event", output, character.rig.names) as TrackEvent), character });
    }
    return (this.#events = events);
  }

  /** Every character. `names` must have their rigs. */
  saveState(names: SaveNames): Uint8Array {
    const world = this.#begin();
    return save(names, (handle, bytes, error) => c.marrow_world_save_state(world, handle, bytes, error));
  }

  /** Spawns the saved characters, but for those whose rigs are missing. On failure nothing has changed. */
  loadState(
    bytes: Uint8Array,
    names: SaveNames,
    options: { maxCharacters?: number } = {},
  ): { characters: Character[]; missing: Missing[] } {
    const world = this.#begin();
    const characters: Character[] = [];
    const rigs = Object.values(names.rigs ?? {});
    const missing = restore(
      names,
      (handle, result, error) => {
        const settings = putOptions("load_state_options", c.marrow_default_load_state_options, options);
        return c.marrow_world_load_state(world, putBytes(bytes), bytes.length, handle, settings, result, error);
      },
      (restored, pages) => {
        const handle = blank("character");
        for (let index = 0; found(c.marrow_restored_character(restored, index, handle)); ++index) {
          const rig = rigs.find((each) => c.marrow_character_has_rig(handle, Resource.addressOf(each, "rig")) !== 0);
          if (rig) characters.push(this.#adopt(rig, handle));
        }
        for (const rig of new Set(characters.map((character) => character.rig))) this.keepPages(rig, pages);
      },
    );
    return { characters, missing };
  }
}
