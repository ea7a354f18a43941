// Follows docs/web.md with the packed package, in a fresh project outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { asset, launch, open, output, root, serve } from "./support.mjs";

const browser = await launch();
const project = fs.mkdtempSync(path.join(os.tmpdir(), "marrow-"));
after(() => fs.rmSync(project, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const write = (name, text) => fs.writeFileSync(path.join(project, name), text);

const manual = fs.readFileSync(path.join(root, "docs/web.md"), "utf8");
const sample = (language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0];

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", path.join(root, "build/web", manual.match(/marrow-[\d.]+tgz/)[0]));
fs.symlinkSync(path.join(root, "node_modules/pixi.js"), path.join(project, "node_modules/pixi.js"));
fs.mkdirSync(path.join(project, "public"));
for (const name of ["hero.json", "hero.atlas", "hero.png"])
  fs.copyFileSync(asset(name), path.join(project, "public", name));
write("index.html", sample("html"));
write("hero.js", sample("js"));
write(
  "pixi.html",
  `<body><script type="module">
  import { Application } from "pixi.js";
  import { addHero } from "./hero.js";
  const app = new Application();
  app.init({ width: 640, height: 360 }).then(() => addHero(app)).then(() => document.body.append(app.canvas));
</script>`,
);

/** Waits until the canvas has shown several pictures, of which at most two can be blank. */
async function moves(t, url, name) {
  const page = await open(t, browser, url);
  const pictures = new Set();
  while (pictures.size < 4 && !t.signal.aborted) {
    pictures.add((await page.locator("canvas").screenshot({ path: path.join(output, name) })).toString("base64"));
  }
}

test("the manual's first page takes at most twenty lines", () => {
  assert.ok(sample("html").trim().split("\n").length <= 20);
});

test("it moves under Vite's development server", { timeout: 60_000 }, async (t) => {
  const optimizeDeps = { entries: "index.html" };
  const server = await vite.createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1" },
    optimizeDeps,
  });
  t.after(() => server.close());
  await moves(t, (await server.listen()).resolvedUrls.local[0], "manual-development.png");
});

test("it and the Pixi sample move once Vite has built them", { timeout: 60_000 }, async (t) => {
  const input = ["index.html", "pixi.html"].map((name) => path.join(project, name));
  await vite.build({ root: project, logLevel: "error", build: { rolldownOptions: { input } } });
  const site = await serve(path.join(project, "dist"));
  await moves(t, site, "manual.png");
  await moves(t, `${site}pixi.html`, "manual-pixi.png");
});

test("its types check in strict mode, and it runs under Node", () => {
  write(
    "main.ts",
    `import { type Character, World, loadRig } from "marrow";
    const rig = await loadRig("public/hero.json", "public/hero.atlas");
    const hero: Character = new World().spawn(rig, { x: 5 });
    // @ts-expect-error: the types are not all \`any\`.
    if (!hero.exists) hero.play("run", { loop: "yes" });
    console.log(hero.bone("root")?.origin.x);`,
  );
  run(path.join(root, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  assert.equal(run("node", "main.js"), "5\n");
});
