// The sample crowd. The bundler copies the files that these URLs name.
import { loadRig } from "marrow";
import type { Role } from "./crowd.ts";

export async function loadSample(): Promise<Role[]> {
  const [hero, mob] = await Promise.all([
    loadRig(new URL("../assets/hero.json", import.meta.url), new URL("../assets/hero.atlas", import.meta.url), {
      images: () => new URL("../assets/hero.png", import.meta.url),
    }),
    loadRig(new URL("../assets/mob.json", import.meta.url), new URL("../assets/mob.atlas", import.meta.url), {
      images: () => new URL("../assets/mob.png", import.meta.url),
    }),
  ]);
  return [
    { rig: hero, clip: "run", skins: ["knight"] },
    { rig: mob, clip: "walk", skins: [] },
    { rig: hero, clip: "walk", skins: ["ranger"] },
    { rig: mob, clip: "idle", skins: [] },
    { rig: hero, clip: "attack", skins: ["knight"] },
    { rig: mob, clip: "walk", skins: [] },
    { rig: hero, clip: "idle", skins: ["ranger"] },
  ];
}
