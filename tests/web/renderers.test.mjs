// The WebGL 2 renderer and the Pixi display object in Chromium, against the software rasteriser.
/* global WorldView, background, makeCanvas, makeCrowd, marrow, pixelsOf, pixi, record */
import assert from "node:assert/strict";
import { test } from "node:test";
import zlib from "node:zlib";
import { asset, effects, launch, matchesRasteriser, open, root, serve } from "./support.mjs";

const [browser, site] = [await launch(), await serve(root)];
const rigs = [
  [asset("hero.json"), asset("hero.atlas")],
  [asset("mob.json"), asset("mob.atlas")],
  [effects, asset("mob.atlas")],
];
const inBrowser = async (t, script, argument) =>
  (await open(t, browser, `${site}tests/web/`)).evaluate(script, argument);

for (const gpuSkinning of [false, true]) {
  test(`WebGL draws as the rasteriser does, also after a lost context, with gpuSkinning ${gpuSkinning}`, async (t) => {
    const { pictures, calls } = await inBrowser(
      t,
      async (gpuSkinning) => {
        const [crowd, canvas] = [await makeCrowd(gpuSkinning), makeCanvas()];
        const renderer = new marrow.WebGLRenderer(canvas);
        const [pictures, calls] = [[], []];
        const draw = (area) => {
          renderer.clear(background);
          calls.push(renderer.draw(crowd.world, { sortByY: true, gpuSkinning, area }));
          pictures.push(record(canvas, crowd, area));
        };
        const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
        draw();
        const context = renderer.gl.getExtension("WEBGL_lose_context");
        context.loseContext();
        await event("webglcontextlost");
        calls.push(renderer.draw(crowd.world));
        context.restoreContext();
        await event("webglcontextrestored");
        crowd.world.update(0.3);
        draw({ min: { x: -120, y: -60 }, max: { x: 600, y: 480 } });
        return { pictures, calls };
      },
      gpuSkinning,
    );
    for (const [index, picture] of pictures.entries())
      matchesRasteriser(`webgl-${gpuSkinning}-${index}`, picture, rigs);
    // Only the multiply and screen slots of the four rigs with effects break a batch.
    assert.deepEqual(calls, [13, 0, 13]);
  });
}

test("GPU skinning gives the same picture as rigs come and go, and their textures go with them", async (t) => {
  const { differences, deleted } = await inBrowser(t, async () => {
    const canvas = makeCanvas();
    const renderer = new marrow.WebGLRenderer(canvas);
    const deleteTexture = renderer.gl.deleteTexture.bind(renderer.gl);
    const result = { differences: [], deleted: 0 };
    renderer.gl.deleteTexture = (texture) => deleteTexture(texture, ++result.deleted);
    for (const scale of [1, 0.8, 1.2]) {
      const { world, rigs } = await makeCrowd(false, { scale });
      const [plain, skinned] = [false, true].map((gpuSkinning) => {
        renderer.clear(background);
        renderer.draw(world, { sortByY: true, gpuSkinning });
        return pixelsOf(canvas);
      });
      result.differences.push(plain.filter((byte, index) => Math.abs(byte - skinned[index]) > 1).length / plain.length);
      for (const each of [world, ...Object.values(rigs)]) each.dispose();
    }
    return result;
  });
  assert.ok(Math.max(...differences) < 1e-4, `${differences}`);
  assert.equal(deleted, 9);
});

test("Pixi draws as the rasteriser does, through its containers' transforms", async (t) => {
  const { pictures, bounds } = await inBrowser(t, async () => {
    const [crowd, canvas] = [await makeCrowd(true), makeCanvas()];
    const renderer = await pixi.autoDetectRenderer({ canvas, width: 480, height: 360, background: 0x663399 });
    const stage = new pixi.Container();
    const parent = stage.addChild(new pixi.Container());
    const view = parent.addChild(new WorldView({ world: crowd.world, view: { sortByY: true } }));
    renderer.render(stage);
    const pictures = [record(canvas, crowd)];

    crowd.world.spawn(crowd.rigs.hero, { x: -100, y: 500 });
    crowd.world.update(0.3);
    parent.scale.set(0.5);
    view.position.set(200, 100);
    renderer.render(stage);
    pictures.push(record(canvas, crowd, { min: { x: -200, y: -100 }, max: { x: 760, y: 620 } }));

    const before = parent.getBounds().maxX;
    crowd.world.characters[0].setPosition(5000, 0);
    crowd.world.update(0);
    const bounds = [before, parent.getBounds().maxX];
    for (const each of [crowd.world, ...Object.values(crowd.rigs)]) each.dispose();
    view.destroy();
    renderer.render(stage);
    return { pictures, bounds };
  });
  for (const [index, picture] of pictures.entries()) matchesRasteriser(`pixi-${index}`, picture, rigs);
  assert.ok(bounds[0] > 300 && bounds[0] < 400 && bounds[1] > 2600, `${bounds}`);
});

