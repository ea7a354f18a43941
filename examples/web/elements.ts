// The page's elements. Text from files goes in only through `textContent`, `Option` and `append`.

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

export const page = {
  canvas: element("canvas", HTMLCanvasElement),
  error: element("error", HTMLElement),
  timing: element("timing", HTMLElement),
  status: element("status", HTMLElement),
  open: element("open", HTMLButtonElement),
  sample: element("sample", HTMLButtonElement),
  fit: element("fit", HTMLButtonElement),
  files: element("files", HTMLInputElement),
  count: element("count", HTMLInputElement),
  countText: element("count-text", HTMLOutputElement),
  gpu: element("gpu", HTMLInputElement),
  rig: element("rig", HTMLElement),
  clips: element("clips", HTMLSelectElement),
  pause: element("pause", HTMLButtonElement),
  time: element("time", HTMLInputElement),
  timeText: element("time-text", HTMLElement),
  skins: element("skins", HTMLElement),
};
