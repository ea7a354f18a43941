// Finds an export among the files that a user has given, and loads it.
import { type Rig, loadRig } from "marrow";

/** More files may yet complete the export. */
export class MissingFile extends Error {}

// Unity takes only the extensions that it knows, so exports for it get a second one.
const skeletonName = /\.(json|skel)(\.txt|\.bytes)?$/i;
const atlasName = /\.atlas(\.txt|\.bytes)?$/i;

/** For hero-pro.json: the atlas named hero-pro, hero-pro-pma, hero or hero-pma, and failing those the only one. */
function atlasFor(skeleton: File, atlases: File[]): File | undefined {
  const stem = skeleton.name.replace(skeletonName, "");
  const names = [stem, stem.replace(/-(pro|ess)$/, "")].flatMap((name) => [name, `${name}-pma`]);
  const named = names.flatMap((name) => atlases.filter((atlas) => atlas.name.replace(atlasName, "") === name));
  return named[0] ?? (atlases.length === 1 ? atlases[0] : undefined);
}

function imageFor(page: string, files: File[]): File {
  // Pickers give no folders, and some systems change the case or the Unicode form of a name.
  const key = (name: string): string =>
    name
      .replace(/.*[/\\]/, "")
      .normalize()
      .toLowerCase();
  const image = files.find((file) => file.name === page) ?? files.find((file) => key(file.name) === key(page));
  if (image === undefined) throw new MissingFile(`The image ${page} is missing. Add it.`);
  return image;
}

/** Of several skeletons, it takes the first that loads. Of files with one name, the first counts. */
export async function loadExport(files: File[]): Promise<{ name: string; rig: Rig }> {
  const atlases = files.filter((file) => atlasName.test(file.name));
  const failures: unknown[] = [];
  for (const skeleton of files.filter((file) => skeletonName.test(file.name))) {
    try {
      const atlas = atlasFor(skeleton, atlases);
      if (atlas === undefined)
        throw new MissingFile(`The atlas for ${skeleton.name} is missing. Add it, with its images.`);
      const rig = await loadRig(skeleton, atlas, {
        images: (page) => imageFor(page, files),
        allowMissingRegions: true,
      });
      return { name: skeleton.name, rig };
    } catch (failure) {
      failures.push(failure);
    }
  }
  throw (failures[0] as Error | undefined) ?? new MissingFile("The skeleton is missing. Add its .json or .skel file.");
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (let some; (some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
    for (const child of some) files.push(...(await filesIn(child)));
  }
  return files;
}

/** With those in any folders. Call it during the drop event. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const lists = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : Promise.resolve(item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}
