// Adding, renaming and closing the document's files.
import { batch } from "@preact/signals";
import type { File, Report } from "warpglass-wasm";
import { change, look, normalized, origin, program } from "../state/document.ts";
import { notice } from "../state/notice.ts";

/** As many, and as large, as a link can hold. */
export const MOST_FILES = 64;
export const MOST_BYTES = 4 << 20;

/** Whatever the next change takes away stays behind as a draft. */
function leaveDraftBehind(): void {
  origin.value = { kind: "draft" };
}

/** A file replaces one of the same name. */
export function addFiles(added: File[]): void {
  const { files } = program.value;
  const kept = files.filter((file) => !added.some(({ name }) => name === file.name));
  if (kept.length + added.length > MOST_FILES) {
    notice.value = { code: "files-too-many", args: { limit: MOST_FILES } };
    return;
  }
  const fresh = added.map(({ name, text }) => ({ name, text: normalized(text) }));
  const inPlace = files.map((file) => fresh.find(({ name }) => name === file.name) ?? file);
  batch(() => {
    if (kept.length < files.length) leaveDraftBehind();
    change({ files: [...inPlace, ...fresh.filter((file) => !inPlace.includes(file))] });
    look({ file: added[0]?.name });
  });
}

export function isFreeName(name: string): boolean {
  return /^[^\p{Cc}]{1,200}$/u.test(name) && !program.value.files.some((file) => file.name === name);
}

export function renameFile(from: string, to: string): void {
  batch(() => {
    change({ files: program.value.files.map((file) => (file.name === from ? { ...file, name: to } : file)) });
    look({ file: to });
  });
}

export function closeFile({ name, text }: File): void {
  batch(() => {
    if (text.trim() !== "") leaveDraftBehind();
    change({ files: program.value.files.filter((file) => file.name !== name) });
  });
}

/** Of several programs, the first one runs. */
export function moveToFront(file: File): void {
  change({ files: [file, ...program.value.files.filter(({ name }) => name !== file.name)] });
}

/** The files as nvcc needs them: a lone kernel's file gets its generated `main()`. */
export function withMain(files: File[], { plan }: Report): File[] {
  const extend = ({ name, text }: File): File => ({ name, text: `${text.trimEnd()}\n\n${plan?.main}` });
  return files.map((file) => (plan?.main && file.name === plan.file ? extend(file) : file));
}
