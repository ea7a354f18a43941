// The package under Node, with no DOM.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as marrow from "../../build/web/package/index.js";
import { asset, root } from "./support.mjs";

const { DrawList, World, adoptSkins, loadAtlas, loadRig, makeSkin } = marrow;
const bytes = (text) => new TextEncoder().encode(text);
const loadHero = (options) => loadRig(asset("hero.json"), asset("hero.atlas"), options);

function near(actual, expected) {
  for (const key in expected)
    assert.ok(Math.abs(actual[key] - expected[key]) < 1e-3, JSON.stringify({ actual, expected }));
}

// An arm at (10, 0) with a hand 20 along it. `turn` takes it to 90 degrees in a second, and `walk` moves the root.
const skeleton = bytes(`{"skeleton": {"spine": "4.2.00"},
  "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 10, "length": 20},
            {"name": "händ", "parent": "arm", "x": 20}, {"name": "goal", "parent": "root", "x": 10, "y": -50}],
  "slots": [{"name": "flag", "bone": "arm", "attachment": "a"}, {"name": "box", "bone": "arm", "attachment": "box"}],
  "ik": [{"name": "aim", "bones": ["arm"], "target": "goal", "mix": 0}],
  "skins": [{"name": "default", "attachments": {"flag": {"a": {"width": 4, "height": 2}},
              "box": {"box": {"type": "boundingbox", "vertexCount": 3, "vertices": [0, -5, 20, 0, 0, 5]}}}},
            {"name": "wide", "attachments": {"flag": {"a": {"width": 8, "height": 2}}}}],
  "events": {"step": {"int": 7, "string": "é"}},
  "animations": {"turn": {"bones": {"arm": {"rotate": [{}, {"time": 1, "value": 90}]}}, "events": [{"time": 0.25, "name": "step"}]},
                 "walk": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 100}]}}}}}`);
const atlasText = bytes("page.png\nsize: 2, 1\npma: false\na\nbounds: 0, 0, 1, 1\nb\nbounds: 1, 0, 1, 1\n");

async function stage() {
  const atlas = await loadAtlas(atlasText);
  const rig = await loadRig(skeleton, atlas);
  const world = new World();
  return { atlas, rig, world, arm: world.spawn(rig) };
}

test("a world cannot be made before the module has loaded", () => {
  assert.throws(() => new World(), { code: "notLoaded" });
});

test("the package has the project's version", () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(root, "src/js/package.json")));
  assert.equal(execFileSync(path.join(root, "build/web/marrow"), ["--version"]).toString(), `marrow ${version}\n`);
});

test("a rig loads from every kind of source", async () => {
  const file = fs.readFileSync(asset("mob.json"));
  const padded = new Uint8Array([1, 2, 3, ...file, 4]).subarray(3, -1);
  const url = pathToFileURL(asset("mob.json"));
  for (const source of [
    asset("mob.json"),
    url,
    url.href,
    padded,
    padded.slice().buffer,
    new Blob([file]),
    new Response(file),
  ]) {
    assert.deepEqual((await loadRig(source)).clips.map((clip) => clip.name).sort(), ["die", "idle", "walk"]);
  }
});

test("a rig lists its parts", async () => {
  const { rig } = await stage();
  assert.deepEqual(
    rig.bones.map(({ name, parent }) => `${parent}>${name}`),
    ["undefined>root", "root>arm", "arm>händ", "root>goal"],
  );
  assert.deepEqual(rig.subtree("arm"), ["arm", "händ"]);
  assert.deepEqual(rig.attachments.map(({ kind }) => kind).sort(), ["hitBox", "region", "region"]);
  assert.equal(rig.clips[0].events[0].time, 0.25);
  assert.equal(rig.constraints[0].kind, "ik");
  assert.equal(rig.exportInfo.version, "4.2.00");
});

test("a bad file rejects with the loader's message, and loses no memory", async () => {
  await assert.rejects(loadRig(new File(['{"bones": [}'], "bad.json")), {
    code: "badFile",
    message: /^bad\.json: .*JSON/,
  });
  await assert.rejects(loadRig(asset("none.json"), asset("mob.atlas")), /none\.json: cannot be read/);
  await assert.rejects(loadRig(asset("hero.json"), asset("mob.atlas")), /has no region/);
  await assert.rejects(loadRig(bytes("[".repeat(100_000))), { code: "badFile" });
  await assert.rejects(loadHero({ scael: 2 }), /no option named scael/);

  const list = new DrawList();
  const before = list.vertices.buffer.byteLength;
  const damaged = bytes(
    fs.readFileSync(asset("hero.json"), "utf8").replace(/"rotate"(?![^]*"rotate")/, '"rotate": 1, "x"'),
  );
  for (let round = 0; round < 300; ++round) await assert.rejects(loadRig(damaged), { code: "badFile" });
  assert.ok(list.vertices.buffer.byteLength <= 2 * before);
});

