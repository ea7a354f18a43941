export { Atlas, type AtlasOptions, loadAtlas } from "./atlas.js";
export { Character } from "./character.js";
export {
  type Batch,
  DrawList,
  type FormatOptions,
  type VertexLayout,
  type ViewOptions,
  gpuSkinningGlsl,
} from "./draw_list.js";
export type { Page, Pixels } from "./page.js";
export { Rig, type RigOptions, loadRig } from "./rig.js";
export { MarrowError, init } from "./runtime.js";
export type { Missing, SaveNames } from "./saving.js";
export { Skin, type SkinEntry, type SkinParts, adoptSkins, makeSkin } from "./skin.js";
export type { Source } from "./sources.js";
export type * from "./types.js";
export { type RenderOptions, WebGLRenderer } from "./webgl.js";
export { type SpawnOptions, type TrackEvent, World } from "./world.js";
