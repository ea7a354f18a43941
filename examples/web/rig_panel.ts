// The lists of a rig's clips and skins.
import type { Rig } from "marrow";
import type { Role } from "./crowd.ts";
import { page } from "./elements.ts";

/** Many rigs show little or nothing until they wear a skin, so this takes the one with the most attachments. */
function fullestSkin(rig: Rig): string | undefined {
  const counts = new Map<string, number>();
  for (const { skin } of rig.attachments) counts.set(skin, (counts.get(skin) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function listParts(rig: Rig): void {
  page.clips.replaceChildren(...rig.clips.map(({ name }) => new Option(name)), new Option("(setup pose)"));
  page.clips.selectedIndex = Math.max(
    rig.clips.findIndex(({ name }) => /idle|walk/i.test(name)),
    0,
  );
  const worn = fullestSkin(rig);
  page.skins.replaceChildren(
    ...rig.skins.map(({ name }) => {
      const label = Object.assign(document.createElement("label"), { className: "row" });
      const checked = name === worn || name === "default";
      const disabled = name === "default"; // It is always worn.
      label.append(Object.assign(document.createElement("input"), { type: "checkbox", checked, disabled }), name);
      return label;
    }),
  );
}

export function chosenRole(rig: Rig): Role {
  const boxes = page.skins.querySelectorAll("input");
  const skins = rig.skins.filter((_, index) => boxes[index]?.checked === true && !boxes[index].disabled);
  return { rig, clip: rig.clips[page.clips.selectedIndex]?.name, skins: skins.map(({ name }) => name) };
}
