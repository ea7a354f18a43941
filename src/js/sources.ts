// Reads a file's bytes, wherever it is.

/** A URL, which may be relative, or the file itself. Under Node, a string that is not a URL is a path. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;

export interface SourceFile {
  /** For messages. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Only Node and its kin have this. Asking in this way keeps bundlers from looking for the module. */
const files = (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule?.("node:fs/promises");

/** The location as a URL, or undefined if it is a path under Node. */
function urlOf(location: string | URL): URL | undefined {
  if (location instanceof URL) return location;
  if (typeof document !== "undefined") return new URL(location, document.baseURI);
  if (files === undefined) return new URL(location, self.location.href);
  return /^[a-z][a-z\d+.-]+:/i.test(location) ? new URL(location) : undefined;
}

async function bytesOf(source: Source): Promise<ArrayBufferView | ArrayBuffer> {
  if (source instanceof Response && !source.ok) throw new Error(`the server answered ${source.status}`);
  if (source instanceof Response || source instanceof Blob) return source.arrayBuffer();
  if (typeof source !== "string" && !(source instanceof URL)) return source;

  const url = urlOf(source);
  if (files !== undefined && (url === undefined || url.protocol === "file:")) return files.readFile(url ?? source);
  const response = await fetch(url ?? source);
  // Many servers answer every unknown path with their front page.
  if (response.headers.get("content-type")?.startsWith("text/html") && response.ok) {
    const bytes = await response.arrayBuffer();
    if (/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 64))))
      throw new Error("the server sent a web page instead");
    return bytes;
  }
  return bytesOf(response);
}

function nameOf(source: Source, fallback: string): string {
  if (typeof source === "string" || source instanceof URL) return String(source).replace(/^data:.*/s, fallback);
  if (source instanceof Response) return source.url || fallback;
  return source instanceof File ? source.name : fallback;
}

/** `what` names a source that has no name of its own. */
export async function read(source: Source, what: string): Promise<SourceFile> {
  const name = nameOf(source, what);
  try {
    const data = await bytesOf(source);
    const view = ArrayBuffer.isView(data) ? data : new DataView(data);
    return { name, bytes: new Uint8Array(view.buffer as ArrayBuffer, view.byteOffset, view.byteLength) };
  } catch (cause) {
    throw new Error(`${name}: cannot be read: ${(cause as Error).message}`, { cause });
  }
}

/** The URL of a page's image. The page's name comes from a file, so it may not lead out of the atlas's folder. */
export function besideAtlas(atlas: Source, page: string): URL {
  const location = atlas instanceof Response ? atlas.url : atlas;
  const url =
    location !== "" && (typeof location === "string" || location instanceof URL) ? urlOf(location) : undefined;
  if (url === undefined || url.protocol === "data:" || url.protocol === "blob:") {
    throw new Error(`the atlas has no folder in which to find "${page}": pass the option \`images\``);
  }
  const parts = page.split(/[/\\]/);
  if (parts[0] === "" || parts.includes("..")) throw new Error(`the page "${page}" is outside the atlas's folder`);
  return new URL(parts.map(encodeURIComponent).join("/"), url);
}