/** A PNG of one pixel, with a gamma that would change its colour if it were applied. */
function png(rgba) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
    return [...word(data.length), ...body, ...word(zlib.crc32(body))];
  };
  const header = chunk("IHDR", [0, 0, 0, 1, 0, 0, 0, 1, 8, 6, 0, 0, 0]);
  const pixels = chunk("IDAT", zlib.deflateSync(Buffer.from([0, ...rgba])));
  return [
    137,
    80,
    78,
    71,
    13,
    10,
    26,
    10,
    ...header,
    ...chunk("gAMA", [0, 1, 134, 160]),
    ...pixels,
    ...chunk("IEND", []),
  ];
}

const square = `{"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
  "skins": [{"name": "default", "attachments": {"s": {"a": {"width": 100, "height": 100}}}}]}`;

test("straight and premultiplied pages look alike, with Pixi's alpha, order and own textures too", async (t) => {
  const [straight, premultiplied] = [png([200, 100, 40, 128]), png([100, 50, 20, 128])];
  const pages = [
    ["pma: false", straight],
    ["", straight],
    ["pma: true", premultiplied],
  ];
  const colors = await inBrowser(
    t,
    async ({ pages, square }) => {
      const canvases = [makeCanvas(4, 4), makeCanvas(4, 4)];
      const plain = new marrow.WebGLRenderer(canvases[0]);
      const renderer = await pixi.autoDetectRenderer({ canvas: canvases[1], width: 4, height: 4, background: 0 });
      const colorOf = (canvas) => [...pixelsOf(canvas).slice(0, 3)];
      const colors = [];
      await marrow.init();
      for (const [says, image] of pages) {
        const atlas = new Blob([`a.png\nsize: 1, 1\n${says}\na\nbounds: 0, 0, 1, 1\n`.replace("\n\n", "\n")]);
        const world = new marrow.World({ yDown: true });
        world.spawn(await marrow.loadRig(new Blob([square]), atlas, { images: () => new Uint8Array(image) }));
        plain.clear({ r: 0, g: 0, b: 1 });
        plain.draw(world);
        const stage = new pixi.Container();
        stage.addChild(new pixi.Sprite({ texture: pixi.Texture.WHITE, width: 4, height: 4, tint: 0x0000ff }));
        const group = stage.addChild(new pixi.Container({ alpha: 0.5, isRenderGroup: true }));
        group.addChild(new WorldView({ world }));
        renderer.render(stage);
        const faded = colorOf(canvases[1]);
        group.addChild(new WorldView({ world, tint: 0x00ff00, textures: () => pixi.Texture.WHITE }));
        renderer.render(stage);
        colors.push([...colorOf(canvases[0]), ...faded, ...colorOf(canvases[1])]);
      }
      return colors;
    },
    { pages, square },
  );
  const expected = [100, 50, 147, 50, 25, 201, 25, 140, 100];
  for (const color of colors)
    assert.ok(
      color.every((byte, index) => Math.abs(byte - expected[index]) <= 2),
      `${color}`,
    );
});

test("a page's name is only a name, and a missing or damaged image is an error", async (t) => {
  const messages = await inBrowser(t, async () => {
    const failure = (name, options) => {
      const atlas = new Response(`${name}\nsize: 1, 1\n`);
      Object.defineProperty(atlas, "url", { value: new URL("a.atlas", location).href });
      return marrow.loadAtlas(atlas, options).catch((error) => error.message);
    };
    return Promise.all([
      failure("../a.png"),
      failure("/a.png"),
      failure("a?b#c.png"),
      failure("a.png", { images: () => new Uint8Array(9) }),
    ]);
  });
  const wanted = [
    /outside the atlas's folder/,
    /outside the atlas's folder/,
    /web\/a%3Fb%23c\.png: .*404/,
    /a\.png: it is not an image/,
  ];
  for (const [index, pattern] of wanted.entries()) assert.match(messages[index], pattern);
});
