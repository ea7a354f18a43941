import { structs } from "./generated/abi.js";
import { Resource } from "./resource.js";
import type { Rig } from "./rig.js";
import { beginCall, c, check, found, heap, heapBytes, putBytes, putText, takeRaw, wordAt } from "./runtime.js";
import { type Missing, type SaveNames, restore, save } from "./saving.js";
import { type Skin, pagesOf, putSkinRefs } from "./skin.js";
import { type StructName, blank, integerIn, list, put, putOptions, query, u64Of, write, writeWord } from "./structs.js";
import type * as types from "./types.js";
import type { World } from "./world.js";

type PartCall = (self: number, id: number, output: number) => number;
type RawShape = Omit<types.Shape, "points"> & Record<"points" | "pointCount" | "indices" | "indexCount", number>;

const allTracks = 2 ** 32 - 1;

function trackNumber(track: number | "all"): number {
  return track === "all" ? allTracks : integerIn(track, 0, allTracks - 1, "track");
}

function putPoint({ x, y }: types.Point): number {
  return put("vec2", { x, y });
}

/** @internal Fills a `marrow_placement`, or leaves those members that `placement` lacks. */
export function writePlacement(address: number, placement: Partial<types.Placement>): void {
  const { position, scale, rotation } = structs.placement.members;
  if (placement.x !== undefined) heap.setFloat32(address + position.offset, placement.x, true);
  if (placement.y !== undefined) heap.setFloat32(address + position.offset + 4, placement.y, true);
  if (placement.scaleX !== undefined) heap.setFloat32(address + scale.offset, placement.scaleX, true);
  if (placement.scaleY !== undefined) heap.setFloat32(address + scale.offset + 4, placement.scaleY, true);
  if (placement.rotation !== undefined) heap.setFloat32(address + rotation.offset, placement.rotation, true);
}

/**
 * One animated instance of a rig. A command shows after the next `World.update` or `pose`. Once the character is
 * despawned, every call throws. See character.hpp for the full contracts.
 */
export class Character {
  readonly world: World;
  readonly rig: Rig;
  // The words of its `marrow_character`.
  readonly #worldId: number;
  readonly #index: number;
  readonly #generation: number;

  /** @internal */
  constructor(world: World, rig: Rig, handle: number) {
    this.world = world;
    this.rig = rig;
    this.#worldId = heap.getInt32(handle, true);
    this.#index = heap.getInt32(handle + 4, true);
    this.#generation = heap.getInt32(handle + 8, true);
  }

  /** @internal Its `marrow_character`, at that address or in scratch memory. */
  putHandle(address = takeRaw(structs.character.size)): number {
    Resource.addressOf(this.world, "world");
    writeWord(address, this.#worldId);
    writeWord(address + 4, this.#index);
    writeWord(address + 8, this.#generation);
    return address;
  }

  /** Begins a call. It must be the call's first argument, since it ends the use of scratch memory. */
  #begin(): number {
    beginCall();
    return this.putHandle();
  }

  #query(struct: StructName, call: (self: number, output: number) => number): object | undefined {
    const self = this.#begin();
    return query(struct, (output) => call(self, output), this.rig.names);
  }

  /** Calls a function with one output of up to eight bytes, and returns the address of that. */
  #ask(call: (self: number, output: number) => number): number {
    const self = this.#begin();
    const output = takeRaw(8);
    check(call(self, output));
    return output;
  }

