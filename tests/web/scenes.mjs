// Runs in the browser, for renderers.test.mjs.
import { World, loadRig } from "marrow";

export * as marrow from "marrow";
export * as pixi from "pixi.js";
export { WorldView } from "marrow/pixi";

export const background = { r: 0.4, g: 0.2, b: 0.6 };

export function makeCanvas(width = 480, height = 360) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** Heroes and mobs among rigs that clip, deform and use every blend mode. */
export async function makeCrowd(yDown = false, options = {}) {
  const assets = "/examples/assets/";
  const rigs = {
    hero: await loadRig(`${assets}hero.json`, `${assets}hero.atlas`, options),
    mob: await loadRig(`${assets}mob.json`, `${assets}mob.atlas`, options),
    effects: await loadRig("../pictures/effects.json", `${assets}mob.atlas`, options),
  };
  const world = new World({ yDown });
  for (let i = 0; i < 12; ++i) {
    const y = (i * 37) % 140;
    const character = world.spawn(Object.values(rigs)[i % 3], {
      x: 70 + ((i * 131) % 350),
      y: yDown ? 350 - y : y,
      scaleX: i % 2 ? -1 : 1,
    });
    character.play(i % 3 === 2 ? "sway" : "walk", { loop: true, time: 0.11 * i });
    if (i % 5 === 0)
      character.setStyle({ tint: { r: 1, g: 0.6, b: 0.6, a: 0.9 }, flash: { r: 1, g: 1, b: 1, a: 0.3 } });
  }
  world.update(0.05);
  return { world, rigs };
}

/** What `matchesRasteriser` needs. */
export function record(
  canvas,
  { world, rigs },
  area = { min: { x: 0, y: 0 }, max: { x: canvas.width, y: canvas.height } },
) {
  const gl = canvas.getContext("webgl2");
  return {
    subpixelBits: gl.getParameter(gl.SUBPIXEL_BITS),
    picture: canvas.toDataURL(),
    state: [...world.saveState({ rigs })],
    area,
    yDown: world.yDown,
  };
}

export function pixelsOf(canvas) {
  const context = makeCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}
