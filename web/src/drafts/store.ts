// Drafts in the browser's storage, one key each, so that two open tabs never write over each other's.
// The stored form is public, and every release must read it: see docs/links.md.
import { effect } from "@preact/signals";
import type { Document, File } from "warpglass-wasm";
import { type Origin, open, origin, program, view } from "../state/document.ts";
import { notice } from "../state/notice.ts";
import { attempt, held, hold, release, store } from "../ui/storage.ts";

const PREFIX = "warpglass.draft.";
const LAST_SHOWN = "warpglass.shown";
const SAVE_PAUSE_MS = 300;

interface Stored {
  version: 1;
  /** Milliseconds since 1970. */
  saved: number;
  document: Document;
}

export interface Draft extends Stored {
  id: string;
  /** The browser would not store it, so it goes when the tab is closed. */
  isHeld: boolean;
}

/** For each draft, the program that this tab last read or wrote. Any other was written by another tab. */
const known = new Map<string, string>();

function programOf({ view: _, ...rest }: Document): string {
  return JSON.stringify(rest);
}

function entryOf(id: string): Stored | undefined {
  return attempt(() => JSON.parse(held.get(PREFIX + id) ?? localStorage.getItem(PREFIX + id) ?? ""));
}

function read(id: string): Draft | undefined {
  const stored = entryOf(id);
  const isText = ({ name, text }: File): boolean => typeof name === "string" && typeof text === "string";
  const isWhole = attempt(() => stored?.document.files[0] && stored.document.files.every(isText));
  if (stored?.version !== 1 || !Number.isFinite(stored.saved) || !isWhole) return undefined;
  return { ...stored, id, isHeld: held.has(PREFIX + id) };
}

function ids(): string[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...held.keys()]);
  return [...keys].filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** The latest first. */
export function listDrafts(): Draft[] {
  return ids()
    .flatMap((id) => read(id) ?? [])
    .sort((one, other) => other.saved - one.saved);
}

/** How many drafts only a later release can read. */
export function countNewer(): number {
  return ids().filter((id) => (entryOf(id)?.version ?? 0) > 1).length;
}

export function openDraft({ id, document }: Draft): void {
  flush();
  const latest = read(id)?.document ?? document;
  known.set(id, programOf(latest));
  open(latest, { kind: "draft", id });
}

export function deleteDraft(id: string): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
  release(PREFIX + id);
  for (const [key, text] of held) if (key.startsWith(PREFIX) && store(key, text)) release(key);
}

export function remember(shown: string): void {
  attempt(() => sessionStorage.setItem(LAST_SHOWN, shown));
}

export function recall(): string | undefined {
  return attempt(() => sessionStorage.getItem(LAST_SHOWN)) ?? undefined;
}

let unsaved: { from: Origin & { kind: "draft" }; document: Document } | undefined;

function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

/** Gives the id that the draft ends up with. */
function write(id: string, entry: Stored): string {
  const text = JSON.stringify(entry);
  if (store(PREFIX + id, text)) {
    release(PREFIX + id);
    return id;
  }
  // An id that is in storage may be written by another tab before this one can store it.
  const own = held.has(PREFIX + id) ? id : newId();
  if (own !== id) notice.value = { code: "drafts-not-saved" };
  hold(PREFIX + own, text);
  return own;
}

export function flush(): void {
  if (!unsaved) return;
  const { from, document } = unsaved;
  unsaved = undefined;
  if (!document.exercise && document.files.every((file) => file.text.trim() === "")) return;
  const stored = from.id === undefined ? undefined : read(from.id);
  const changed = from.id === undefined || known.get(from.id) !== programOf(document);
  const isOurs = stored && known.get(stored.id) === programOf(stored.document);
  if (!isOurs && !changed) return;
  const saved = isOurs && !changed ? stored.saved : Date.now();
  const id = write(isOurs ? stored.id : newId(), { version: 1, saved, document });
  known.set(id, programOf(document));
  if (origin.peek() === from && from.id !== id) origin.value = { kind: "draft", id };
}

export function keepSaving(): void {
  effect(() => {
    const from = origin.value;
    if (unsaved && unsaved.from !== from) flush();
    if (from.kind !== "draft") return undefined;
    unsaved = { from, document: { ...program.value, view: view.value } };
    const timer = setTimeout(flush, SAVE_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("beforeunload", (leaving) => {
    flush();
    if (held.size > 0) leaving.preventDefault();
  });
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
}