test("pixels are premultiplied unless they already are", async () => {
  const images = () => ({ width: 2, height: 1, data: new Uint8Array([200, 100, 0, 128, 9, 9, 9, 255]) });
  const first = async (options) => [...(await loadAtlas(atlasText, options)).pages[0].pixels.data.slice(0, 4)];
  assert.deepEqual(await first({ images }), [100, 50, 0, 128]);
  assert.deepEqual(await first({ images, premultiplied: true }), [200, 100, 0, 128]);
});

test("clips play, queue and raise events", async () => {
  const { world, rig, arm } = await stage();
  world.setFade(rig, 0.125, { from: "turn", to: "walk" });
  arm.play("turn", { tag: 5 });
  arm.queue("walk", { tag: 6, loop: true });
  world.update(0.5);
  near(arm.bone("händ").origin, { x: 10 + 20 * Math.SQRT1_2, y: 20 * Math.SQRT1_2 });
  near(arm.local("arm"), { rotation: 45 });
  assert.deepEqual(
    world.events.map(({ kind, clip, tag }) => [kind, clip, tag]),
    [
      ["start", "turn", 5],
      ["keyed", "turn", 5],
    ],
  );
  const { character, name, integer, text } = world.events[1];
  assert.deepEqual([character === arm, name, integer, text], [true, "step", 7, "é"]);

  near(arm.track(), { progress: 0.5, queued: 1 });
  near(arm.queued(0, 0), { fade: 0.125, tag: 6 });
  assert.deepEqual([arm.cancel(6), arm.cancel(6), arm.tagged(6), arm.track(3)], [true, false, undefined, undefined]);
  arm.setTagged(5, { time: 0 });
  arm.speed = 0.5;
  world.update(0.5);
  near(arm.tagged(5), { time: 0.25 });
  arm.fadeOut(0.25, { track: "all", ease: "inOut" });
  for (let frame = 0; frame < 3; ++frame) world.update(0.5);
  assert.equal(arm.track(), undefined);

  arm.play("turn", { time: 1, mask: ["goal"] });
  arm.pose();
  near(arm.local("arm"), { rotation: 0 });
});

test("an event still names a character that has been despawned", async () => {
  const { world, rig, arm } = await stage();
  arm.play("turn", { tag: 1 });
  world.update(0.1);
  arm.despawn();
  const other = world.spawn(rig);
  world.update(0.1);
  assert.deepEqual(
    world.events.map(({ kind, character }) => [kind, character === arm]),
    [["end", true]],
  );
  assert.ok(world.characters.length === 1 && world.characters[0] === other);
});

test("characters are placed, attached, hit and moved by root motion", async () => {
  const { world, rig, arm } = await stage();
  const rider = world.spawn(rig, { x: 1, user: 2 ** 40, style: { layer: 3 } });
  arm.setPlacement({ x: 100, scaleX: -1 });
  arm.setPosition(100, 7);
  rider.attach(arm, "händ", { drawAt: "flag" });
  rider.setStyle({ tint: { r: 1, g: 0.5, b: 0 } });
  world.update(0);
  assert.deepEqual(arm.placement, { x: 100, y: 7, scaleX: -1, scaleY: 1, rotation: 0 });
  assert.deepEqual([rider.user, rider.style.layer, rider.style.tint], [2 ** 40, 3, { r: 1, g: 0.5, b: 0, a: 1 }]);
  near(rider.bone("root").origin, { x: 69, y: 7 });
  assert.deepEqual([arm.hit({ x: 85, y: 7 }), arm.hit({ x: 95, y: 7 })], ["box", undefined]);
  assert.equal(arm.hit({ x: 95, y: 7 }, { x: 85, y: 7 }), "box");
  near(arm.bounds().min, { x: 88, y: 6 });
  assert.deepEqual([...arm.shape("box").points], [90, 2, 70, 7, 90, 12]);
  assert.deepEqual(arm.drawOrder, ["flag", "box"]);

  arm.setRootMotion("root");
  arm.play("walk");
  world.update(0.25);
  near(arm.rootMotion, { x: -25, y: 0 });
});

test("overrides apply, and read back as they were given", async () => {
  const { world, atlas, arm } = await stage();
  arm.overrideConstraint("aim", { mix: 1 });
  arm.overrideBone("goal", { worldPosition: { x: 10, y: 50 }, priority: -2 });
  arm.overrideSlot("flag", { image: atlas.image("b"), quad: { size: { x: 6, y: 6 } }, color: { r: 1, g: 0, b: 0 } });
  world.update(0);
  near(arm.bone("händ").origin, { x: 10, y: 20 });
  near(arm.bounds().max, { x: 13, y: 3 });
  assert.deepEqual([arm.constraint("aim").mixes[0], arm.slot("flag").color.g], [1, 0]);

  const { bones, slots } = arm.overrides;
  assert.deepEqual(bones, [
    { part: "goal", values: { worldPosition: { x: 10, y: 50 }, additive: false, priority: -2 } },
  ]);
  assert.deepEqual(slots[0].values.image, atlas.image("b"));
  arm.clearOverrides();
  arm.overrideSlot(slots[0].part, slots[0].values);
  assert.deepEqual(arm.overrides, { bones: [], slots, constraints: [] });
});

