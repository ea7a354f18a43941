// The plain objects that calls take and give. The C++ headers that each names have the full contracts.
// Times are seconds and angles degrees. Parts of a rig go by name.
import type { Page } from "./page.js";

export interface Point {
  x: number;
  y: number;
}
export interface Box {
  min: Point;
  max: Point;
}
/** Straight, from 0 to 1. Alpha is 1 if it is left out. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a?: number;
}
export interface Transform {
  xAxis: Point;
  yAxis: Point;
  origin: Point;
}

export type Blend = "normal" | "additive" | "multiply" | "screen";
export type Ease = "linear" | "in" | "out" | "inOut";
export type Filter = "nearest" | "linear" | `${"nearest" | "linear"}Mipmap${"Nearest" | "Linear"}`;
export type AttachmentKind = "region" | "mesh" | "hitBox" | "path" | "point" | "clipping";
export type ConstraintKind = "ik" | "transform" | "path" | "physics" | "slider";

/** A picture on a page, in pixels. See `Packing` in atlas.hpp. */
export interface AtlasImage {
  page: Page;
  premultiplied: boolean;
  pageSize: Point;
  position: Point;
  size: Point;
  originalSize: Point;
  stripped: Point;
  rotation: number;
}

// A rig's parts. See rig.hpp.

export interface BoneInfo {
  name: string;
  parent?: string;
  length: number;
}
export interface SlotInfo {
  name: string;
  bone: string;
  blend: Blend;
}
export interface SkinInfo {
  name: string;
}
export interface ConstraintInfo {
  name: string;
  kind: ConstraintKind;
}
export interface EventValues {
  name: string;
  text: string;
  integer: number;
  number: number;
  volume: number;
  balance: number;
}
export interface EventInfo extends EventValues {
  audio: string;
}
export interface ClipInfo {
  name: string;
  duration: number;
  events: (EventValues & { time: number })[];
}
export interface ExportInfo {
  version: string;
  hash: string;
  images: string;
  audio: string;
  bounds?: Box;
  fps: number;
}

export interface AttachmentInfo {
  /** For an `attachmentId`. */
  id: number;
  name: string;
  region: string;
  slot: string;
  skin: string;
  kind: AttachmentKind;
  vertices: number;
  triangles: number;
}

// Place and look. See character.hpp.

export interface Placement {
  x: number;
  y: number;
  /** Negative flips. */
  scaleX: number;
  scaleY: number;
  rotation: number;
}

export interface Style {
  tint: Color;
  /** A flat colour to blend toward, and in `a` how far. */
  flash: Color;
  visible: boolean;
  /** Things are drawn by layer, from 0 to 31, then by y if that is asked for, then by `order`. */
  layer: number;
  order: number;
  /** Your own key. It splits batches and comes back in them. */
  material: number;
  depth: number;
}

// Tracks. See tracks.hpp and event.hpp.

export interface PlayOptions {
  /** Higher tracks play over lower ones. */
  track?: number;
  loop?: boolean;
  /** If false, and the clip is already the track's newest, nothing changes. */
  restart?: boolean;
  /** The length of the crossfade. By default, what `World.setFade` says. */
  fade?: number;
  fadeIn?: boolean;
  ease?: Ease;
  weight?: number;
  speed?: number;
  /** Where its clock starts. */
  time?: number;
  delay?: number;
  additive?: boolean;
  reverse?: boolean;
  plainRotation?: boolean;
  from?: number;
  to?: number;
  stopAt?: number;
  /** Only these bones are animated. `Rig.subtree` gives a limb's. */
  mask?: readonly string[];
  eventThreshold?: number;
  attachmentThreshold?: number;
  drawOrderThreshold?: number;
  attachmentMinWeight?: number;
  /** Your own number for this playing, which its events and its state carry. */
  tag?: number;
}

export interface FadeOutOptions {
  track?: number | "all";
  ease?: Ease;
  queued?: boolean;
  delay?: number;
}

export interface TrackState {
  /** Undefined while the track fades out. */
  clip?: string;
  time: number;
  duration: number;
  progress: number;
  weight: number;
  speed: number;
  fadeProgress: number;
  queued: number;
  loop: boolean;
  finished: boolean;
  tag: number;
  track: number;
  started: boolean;
  delay: number;
  fade: number;
}

export type TrackChange = Partial<
  Pick<TrackState, "time" | "progress" | "weight" | "speed" | "loop" | "fade" | "delay">
> & {
  fireSkippedEvents?: boolean;
};

export type EventKind = "start" | "interrupt" | "end" | "complete" | "keyed" | "discard";

// Overrides, and the values that they adjust. See overrides.hpp.

export interface LocalTransform {
  position: Point;
  rotation: number;
  scale: Point;
  shear: Point;
}

export interface BoneOverride extends Partial<LocalTransform> {
  worldPosition?: Point;
  aimAt?: Point;
  additive?: boolean;
  weight?: number;
  priority?: number;
}

/** Where a rectangular image lies in the space of its slot's bone. The pivot starts as its centre, (0.5, 0.5). */
export interface Quad {
  size: Point;
  pivot?: Point;
  rotation?: number;
  position?: Point;
}

export interface SlotOverride {
  color?: Color;
  dark?: Color;
  tint?: Color;
  /** A name to look up in the skins worn. "" shows nothing. */
  attachment?: string;
  attachmentId?: number;
  image?: AtlasImage;
  imageFor?: string;
  quad?: Quad;
  hidden?: boolean;
  material?: number;
  priority?: number;
}

export interface SlotValues {
  color: Required<Color>;
  dark: Required<Color>;
  name: string;
  attachment?: number;
  hidden: boolean;
}

export interface ConstraintSettings {
  bendPositive: boolean;
  softness: number;
  stretch: boolean;
  compress: boolean;
  position: number;
  spacing: number;
  time: number;
  inertia: number;
  strength: number;
  damping: number;
  mass: number;
  wind: number;
  gravity: number;
}

export interface ConstraintOverride extends Partial<ConstraintSettings> {
  mix?: number;
  weight?: number;
  priority?: number;
}
export interface ConstraintValues extends ConstraintSettings {
  kind: ConstraintKind;
  active: boolean;
  mixes: number[];
}

export interface Overrides {
  bones: { part: string; values: BoneOverride }[];
  slots: { part: string; values: SlotOverride }[];
  constraints: { part: string; values: ConstraintOverride }[];
}

/** An attachment in world space. See `Shape` in character.hpp. */
export interface Shape {
  kind: AttachmentKind;
  /** Each point's x and y. */
  points: Float32Array;
  triangles: Uint16Array;
  rotation: number;
  closed: boolean;
}
