// Connects the page's controls to a crowd, and draws that in every frame.
import { type Rig, WebGLRenderer } from "marrow";
import { Camera } from "./camera.ts";
import { Crowd, type Role } from "./crowd.ts";
import { page } from "./elements.ts";
import { MissingFile, droppedFiles, loadExport } from "./export_files.ts";
import { chosenRole, listParts } from "./rig_panel.ts";
import { loadSample } from "./sample.ts";

const background = { r: 0.27, g: 0.33, b: 0.38 };
/** A stall, such as a hidden tab, does not skip the animation ahead. */
const longestFrame = 0.1;

const camera = new Camera(page.canvas);
let crowd: Crowd | undefined;
/** Undefined while the sample shows. */
let openedRig: Rig | undefined;
/** Those of an export that is not yet whole, newest first. */
let waitingFiles: File[] = [];
let paused = false;

function report(failure: unknown): void {
  page.error.textContent = failure instanceof Error ? failure.message : String(failure);
  page.error.hidden = false;
}

function setPaused(value: boolean): void {
  paused = value;
  page.pause.textContent = paused ? "Play" : "Pause";
}

function resize(count: number): void {
  page.count.valueAsNumber = count;
  page.countText.value = count.toLocaleString("en");
  crowd?.resize(count);
  camera.fit(crowd?.bounds);
}

function show(roles: Role[], count: number, status: string, opened?: Rig): void {
  const next = new Crowd(roles, count);
  crowd?.world.dispose();
  openedRig?.dispose();
  [crowd, openedRig] = [next, opened];
  page.status.textContent = status;
  page.rig.hidden = opened === undefined;
  page.error.hidden = true;
  setPaused(false);
  resize(count);
}

let sample: Promise<Role[]> | undefined;

async function showSample(): Promise<void> {
  show(await (sample ??= loadSample()), 100, "The sample crowd");
}

/** On failure, what was showing stays. */
async function showExport(files: File[]): Promise<void> {
  const all = [...files, ...waitingFiles.filter((old) => !files.some((file) => file.name === old.name))];
  waitingFiles = [];
  const { name, rig } = await loadExport(all).catch((failure: unknown) => {
    if (failure instanceof MissingFile) waitingFiles = all;
    throw failure;
  });
  listParts(rig);
  const about = `${name}: Spine ${rig.exportInfo.version}, ${rig.bones.length} bones, ${rig.slots.length} slots`;
  show([chosenRole(rig)], 1, [about, ...rig.warnings].join("\n"), rig);
}

let loads = Promise.resolve();

/** Loads take turns, so that the last one asked for is the one that stays. */
function load(task: () => Promise<void>): void {
  loads = loads.then(task).catch(report);
}

function applyChoices(): void {
  if (openedRig === undefined) return;
  const progress = crowd?.characters[0]?.track();
  crowd?.setRoles([chosenRole(openedRig)]);
  if (progress?.clip === chosenRole(openedRig).clip) seek(progress?.progress ?? 0);
}

/** Moves every character by as much as the first. */
function seek(progress: number): void {
  const lead = crowd?.characters[0]?.track()?.progress ?? 0;
  for (const character of crowd?.characters ?? []) {
    const own = character.track()?.progress;
    // The very end of a loop is its start.
    if (own !== undefined) character.setTrack(0, { progress: (own - lead + Math.min(progress, 0.9999) + 1) % 1 });
  }
}

function listen(): void {
  page.open.onclick = () => {
    page.files.click();
  };
  page.sample.onclick = () => {
    load(showSample);
  };
  page.fit.onclick = () => {
    camera.fit(crowd?.bounds);
  };
  page.pause.onclick = () => {
    setPaused(!paused);
  };
  page.error.onclick = () => {
    page.error.hidden = true;
  };
  page.count.oninput = () => {
    resize(page.count.valueAsNumber);
  };
  page.clips.onchange = page.skins.onchange = applyChoices;
  page.time.onpointerdown = page.time.onkeydown = (event: Event) => {
    if (!(event instanceof KeyboardEvent && event.key === "Tab")) setPaused(true);
  };
  page.time.oninput = () => {
    setPaused(true);
    seek(page.time.valueAsNumber);
  };
  page.files.onchange = () => {
    const files = [...(page.files.files ?? [])];
    page.files.value = ""; // So that the same files can be picked again.
    if (files.length > 0) load(() => showExport(files));
  };
  window.ondragover = (event) => {
    event.preventDefault();
  };
  window.ondrop = (event) => {
    event.preventDefault();
    const files = event.dataTransfer && droppedFiles(event.dataTransfer);
    if (files) load(async () => showExport(await files));
  };
}

function showTime(): void {
  const track = openedRig && crowd?.characters[0]?.track();
  page.time.disabled = track === undefined;
  page.time.valueAsNumber = track?.progress ?? 0;
  page.timeText.textContent = track ? `${(track.progress * track.duration).toFixed(2)} s` : "";
}

function animate(renderer: WebGLRenderer): void {
  let before = performance.now();
  let sums = { start: before, frames: 0, updating: 0, drawing: 0 };
  const frame = (): void => {
    requestAnimationFrame(frame);
    const start = performance.now();
    const seconds = Math.min((start - before) / 1000, longestFrame);
    before = start;
    if (crowd === undefined) return;
    crowd.world.update(paused ? 0 : seconds);
    const updated = performance.now();

    const { canvas } = page;
    const [width, height] = [
      Math.round(canvas.clientWidth * devicePixelRatio),
      Math.round(canvas.clientHeight * devicePixelRatio),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    renderer.clear(background);
    renderer.draw(crowd.world, { area: camera.area, sortByY: true, gpuSkinning: page.gpu.checked });
    const end = performance.now();
    showTime();

    ++sums.frames;
    sums.updating += updated - start;
    sums.drawing += end - updated;
    if (end - sums.start < 500) return;
    const mean = (sum: number): string => `${(sum / sums.frames).toFixed(1)} ms`;
    page.timing.textContent = `Frame ${mean(end - sums.start)} · update ${mean(sums.updating)} · draw ${mean(sums.drawing)}`;
    sums = { start: end, frames: 0, updating: 0, drawing: 0 };
  };
  requestAnimationFrame(frame);
}

window.addEventListener("error", (event) => {
  report(event.error);
});
animate(new WebGLRenderer(page.canvas));
listen();
load(showSample);
