// Files from the user's disk: dropped on the page, alone or in a folder, or chosen in a dialog.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/words.tsx";
import { open, program } from "../state/document.ts";
import { notice } from "../state/notice.ts";
import { addFiles, MOST_BYTES, MOST_FILES } from "./files.ts";

const SOURCES = [".cu", ".cpp", ".cc", ".cxx", ".c"];
const HEADERS = [".cuh", ".h", ".hpp", ".hh", ".inl", ".inc"];

type Found = [path: string, file: File];

function endsIn(endings: string[], name: string): boolean {
  return endings.some((ending) => name.toLowerCase().endsWith(ending));
}

async function collect(entry: FileSystemEntry, folder: string, found: Found[]): Promise<void> {
  if (entry.name.startsWith(".") || found.length > MOST_FILES) return;
  if (entry.isDirectory) return collectInside(entry, `${folder}${entry.name}/`, found);
  if (!endsIn([...SOURCES, ...HEADERS], entry.name)) return;
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  found.push([folder + entry.name, file]);
}

async function collectInside(directory: FileSystemEntry, folder: string, found: Found[]): Promise<void> {
  const reader = (directory as FileSystemDirectoryEntry).createReader();
  // A reader hands its entries out in batches, and an empty one at the end.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const entry of entries) await collect(entry, folder, found);
  }
}

async function dropped(transfer: DataTransfer): Promise<Found[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosen(transfer.files);
  const found: Found[] = [];
  const [only] = entries;
  if (entries.length === 1 && only?.isDirectory) await collectInside(only, "", found);
  else for (const entry of entries) await collect(entry, "", found);
  return found;
}

function chosen(files: FileList | null): Found[] {
  return [...(files ?? [])]
    .filter(({ name }) => endsIn([...SOURCES, ...HEADERS], name))
    .map((file) => [file.name, file]);
}

/** A program opens as a new draft. Headers, and sources that go with a program, join the open one. */
async function take(finding: Promise<Found[]> | Found[]): Promise<void> {
  try {
    const found = await finding;
    const bytes = found.reduce((sum, [, file]) => sum + file.size, 0);
    if (found.length === 0) notice.value = { code: "files-none" };
    else if (found.length > MOST_FILES) notice.value = { code: "files-too-many", args: { limit: MOST_FILES } };
    else if (bytes > MOST_BYTES) notice.value = { code: "files-too-large", args: { limit: MOST_BYTES >> 20 } };
    else {
      const files = await Promise.all(found.map(async ([name, file]) => ({ name, text: await file.text() })));
      const isSource = ({ name }: { name: string }): number => Number(endsIn(SOURCES, name));
      files.sort((one, other) => isSource(other) - isSource(one) || one.name.localeCompare(other.name));
      const hasMain = ({ text }: { text: string }): boolean => /\b(int|void)\s+main\s*\(/.test(text);
      const joins = !files.some(isSource) || (!files.some(hasMain) && program.value.files.some(hasMain));
      if (joins) addFiles(files);
      else open({ files, view: { file: files.find(hasMain)?.name } }, { kind: "draft" });
    }
  } catch {
    notice.value = { code: "files-unreadable" };
  }
}

export function FileChooser({ done }: { done(): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = (): void => {
    take(chosen(input.current?.files ?? null));
    done();
  };
  return (
    <>
      <button type="button" class="menu-item" onClick={() => input.current?.click()}>
        {t("files-open")}
      </button>
      <input ref={input} type="file" hidden multiple accept={[...SOURCES, ...HEADERS].join()} onChange={onChange} />
    </>
  );
}

export function DropZone(): JSX.Element | null {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // The editor would paste the file's text.
      event.stopPropagation();
      setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") take(dropped(event.dataTransfer));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return hovering ? <div class="drop-zone">{t("files-drop")}</div> : null;
}
