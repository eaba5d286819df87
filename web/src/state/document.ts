// The open document. Its program decides what runs; its view only what is shown.
import { batch, computed, signal } from "@preact/signals";
import type { Document, File, Pane, TextEdit, TextRange, View } from "warpglass-wasm";
import type { Translated } from "../i18n/language.ts";

export type Program = Omit<Document, "view"> & {
  /** While a teacher writes the document's exercise: which of its programs the files are. */
  authoring?: "starter" | "solution";
};

/** Where the open document came from. The first change to an example or a link makes it a draft. */
export type Origin =
  | { kind: "example"; id: string; words: Translated<{ title: string }> }
  | { kind: "course" }
  | { kind: "link" }
  | { kind: "draft"; id?: string };

export const program = signal<Program>({ files: [] });
export const view = signal<View>({});
export const origin = signal<Origin>({ kind: "link" });
/** Changes whenever another document is opened. */
export const edition = signal(0);
/** Changes whenever most of a file is replaced, which makes it another program in the same document. */
export const rewrites = signal(0);
/** Whether the latest change to the program was typed, so that more is likely to follow. */
export const typing = signal(false);
/** A place for the editor to scroll to and select. */
export const revealed = signal<TextRange | undefined>(undefined);

/** Apart from the rest of the view, which every step changes. */
export const openTab = computed<Pane>(() => view.value.tab ?? "threads");
export const viewOptions = computed<View["options"]>(() => view.value.options);

export const openFile = computed<File | undefined>(() => {
  const { files } = program.value;
  return files.find((file) => file.name === view.value.file) ?? files[0];
});

export const isBlank = computed<boolean>(() => {
  const { files } = program.value;
  return files.length === 1 && files[0]?.text.trim() === "";
});

/** As the editor holds text, so that the two can be compared. */
export function normalized(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function open({ view: shown = {}, ...opened }: Document, from: Origin): void {
  batch(() => {
    program.value = { ...opened, files: opened.files.map(({ name, text }) => ({ name, text: normalized(text) })) };
    view.value = shown;
    origin.value = from;
    typing.value = false;
    revealed.value = undefined;
    edition.value++;
  });
}

export function change(changes: Partial<Program>, typed = false): void {
  batch(() => {
    program.value = { ...program.value, ...changes };
    typing.value = typed;
    if (origin.value.kind !== "draft") origin.value = { kind: "draft" };
  });
}

export function look(changes: View): void {
  view.value = { ...view.value, ...changes };
}

export function reveal(range: TextRange): void {
  batch(() => {
    look({ file: range.file });
    revealed.value = { ...range };
  });
}

export function textOf(files: File[], name: string): string | undefined {
  return files.find((file) => file.name === name)?.text;
}

/** Whether so little is left of a text that what follows is another program. */
function isRewrite(before: string, after: string): boolean {
  const lines = (text: string): string[] => text.split("\n").flatMap((line) => line.trim().match(/.{4,}/) ?? []);
  const kept = new Set(lines(after));
  const old = lines(before);
  return old.length >= 3 && old.filter((line) => kept.has(line)).length < old.length / 2;
}

export function setText(name: string, text: string, typed = false): void {
  const { files } = program.value;
  batch(() => {
    if (isRewrite(textOf(files, name) ?? "", text)) {
      // The old program stays behind as a draft, and its launch and selection with it.
      origin.value = { kind: "draft" };
      view.value = { file: view.value.file, tab: view.value.tab };
      change({ launch: undefined });
      rewrites.value++;
    }
    change({ files: files.map((file) => (file.name === name ? { name, text } : file)) }, typed);
  });
}

function offsets(text: string, range: TextRange): [number, number] {
  const lines = text.split("\n");
  const offset = (line: number, column: number): number =>
    lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, column - 1);
  return [offset(range.line, range.column), offset(range.endLine, range.endColumn)];
}

export function edited(text: string, edit: TextEdit): string {
  const [from, to] = offsets(text, edit.range);
  return text.slice(0, from) + edit.text + text.slice(to);
}

/**
 * Makes edits whose ranges refer to `base`, the files as they last ran. A file that has changed since is left alone,
 * unless it changed only within its one edit's range, as it does while a slider is dragged.
 */
export function applyEdits(base: File[], edits: TextEdit[]): void {
  batch(() => {
    for (const { name, text } of base) {
      const own = edits.filter((edit) => edit.range.file === name);
      const spans = own.map((edit) => ({ at: offsets(text, edit.range), insert: edit.text }));
      const [last] = spans.sort((one, other) => other.at[0] - one.at[0]);
      const now = textOf(program.value.files, name);
      if (!last || now === undefined) continue;
      const sameAround = now.startsWith(text.slice(0, last.at[0])) && now.endsWith(text.slice(last.at[1]));
      if (now !== text && !(spans.length === 1 && sameAround)) continue;
      const after = spans.reduce((all, { at, insert }) => all.slice(0, at[0]) + insert + all.slice(at[1]), text);
      change({ files: program.value.files.map((file) => (file.name === name ? { name, text: after } : file)) });
    }
  });
}
