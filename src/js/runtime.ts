// The WebAssembly module: its functions, its memory, and scratch memory for the arguments of a call.
import { type Functions, enums } from "./generated/abi.js";
import { type Source, read } from "./sources.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (address: number) => void;
  _initialize: () => void;
}

/** What a failed call throws. */
export class MarrowError extends Error {
  override name = "MarrowError";

  /** @param code Such as "badFile", "unknownName", "badArgument", "staleHandle" or "disposed". */
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

function notLoaded(): never {
  throw new MarrowError("notLoaded", "Marrow has not loaded yet: first await init(), loadAtlas() or loadRig()");
}

/** The C API. */
export let c = new Proxy({}, { get: notLoaded }) as Exports;
// Growing the memory detaches every view of it, so these are then made again. Keep none across a call.
export let heap = new DataView(new ArrayBuffer(0));
export let heapBytes = new Uint8Array(0);

function viewMemory(): void {
  heap = new DataView(c.memory.buffer);
  heapBytes = new Uint8Array(c.memory.buffer);
}

async function instantiate(wasm: Source): Promise<void> {
  const module = await WebAssembly.compile((await read(wasm, "marrow.wasm")).bytes);
  const readClock = (_clock: number, _precision: bigint, nanoseconds: number): number => {
    heap.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  // Some releases of Emscripten import a few more calls of the system, which only a dying program makes.
  const fail = (): never => {
    throw new MarrowError("aborted", "Marrow has stopped, most likely for want of memory");
  };
  const system = new Proxy({}, { get: (_, name) => (name === "clock_time_get" ? readClock : fail) });
  const imports = { env: { emscripten_notify_memory_growth: viewMemory }, wasi_snapshot_preview1: system };
  c = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  viewMemory();
  c._initialize();
}

let loading: Promise<void> | undefined;

/**
 * Loads the module, once. The loaders call it for you, so you need it only to make a world first, or to say where
 * marrow.wasm is.
 */
export function init(options: { wasm?: Source } = {}): Promise<void> {
  loading ??= instantiate(options.wasm ?? new URL("./marrow.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The caller frees it. */
export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? c.malloc(bytes + 1) : 0;
  if (address === 0) throw new MarrowError("outOfMemory", `there is no memory for ${bytes} bytes`);
  return address;
}

const scratchBytes = 32_768;
let scratch = 0;
let scratchUsed = 0;
const scratchOverflow: number[] = [];

/** Ends the use of all scratch memory. Each public call begins with this. */
export function beginCall(): void {
  scratch ||= allocate(scratchBytes);
  scratchUsed = 0;
  for (let address; (address = scratchOverflow.pop()) !== undefined;) c.free(address);
}

/** Scratch memory that holds anything. */
export function takeRaw(bytes: number): number {
  if (scratchUsed + bytes > scratchBytes) {
    const address = allocate(bytes);
    scratchOverflow.push(address);
    return address;
  }
  const address = scratch + scratchUsed;
  scratchUsed += (bytes + 7) & ~7;
  return address;
}

/** Scratch memory that holds zeros. */
export function take(bytes: number): number {
  const address = takeRaw(bytes);
  heapBytes.fill(0, address, address + bytes);
  return address;
}

/** A copy in scratch memory, with a 0 after it. */
export function putBytes(bytes: Uint8Array): number {
  const address = takeRaw(bytes.length + 1);
  heapBytes.set(bytes, address);
  heapBytes[address + bytes.length] = 0;
  return address;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function putText(text: string): number {
  return putBytes(encoder.encode(text));
}

export function textAt(address: number): string {
  return decoder.decode(heapBytes.subarray(address, heapBytes.indexOf(0, address)));
}

export function wordAt(address: number): number {
  return heap.getUint32(address, true);
}

/** Throws unless the status is MARROW_OK. `error` is where the call was told to put its `marrow_error*`. */
export function check(status: number, error?: number): void {
  if (status === 0) return;
  const cause = error === undefined ? 0 : wordAt(error);
  const message = textAt(cause !== 0 ? c.marrow_error_message(cause) : c.marrow_describe(status));
  c.marrow_error_destroy(cause);
  throw new MarrowError(enums.status?.[status] ?? "unknown", message);
}

/** Like `check`, but MARROW_ABSENT gives false. */
export function found(status: number): boolean {
  if (status !== 0 && enums.status?.[status] === "absent") return false;
  check(status);
  return true;
}

/** Calls a function whose last two arguments are its outputs for a handle and an error, and returns the handle. */
export function create(call: (handle: number, error: number) => number): number {
  const outputs = take(8);
  check(call(outputs, outputs + 4), outputs + 4);
  return wordAt(outputs);
}