test("skins are worn, made and adopted, and a world keeps their pages", async () => {
  const { world, rig, arm } = await stage();
  const otherAtlas = await loadAtlas(atlasText);
  const other = await loadRig(skeleton, otherAtlas);
  const list = new DrawList();
  const shown = (...skins) => {
    arm.setSkins(...skins);
    for (const skin of skins) skin.dispose?.();
    world.update(0);
    list.fill(world);
    return [arm.skins, arm.bounds().max.x, list.batches[0].pages[0] === otherAtlas.pages[0]];
  };
  const made = makeSkin(rig, "made", { entries: [{ slot: "flag", skin: "wide", image: otherAtlas.image("b") }] });
  const adopted = adoptSkins(rig, other);
  assert.equal(rig.withAtlas(otherAtlas).pages[0], otherAtlas.pages[0]);
  for (const each of [otherAtlas, other]) each.dispose();
  assert.deepEqual(shown("wide"), [["wide"], 14, false]);
  assert.deepEqual(shown(made), [["made"], 14, true]);
  assert.deepEqual(shown(adopted[0]), [["default"], 12, true]);
  assert.throws(() => makeSkin(rig, "bad", { entries: [{ slot: "flag", attachment: "nothing" }] }), /nothing/);
});

test("saved state carries characters to another world", async () => {
  const { world, rig, arm } = await stage();
  const hero = await loadHero();
  world.spawn(hero, { user: 9 });
  arm.play("turn");
  world.update(0.5);
  const saved = world.saveState({ rigs: { arm: rig, hero } });

  const { characters } = new World().loadState(saved, { rigs: { hero, arm: rig } });
  assert.deepEqual(
    characters.map((each) => [each.rig === hero, each.user]),
    [
      [false, 0],
      [true, 9],
    ],
  );
  assert.deepEqual(characters[0].bone("händ"), arm.bone("händ"));
  assert.deepEqual(new World().loadState(saved, { rigs: { hero } }).missing, [{ kind: "rig", name: "arm" }]);
  assert.throws(() => world.loadState(saved.slice(0, -1), { rigs: { hero } }), { code: "badFile" });

  const copy = world.spawn(rig);
  assert.deepEqual(copy.restoreState(arm.saveState()), []);
  assert.deepEqual(copy.track(), arm.track());
});

test("misuse throws, and corrupts nothing", async () => {
  const { world, rig, atlas, arm } = await stage();
  assert.throws(() => arm.play("fly"), { code: "unknownName", message: /clip "fly"/ });
  assert.throws(() => arm.play("turn", { lopo: true }), TypeError);
  assert.throws(() => arm.play("turn", { ease: "bounce" }), RangeError);
  assert.throws(() => arm.setPosition(NaN, 0), { code: "badArgument" });
  assert.throws(() => world.update(undefined), { code: "badArgument" });
  assert.throws(() => world.spawn(atlas), TypeError);

  const list = new DrawList();
  for (const each of [rig, rig, atlas, list]) each.dispose();
  arm.play("turn");
  for (const use of [() => world.spawn(rig), () => atlas.image("a"), () => list.fill(world), () => list.vertices]) {
    assert.throws(use, { code: "disposed" });
  }
  arm.despawn();
  assert.throws(() => arm.play("turn"), { code: "staleHandle" });
  world.dispose();
  for (const use of [() => world.update(0), () => world.events, () => arm.bone("arm")])
    assert.throws(use, { code: "disposed" });
  assert.equal(arm.exists, false);
});

test("a frame is a view of the module's memory, and survives its growth", async () => {
  const { world, rig } = await stage();
  world.spawn(rig, { y: 5, style: { material: 1 } });
  const list = new DrawList();
  list.fill(world, { sortByY: true });
  assert.deepEqual(
    list.batches.map(({ material, firstVertex }) => [material, firstVertex]),
    [
      [1, 0],
      [0, 4],
    ],
  );
  assert.equal(Math.max(...list.indices), 7);
  assert.equal(Math.abs(list.vertexFloats[0] - 10), 2);

  const [vertices, { buffer }] = [list.vertices.slice(), list.vertices];
  assert.equal(list.indices.buffer, buffer);
  await assert.rejects(loadRig(new Uint8Array(buffer.byteLength)));
  assert.notEqual(list.vertices.buffer, buffer);
  assert.deepEqual(list.vertices, vertices);
});

test("moving a thousand characters allocates nothing", async () => {
  const { world, rig } = await stage();
  const crowd = Array.from({ length: 1000 }, () => world.spawn(rig));
  const positions = Float32Array.from({ length: 2000 }, (_, index) => index + 0.5);
  // The least of several rounds leaves out what the compiler and the measuring allocate.
  const growth = Array.from({ length: 20 }, () => {
    const before = process.memoryUsage().heapUsed;
    for (let frame = 0; frame < 10; ++frame) {
      world.setPositions(crowd, positions);
      world.update(0);
    }
    return Math.abs(process.memoryUsage().heapUsed - before);
  });
  assert.ok(Math.min(...growth) < 1000, `${growth}`);
  near(crowd[999].placement, { x: 1998.5, y: 1999.5 });
});