  get exists(): boolean {
    return !this.world.disposed && c.marrow_character_exists(this.#begin()) !== 0;
  }

  despawn(): void {
    check(c.marrow_character_despawn(this.#begin()));
    this.world.noteDespawned(this);
  }

  /** An integer of your own, which saved state keeps. */
  get user(): number {
    const user = this.#ask(c.marrow_character_user);
    return Number(heap.getBigUint64(user, true));
  }

  set user(user: number) {
    check(c.marrow_character_set_user(this.#begin(), u64Of(user, "user")));
  }

  // Place and look.

  get placement(): types.Placement {
    const { position, scale, rotation } = this.#query(
      "placement",
      c.marrow_character_placement,
    ) as types.LocalTransform;
    return { ...position, scaleX: scale.x, scaleY: scale.y, rotation };
  }

  /** Physics feels the move, unless it is a teleport. `World.setPositions` moves many at once. */
  setPosition(x: number, y: number, teleport = false): void {
    const self = this.#begin();
    const position = takeRaw(8);
    heap.setFloat32(position, x, true);
    heap.setFloat32(position + 4, y, true);
    check(c.marrow_character_set_position(self, position, +teleport));
  }

  /** What is left out stays as it is. */
  setPlacement(changes: Partial<types.Placement>, teleport = false): void {
    const self = this.#begin();
    const placement = takeRaw(structs.placement.size);
    check(c.marrow_character_placement(self, placement));
    writePlacement(placement, changes);
    check(c.marrow_character_set_placement(this.putHandle(), placement, +teleport));
  }

  get style(): types.Style {
    return this.#query("style", c.marrow_character_style) as types.Style;
  }

  /** What is left out stays as it is. */
  setStyle(changes: Partial<types.Style>): void {
    const self = this.#begin();
    const style = blank("style");
    check(c.marrow_character_style(self, style));
    check(c.marrow_character_set_style(this.putHandle(), write("style", style, changes)));
  }

  /** The names of the skins worn. */
  get skins(): string[] {
    beginCall();
    const worn = list("skin_ref", (index, output) => c.marrow_character_worn_skin(this.putHandle(), index, output));
    return (worn as types.SkinInfo[]).map((skin) => skin.name);
  }

  /** Wears these together, over the default skin. Later ones win. */
  setSkins(...skins: (string | Skin)[]): void {
    check(c.marrow_character_wear(this.#begin(), putSkinRefs(this.rig, skins), skins.length));
    this.world.keepPages(this.rig, pagesOf(skins));
  }

  /** Rides on a bone of another character, in that bone's space. `drawAt` is a slot to be drawn just in front of. */
  attach(parent: Character, bone: string, options: { drawAt?: string } = {}): void {
    const names = parent.rig.names;
    check(
      c.marrow_character_attach_with(
        this.#begin(),
        parent.putHandle(),
        names.put("bone", bone),
        put("attach_options", options, names),
      ),
    );
  }

  detach(): void {
    check(c.marrow_character_detach(this.#begin()));
  }

  // Tracks.

  #putPlayOptions({ mask = [], ...options }: types.PlayOptions): number {
    const bones = takeRaw(8 * mask.length);
    for (const [index, bone] of mask.entries()) this.rig.names.writeId(bones + 8 * index, "bone", bone);
    return putOptions("play_options", c.marrow_default_play_options, {
      ...options,
      mask: bones,
      maskCount: mask.length,
    });
  }

  /** Starts a clip now, and discards the track's queue. */
  play(clip: string, options: types.PlayOptions = {}): void {
    check(c.marrow_character_play(this.#begin(), this.rig.names.put("clip", clip), this.#putPlayOptions(options)));
  }

  /** Starts a clip after those that are playing or queued on the track. */
  queue(clip: string, options: types.PlayOptions = {}): void {
    check(c.marrow_character_queue(this.#begin(), this.rig.names.put("clip", clip), this.#putPlayOptions(options)));
  }

  /** Fades to the lower tracks or the setup pose, and then empties the track. */
  fadeOut(seconds: number, options: types.FadeOutOptions = {}): void {
    const values = { ...options, track: trackNumber(options.track ?? 0) };
    check(
      c.marrow_character_fade_out(
        this.#begin(),
        seconds,
        putOptions("fade_out_options", c.marrow_default_fade_out_options, values),
      ),
    );
  }

  clearTracks(track: number | "all" = "all"): void {
    check(c.marrow_character_clear_tracks(this.#begin(), trackNumber(track)));
  }

  /** The track's newest clip, or undefined if it is empty. */
  track(track = 0): types.TrackState | undefined {
    return this.#query("track_state", (self, state) => c.marrow_character_track(self, track, state)) as
      types.TrackState | undefined;
  }

  setTrack(track: number, change: types.TrackChange): void {
    check(c.marrow_character_set_track(this.#begin(), track, put("track_change", change)));
  }

  /** A clip that waits on a track, counted from 0 for the next. */
  queued(track: number, position: number): types.TrackState | undefined {
    const call = (self: number, state: number): number => c.marrow_character_queued(self, track, position, state);
    return this.#query("track_state", call) as types.TrackState | undefined;
  }

  /** The clip with that tag, be it playing, fading out or queued. */
  tagged(tag: number): types.TrackState | undefined {
    const call = (self: number, state: number): number => c.marrow_character_tagged(self, u64Of(tag, "tag"), state);
    return this.#query("track_state", call) as types.TrackState | undefined;
  }

  setTagged(tag: number, change: types.TrackChange): void {
    check(c.marrow_character_set_tagged(this.#begin(), u64Of(tag, "tag"), put("track_change", change)));
  }

  /** Removes every queued clip with that tag. False if none is queued. */
  cancel(tag: number): boolean {
    return found(c.marrow_character_cancel(this.#begin(), u64Of(tag, "tag")));
  }

  /** Scales its clips and fades, but not its physics. 0 pauses. */
  get speed(): number {
    const speed = this.#ask(c.marrow_character_speed);
    return heap.getFloat64(speed, true);
  }

  set speed(speed: number) {
    check(c.marrow_character_set_speed(this.#begin(), speed));
  }

  /** It is posed in only one of every so many updates, as suits a distant character. */
  get poseInterval(): number {
    return wordAt(this.#ask(c.marrow_character_pose_interval));
  }

  set poseInterval(updates: number) {
    check(c.marrow_character_set_pose_interval(this.#begin(), updates));
  }

  /** Takes the bone's movement on those axes out of the pose, and reports it as `rootMotion` instead. */
  setRootMotion(bone: string, { x = true, y = true } = {}): void {
    check(c.marrow_character_set_root_motion(this.#begin(), this.rig.names.put("bone", bone), +x, +y));
  }

  /** How far the clips would have moved that bone in the latest update. */
  get rootMotion(): types.Point {
    return this.#query("vec2", c.marrow_character_root_motion) as types.Point;
  }

  // Physics.

  get physicsSpeed(): number {
    const speed = this.#ask(c.marrow_character_physics_speed);
    return heap.getFloat64(speed, true);
  }

  set physicsSpeed(speed: number) {
    check(c.marrow_character_set_physics_speed(this.#begin(), speed));
  }

  resetPhysics(): void {
    check(c.marrow_character_reset_physics(this.#begin()));
  }

  /** The directions in which wind blows and gravity pulls, with y up. */
  setForces(wind: types.Point, gravity: types.Point): void {
    check(c.marrow_character_set_forces(this.#begin(), putPoint(wind), putPoint(gravity)));
  }

  // Overrides. Each lasts until another of the same part and priority replaces it. One that sets nothing removes that.

  overrideBone(bone: string, values: types.BoneOverride): void {
    check(
      c.marrow_character_override_bone(this.#begin(), this.rig.names.put("bone", bone), put("bone_override", values)),
    );
  }

  overrideSlot(slot: string, values: types.SlotOverride): void {
    const names = this.rig.names;
    check(
      c.marrow_character_override_slot(this.#begin(), names.put("slot", slot), put("slot_override", values, names)),
    );
    if (values.image) this.world.keepPages(this.rig, [values.image.page]);
  }

  overrideConstraint(constraint: string, values: types.ConstraintOverride): void {
    const names = this.rig.names;
    check(
      c.marrow_character_override_constraint(
        this.#begin(),
        names.put("constraint", constraint),
        put("constraint_override", values),
      ),
    );
  }

  clearOverrides(): void {
    check(c.marrow_character_clear_overrides(this.#begin()));
  }

  /** Those in force. Each can be edited and given back. */
  get overrides(): types.Overrides {
    beginCall();
    const [id, image] = [takeRaw(8), blank("image")];
    const all = (kind: "bone" | "slot" | "constraint"): { part: string; values: object }[] => {
      const parts: string[] = [];
      const call = (index: number, output: number): number => {
        const status = c[`marrow_character_${kind}_override`](this.putHandle(), index, id, output, image);
        if (status === 0) parts.push(this.rig.names.readId(id, kind) as string);
        return status;
      };
      return list(`${kind}_override`, call, this.rig.names).map((values, index) => ({
        part: parts[index] ?? "",
        values,
      }));
    };
    return { bones: all("bone"), slots: all("slot"), constraints: all("constraint") };
  }

  // The pose.

  /** Shows the commands given since the last update. No time passes. */
  pose(): void {
    check(c.marrow_character_pose(this.#begin()));
  }

  #queryPart(
    kind: "bone" | "slot" | "constraint",
    name: string,
    struct: StructName,
    call: PartCall,
  ): object | undefined {
    return this.#query(struct, (self, output) => call(self, this.rig.names.put(kind, name), output));
  }

  /** In the world. Undefined for a bone that the skins worn leave inactive. */
  bone(bone: string): types.Transform | undefined {
    return this.#queryPart("bone", bone, "transform", c.marrow_character_bone) as types.Transform | undefined;
  }

  /** In its parent's space, as the clips leave it. */
  local(bone: string): types.LocalTransform | undefined {
    return this.#queryPart("bone", bone, "local_transform", c.marrow_character_local) as
      types.LocalTransform | undefined;
  }

  slot(slot: string): types.SlotValues {
    return this.#queryPart("slot", slot, "slot_values", c.marrow_character_slot) as types.SlotValues;
  }

  constraint(constraint: string): types.ConstraintValues {
    return this.#queryPart(
      "constraint",
      constraint,
      "constraint_values",
      c.marrow_character_constraint,
    ) as types.ConstraintValues;
  }

  /** Every slot, back to front. */
  get drawOrder(): string[] {
    const self = this.#begin();
    const [ids, count] = [blank("slot_id", this.rig.slots.length), takeRaw(4)];
    check(c.marrow_character_draw_order(self, ids, this.rig.slots.length, count));
    return this.rig.names.readAll(ids, "slot", wordAt(count));
  }

  /** What the slot shows; or, given a name, that attachment of the skins worn. */
  shape(slot: string, attachment = ""): types.Shape | undefined {
    const call: PartCall = (self, id, output) => c.marrow_character_shape(self, id, putText(attachment), output);
    const shape = this.#queryPart("slot", slot, "shape", call) as RawShape | undefined;
    if (shape === undefined) return undefined;
    const points = new Float32Array(heapBytes.buffer, shape.points, 2 * shape.pointCount).slice();
    const triangles = new Uint16Array(heapBytes.buffer, shape.indices, shape.indexCount).slice();
    return { kind: shape.kind, points, triangles, rotation: shape.rotation, closed: shape.closed };
  }

  /** Undefined if it shows none. */
  bounds(of: "images" | "hitBoxes" = "images"): types.Box | undefined {
    return this.#query("box", of === "images" ? c.marrow_character_image_bounds : c.marrow_character_hit_bounds) as
      types.Box | undefined;
  }

  /** The slot of the first hit box that holds the point or, given `to`, whose outline the segment meets. */
  hit(point: types.Point, to?: types.Point): string | undefined {
    const self = this.#begin();
    const slot = takeRaw(8);
    const status = to
      ? c.marrow_character_hit_segment(self, putPoint(point), putPoint(to), slot)
      : c.marrow_character_hit_point(self, putPoint(point), slot);
    return found(status) ? (this.rig.names.readId(slot, "slot") as string) : undefined;
  }

  // Saved state.

  saveState(names: SaveNames = {}): Uint8Array {
    return save(names, (handle, bytes, error) => c.marrow_character_save_state(this.putHandle(), handle, bytes, error));
  }

  /** Takes on the state of a character that was saved alone. On failure nothing has changed. */
  restoreState(bytes: Uint8Array, names: SaveNames = {}): Missing[] {
    return restore(
      names,
      (handle, result, error) =>
        c.marrow_character_restore_state(this.putHandle(), putBytes(bytes), bytes.length, handle, result, error),
      (_, pages) => {
        this.world.keepPages(this.rig, pages);
      },
    );
  }
}
