// Drives the page of examples/web in Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { asset, launch, open, output, root, serve } from "./support.mjs";

const [browser, site] = [await launch(), await serve(path.join(root, "build/web"))];
const heroFiles = ["hero.json", "hero.atlas", "hero.png"].map(asset);
const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

async function openPage(t, options = { viewport: { width: 1000, height: 600 } }) {
  const page = await open(t, browser, `${site}page/`, options);
  await page.getByText("The sample crowd").waitFor();
  return page;
}

/** The canvas as the next frame leaves it. */
function picture(page) {
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => resolve(document.querySelector("canvas").toDataURL()))),
  );
}

async function changes(page, action) {
  const before = await picture(page);
  await action();
  return (await picture(page)) !== before;
}

test("it opens with a moving crowd, which grows to 10,000", async (t) => {
  const page = await openPage(t);
  await page.getByText(/Frame [\d.]+ ms/).waitFor();
  assert.ok(await changes(page, () => {}));
  await page.screenshot({ path: path.join(output, "page-crowd.png") });
  await page.getByLabel("GPU skinning").check();
  assert.ok(await changes(page, () => {}));
  await page.getByLabel("GPU skinning").uncheck();
  await page.locator("#count").press("End");
  assert.equal(await page.locator("output").textContent(), "10,000");
  await page.screenshot({ path: path.join(output, "page-10000.png") });
});

test("a picked export plays, and the keyboard and the mouse control it", async (t) => {
  const page = await openPage(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open files").press("Enter")]);
  await chooser.setFiles(heroFiles);
  await page.getByText(/hero\.json: Spine 4\.2/).waitFor();
  assert.deepEqual((await page.locator("option").allTextContents()).sort(), [
    "(setup pose)",
    "attack",
    "idle",
    "run",
    "walk",
  ]);

  await page.getByText("Pause").press("Enter");
  await page.getByLabel("knight").uncheck();
  assert.ok(!(await changes(page, () => {})));
  const canvas = page.locator("canvas");
  const actions = [
    () => page.getByLabel("Clip").first().selectOption("attack"),
    () => page.getByLabel("Time in the clip").fill("0.4"),
    () => page.getByLabel("ranger").press("Space"),
    () => canvas.press("ArrowLeft"),
    () => canvas.press("+"),
    () => canvas.dragTo(canvas, { sourcePosition: { x: 100, y: 100 }, targetPosition: { x: 150, y: 120 } }),
    () => canvas.dispatchEvent("wheel", { deltaY: 200 }),
    () => canvas.press("0"),
  ];
  for (const action of actions) assert.ok(await changes(page, action), `${action}`);
  await page.screenshot({ path: path.join(output, "page-rig.png") });
  assert.deepEqual(requests, []);
});

test("missing and bad files are explained, and the last good rig stays", async (t) => {
  const page = await openPage(t);
  const give = async (files, text) => {
    await page.locator("#files").setInputFiles(files);
    await page.getByText(text).waitFor();
  };
  await give([heroFiles[0]], "The atlas for hero.json is missing");
  await give([heroFiles[1]], "The image hero.png is missing");
  await give([heroFiles[2]], /hero\.json: Spine/);
  assert.ok(await page.getByRole("alert").isHidden());

  await page.getByText("Pause").click();
  const mob = ["mob.atlas", "mob.png"].map((name) => file(name, fs.readFileSync(asset(name))));
  const failures = async () => {
    await give([file("mob.json", '{"skeleton": {"spine": "3.1.05"}, "bones": []}'), ...mob], /mob\.json: .*3\.1/);
    await give([file("mob.skel", "\0\0\0"), mob[0], file("mob.png", "text")], "mob.png: it is not an image");
    await give([file("mob.json", '{"bones": ['), ...mob], /mob\.json: .*JSON/);
  };
  assert.ok(!(await changes(page, failures)));
  assert.match(await page.locator("#status").textContent(), /^hero\.json/);
  await page.screenshot({ path: path.join(output, "page-error.png") });
});

test("on a phone a dropped export fits, and its names stay text", async (t) => {
  const page = await openPage(t, { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true });
  const markup = `<img src=x onerror=alert(1)>${"long".repeat(20)}`;
  const files = heroFiles.map((name) => [path.basename(name), [...fs.readFileSync(name)]]);
  const skeleton = fs.readFileSync(heroFiles[0], "utf8").replaceAll(/"(knight|idle)"/g, `"${markup}"`);
  files[0] = ["<b>hero.json", [...Buffer.from(skeleton)]];
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  await page.getByText("<b>hero.json: Spine").waitFor();
  assert.equal(await page.getByText(markup).count(), 2);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.ok(
    await page.locator("aside").evaluate((aside) => aside.scrollWidth <= 375 && document.body.scrollWidth <= 375),
  );
  await page.screenshot({ path: path.join(output, "page-phone.png") });
});
