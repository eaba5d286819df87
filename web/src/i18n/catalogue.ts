// Fetches the Fluent catalogue: first what the opening screen says, and the rest once that has been drawn.
import opening from "catalogue:en/opening";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { effect, signal } from "@preact/signals";
import { notice } from "../state/notice.ts";
import { type Language, language, languageTag, type Translated } from "./language.ts";

type Part = "opening" | "rest";

const PARTS: Translated<Record<Part, () => Promise<{ default: string }>>> = {
  en: { opening: async () => ({ default: "" }), rest: () => import("catalogue:en/rest") },
  zh: { opening: () => import("catalogue:zh/opening"), rest: () => import("catalogue:zh/rest") },
};

// Bidirectional isolation marks would end up in text that people copy.
const bundleOf = (code: Language): FluentBundle => new FluentBundle(code, { useIsolating: false });
const bundles: Translated<FluentBundle> = { en: bundleOf("en"), zh: bundleOf("zh") };

/** For a part of the page that is loaded on demand, and brings its own English sentences. */
export function addWords(fluent: string): void {
  bundles.en.addResource(new FluentResource(fluent));
}

addWords(opening);

/** The reader's language, once its words are there. */
export const spoken = signal<Language>("en");
/** Whether the rest has come, or has failed to. */
const isWhole = signal(false);
let wantsRest = false;
const fetched = new Map<string, Promise<boolean>>();

function fetchPart(code: Language, part: Part): Promise<boolean> {
  const add = async (): Promise<boolean> => {
    const fluent = (await PARTS[code][part]().catch(() => undefined))?.default;
    if (fluent === undefined) notice.value = { code: "on-demand-failed" };
    else bundles[code].addResource(new FluentResource(fluent));
    return fluent !== undefined;
  };
  const key = `${code}/${part}`;
  const fetching = fetched.get(key) ?? add();
  fetched.set(key, fetching);
  return fetching;
}

export async function fetchRest(): Promise<void> {
  wantsRest = true;
  await Promise.all([spoken.peek(), language.peek()].map((code) => fetchPart(code, "rest")));
  isWhole.value = true;
}

async function speak(code: Language, tag: string): Promise<void> {
  const [isThere] = await Promise.all([fetchPart(code, "opening"), wantsRest && fetchPart(code, "rest")]);
  if (!isThere || code !== language.peek()) return;
  spoken.value = code;
  document.documentElement.lang = tag;
}

/** Settles once the reader's language is there, and follows every later choice. */
export function followLanguage(): Promise<void> {
  return new Promise((done) => effect(() => void speak(language.value, languageTag.value).then(done)));
}

/** Whoever misses a sentence asks again when the rest has come. */
export function sentence(code: string): { bundle: FluentBundle; entry: ReturnType<FluentBundle["getMessage"]> } {
  const bundle = bundles[spoken.value];
  const entry = bundle.getMessage(code);
  if (!entry && !isWhole.value) void fetchRest();
  return { bundle, entry };
}

/** Whether something that the engine said holds a message that cannot be worded yet. */
export function lacksWords(said: unknown): boolean {
  if (isWhole.peek() || typeof said !== "object" || !said || ArrayBuffer.isView(said)) return false;
  const isUnknown = "code" in said && "arguments" in said && !bundles[spoken.peek()].hasMessage(String(said.code));
  return isUnknown || Object.values(said).some(lacksWords);
}
