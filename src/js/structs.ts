// Copies between plain objects and the structs of marrow.h, by the layouts in generated/abi.ts.
// Members are in camel case, an enumerator is its name, an id is its part's name, and `undefined` stands for a member
// whose `has_` flag is not set.
import { enums, structs } from "./generated/abi.js";
import { pageNumbered } from "./page.js";
import { found, heap, putText, take, textAt, wordAt } from "./runtime.js";
import type { AtlasImage } from "./types.js";

export type StructName = keyof typeof structs;
export type PartKind = "bone" | "slot" | "skin" | "clip" | "event" | "constraint" | "attachment";

/** Translates ids. An attachment goes by its position in the rig's list, since its name is not unique. */
export interface Parts {
  writeId(address: number, kind: PartKind, part: string | number): void;
  readId(address: number, kind: PartKind): string | number | undefined;
}

interface Member {
  offset: number;
  type: string;
  count?: number;
  flag?: number;
}

const layouts: Record<string, { size: number; members: Record<string, Member | undefined> } | undefined> = structs;

/** What a new value of these structs has for the members that it leaves out. */
const defaults: Record<string, object | undefined> = {
  color: { a: 1 },
  quad: { size: { x: 1, y: 1 }, pivot: { x: 0.5, y: 0.5 } },
};

export function integerIn(value: unknown, least: number, most: number, name: string): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  throw new RangeError(`${name} must be an integer from ${least} to ${most}`);
}

export function u64Of(value: unknown, name: string): bigint {
  return BigInt(integerIn(value, 0, Number.MAX_SAFE_INTEGER, name));
}

function writeNumber(address: number, type: string, value: unknown, name: string): void {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  if (type === "f32") heap.setFloat32(address, value, true);
  else if (type === "f64") heap.setFloat64(address, value, true);
  else if (type === "u64") heap.setBigUint64(address, u64Of(value, name), true);
  else if (type === "i32") heap.setInt32(address, integerIn(value, -(2 ** 31), 2 ** 31 - 1, name), true);
  else heap.setUint32(address, integerIn(value, 0, 2 ** 32 - 1, name), true);
}

/** Stores an address. It must be known before `heap` is read, since finding room may grow the memory. */
export function writeWord(address: number, word: number): void {
  heap.setUint32(address, word, true);
}

function writeMember(address: number, type: string, value: unknown, name: string, parts: Parts | undefined): void {
  const enumerators = enums[type];
  if (enumerators !== undefined) {
    const number = Object.values(enumerators).indexOf(value as string);
    if (number < 0) throw new RangeError(`${name} must be one of ${Object.values(enumerators).join(", ")}`);
    writeWord(address, number);
  } else if (type === "bool") {
    heap.setUint8(address, value ? 1 : 0);
  } else if (type === "text") {
    writeWord(address, putText(String(value)));
  } else if (type === "image*") {
    const { page, ...packing } = value as AtlasImage;
    writeWord(address, put("image", { ...packing, texture: page.id }));
  } else if (type.endsWith("_id")) {
    parts?.writeId(address, type.slice(0, -3) as PartKind, value as string | number);
  } else if (type in structs) {
    if (typeof value !== "object" || value === null) throw new TypeError(`${name} must be an object`);
    // Only the struct's own members are read, so that any object with an x and a y will do as a point.
    const all = { ...defaults[type] } as Record<string, unknown>;
    for (const key in layouts[type]?.members) all[key] = (value as Record<string, unknown>)[key] ?? all[key];
    write(type as StructName, address, all, parts);
  } else {
    writeNumber(address, type, value, name);
  }
}

/** Overwrites the members that `values` has. It throws for a name that the struct lacks. */
export function write(struct: StructName, address: number, values: object, parts?: Parts): number {
  for (const [name, value] of Object.entries(values)) {
    const member = layouts[struct]?.members[name];
    if (member?.offset === undefined) throw new TypeError(`there is no option named ${name}`);
    if (value === undefined || value === null) continue;
    if (member.flag !== undefined) heap.setUint8(address + member.flag, 1);
    writeMember(address + member.offset, member.type, value, name, parts);
  }
  return address;
}

/** A struct of zeros in scratch memory, or several in a row. */
export function blank(struct: StructName, count = 1): number {
  return take(structs[struct].size * count);
}

/** A struct in scratch memory, which has zeros for what `values` leaves out. */
export function put(struct: StructName, values: object, parts?: Parts): number {
  return write(struct, blank(struct), values, parts);
}

/** The same, but it starts from what one of the `marrow_default_` functions gives. */
export function putOptions(
  struct: StructName,
  start: (address: number) => void,
  values: object,
  parts?: Parts,
): number {
  const address = blank(struct);
  start(address);
  return write(struct, address, values, parts);
}

export function readImage(address: number): AtlasImage | undefined {
  const { texture, ...packing } = read("image", address) as Omit<AtlasImage, "page"> & { texture: number };
  const page = pageNumbered(texture);
  return page && { ...packing, page };
}

function readMember(address: number, type: string, parts: Parts | undefined): unknown {
  switch (type) {
    case "bool":
      return heap.getUint8(address) !== 0;
    case "f32":
      return heap.getFloat32(address, true);
    case "f64":
      return heap.getFloat64(address, true);
    case "i32":
      return heap.getInt32(address, true);
    case "u32":
      return wordAt(address);
    case "u64":
      return Number(heap.getBigUint64(address, true));
    case "text":
      return wordAt(address) === 0 ? undefined : textAt(wordAt(address));
    case "image*":
      return wordAt(address) === 0 ? undefined : readImage(wordAt(address));
  }
  if (type.endsWith("_id") && parts !== undefined) return parts.readId(address, type.slice(0, -3) as PartKind);
  return enums[type]?.[wordAt(address)] ?? read(type as StructName, address, parts);
}

/** Without `parts`, an id comes as its two numbers. */
export function read(struct: StructName, address: number, parts?: Parts): object {
  const values: Record<string, unknown> = {};
  for (const [name, { offset, type, count, flag }] of Object.entries<Member>(structs[struct].members)) {
    if (flag !== undefined && heap.getUint8(address + flag) === 0) continue;
    const element = (_: unknown, index: number): unknown =>
      readMember(address + offset + index * (type === "u64" ? 8 : 4), type, parts);
    const value = count === undefined ? element(undefined, 0) : Array.from({ length: count }, element);
    if (value !== undefined) values[name] = value;
  }
  return values;
}

/** Calls a function that fills a struct, and reads that. MARROW_ABSENT gives undefined. */
export function query(struct: StructName, call: (output: number) => number, parts?: Parts): object | undefined {
  const output = blank(struct);
  return found(call(output)) ? read(struct, output, parts) : undefined;
}

/** Reads a list that the C API gives by index. */
export function list(struct: StructName, call: (index: number, output: number) => number, parts?: Parts): object[] {
  const output = blank(struct);
  const items = [];
  while (found(call(items.length, output))) items.push(read(struct, output, parts));
  return items;
}
