// Describes marrow.h for src/js: its functions' types, its enumerations, and its structs as wasm32 lays them out.
// It also writes static assertions in C, with which a compiler can confirm those layouts.
// usage: node describe_abi.mjs HEADER OUTPUT_FOLDER
import fs from "node:fs";

/** @typedef {{offset: number, type: string, count?: number, flag?: number}} Member */
/** @typedef {{size: number, alignment: number, members: Record<string, Member>}} Struct */

const [headerFile = "", folder = ""] = process.argv.slice(2);
const header = fs.readFileSync(headerFile, "utf8").replace(/\/\/.*/g, "");

/** @param {string} name */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @param {number} offset @param {number} alignment */
const aligned = (offset, alignment) => Math.ceil(offset / alignment) * alignment;

/** @type {Record<string, number>} */
const constants = {};
for (const [, name = "", value] of header.matchAll(/#define MARROW_(\w+) (\d+)/g)) constants[name] = Number(value);

/** @type {Record<string, Record<number, string>>} */
const enums = {};
for (const [, name = "", body = ""] of header.matchAll(/typedef int32_t marrow_(\w+);\s*enum \{([^}]*)\}/g)) {
  const prefix = name === "status" ? "MARROW_" : `MARROW_${name.replace(/_kind$/, "")}_`;
  /** @type {Record<number, string>} */
  const names = (enums[name] = {});
  let next = 0;
  for (const [, enumerator = "", value] of body.matchAll(/(\w+)(?: = (-?\d+))?/g)) {
    next = Number(value ?? next);
    names[next++] = camelCase(enumerator.slice(prefix.length));
  }
}

/** @type {Record<string, string>} */
const scalars = {
  bool: "bool",
  uint8_t: "u8",
  int32_t: "i32",
  uint32_t: "u32",
  size_t: "u32",
  uint64_t: "u64",
  float: "f32",
  double: "f64",
  marrow_texture: "u64",
  marrow_tag: "u64",
};
/** @type {Record<string, number>} */
const scalarSizes = { bool: 1, u8: 1, u64: 8, f64: 8 };
/** @type {Record<string, Struct>} */
const structs = {};
const assertions = [`#include <marrow/marrow.h>`];

/** @param {string} base @param {boolean} isPointer */
function typeOf(base, isPointer) {
  if (!isPointer) return scalars[base] ?? base.replace("marrow_", "");
  return base === "char" ? "text" : base === "marrow_image" ? "image*" : "u32";
}

for (const [, name = "", body = ""] of header.matchAll(/typedef struct marrow_(\w+) \{([^}]*)\}/g)) {
  /** @type {Struct} */
  const struct = { size: 0, alignment: 1, members: {} };
  /** @type {Map<string, number>} */
  const flags = new Map();
  const declarations = body.replace(/void \(\*(\w+)\)\([^)]*\)/g, "void* $1");
  for (const [, base = "", declarators = ""] of declarations.matchAll(/(?:const )?(\w+)([^;]+);/g)) {
    for (const [, star, member = "", length] of declarators.matchAll(/(\*?) ?(\w+)(?:\[(?:MARROW_)?(\w+)\])?/g)) {
      const type = typeOf(base, star === "*");
      const size = structs[type]?.size ?? scalarSizes[type] ?? 4;
      const alignment = structs[type]?.alignment ?? size;
      const offset = aligned(struct.size, alignment);
      const count = length === undefined ? undefined : (constants[length] ?? Number(length));
      struct.size = offset + size * (count ?? 1);
      struct.alignment = Math.max(struct.alignment, alignment);
      assertions.push(`_Static_assert(offsetof(marrow_${name}, ${member}) == ${offset}, "");`);
      if (member.startsWith("has_")) flags.set(member.slice(4), offset);
      else if (member !== "reserved")
        struct.members[camelCase(member)] = { offset, type, count, flag: flags.get(member) };
    }
  }
  struct.size = aligned(struct.size, struct.alignment);
  assertions.push(`_Static_assert(sizeof(marrow_${name}) == ${struct.size}, "");`);
  structs[name] = struct;
}

// A struct is passed by its address, and returned through an address that comes before the other arguments.
const functions = [...header.matchAll(/^(?:const )?(\w+)(\*?) (marrow_\w+)\(([^)]*)\);/gm)].map((match) => {
  const [, base = "", star, name, list = ""] = match;
  const parameters = [...list.matchAll(/(\w+)(\**) (\w+)(?=,|$)/g)].map(
    ([, type = "", stars, parameter]) => `${parameter}: ${typeOf(type, stars !== "") === "u64" ? "bigint" : "number"}`,
  );
  const returnsStruct = typeOf(base, star === "*") in structs;
  if (returnsStruct) parameters.unshift("result_address: number");
  return `  ${name}: (${parameters.join(", ")}) => ${returnsStruct || (base === "void" && !star) ? "void" : "number"};`;
});

fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(`${folder}/layouts.c`, `${assertions.join("\n")}\n`);
fs.writeFileSync(
  `${folder}/abi.ts`,
  `// Made from marrow.h by scripts/describe_abi.mjs.
export const constants = ${JSON.stringify(constants)} as const;
export const enums: Record<string, Record<number, string> | undefined> = ${JSON.stringify(enums)};
export const structs = ${JSON.stringify(structs)};
export interface Functions {
${functions.join("\n")}
}
`,
);
