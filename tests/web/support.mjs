// What the web tests share: paths, a server on loopback, and Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../..");
export const asset = (name) => path.join(root, "examples/assets", name);
export const effects = path.join(root, "tests/pictures/effects.json");

/** Pictures stay here, for people to look at. */
export const output = path.join(root, "build/web/test");
fs.mkdirSync(output, { recursive: true });

const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css" };

/** Serves a folder until the tests of this file end, and gives its URL. */
export async function serve(folder) {
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    fs.readFile(path.join(folder, path.normalize(name)), (error, bytes) => {
      response.writeHead(error ? 404 : 200, {
        "content-type": types[path.extname(name)] ?? "application/octet-stream",
      });
      response.end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  after(() => browser.close());
  return browser;
}

/** A page that fails the test if it throws, or if WebGL or Pixi complains. */
export async function open(test, browser, url, options = {}) {
  const page = await browser.newPage(options);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => {
    if (/INVALID_|GL_ERROR|PixiJS (Warning|Error)|Content Security/.test(message.text()))
      complaints.push(message.text());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  return page;
}

/** Compares a picture, as a data URL, with the software rasteriser's of the same saved world. */
export function matchesRasteriser(name, { picture, state, area, yDown, subpixelBits }, rigs) {
  const file = path.join(output, name);
  fs.writeFileSync(`${file}.png`, Buffer.from(picture.split(",")[1], "base64"));
  fs.writeFileSync(`${file}.state`, Buffer.from(state));
  const corners = [area.min.x, area.min.y, area.max.x, area.max.y].map(String);
  const words = [
    `${file}.state`,
    `${file}.png`,
    "--sorted",
    `--subpixel-bits=${subpixelBits}`,
    "--area",
    ...corners,
    ...rigs.flatMap((rig) => ["--rig", ...rig]),
  ];
  const { status, stdout, stderr } = spawnSync(
    path.join(root, "build/release/compare_picture"),
    yDown ? [...words, "--y-down"] : words,
  );
  assert.equal(status, 0, `${name}: ${stdout}${stderr}`);
}
