// Which lesson or challenge is open. It stays open through edits, until another document is opened.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Document } from "warpglass-wasm";
import { language } from "../i18n/language.ts";
import { t } from "../i18n/words.tsx";
import { unpin } from "../pin/state.ts";
import { edition, open, program } from "../state/document.ts";
import { isHeld } from "../state/run.ts";
import { load } from "../ui/load.ts";
import { attempt } from "../ui/storage.ts";
import type { Challenge, Lesson } from "./content.ts";

export type Activity =
  | { kind: "lesson"; lesson: Lesson; part: number; guesses: Record<number, number> }
  | { kind: "challenge"; challenge: Challenge };

const LAST_OPEN = "warpglass.activity";

const begun = signal<{ activity: Activity; edition: number } | undefined>(undefined);

export const activity = computed<Activity | undefined>(() =>
  begun.value?.edition === edition.value ? begun.value.activity : undefined,
);

export const heading = computed<string | undefined>(() => {
  const now = activity.value;
  if (!now) return program.value.exercise?.title || undefined;
  const { number, words } = now.kind === "lesson" ? now.lesson : now.challenge;
  return t(`${now.kind}-heading`, { number, title: words[language.value].title });
});

/** Whether the user's code is being judged, so that the page must not mend it. */
export const isJudged = computed<boolean>(
  () => activity.value?.kind === "challenge" || Boolean(program.value.exercise && !program.value.authoring),
);

export function fragmentOf(one: Activity): string {
  return `#${one.kind}=${(one.kind === "lesson" ? one.lesson : one.challenge).id}`;
}

/** Without a document, the open one stays. */
export function begin(next: Activity, document?: Document): void {
  batch(() => {
    if (document) {
      unpin();
      open(document, { kind: "course" });
    }
    begun.value = { activity: next, edition: edition.value };
  });
}

export function end(): void {
  begun.value = undefined;
}

/** Follows `#lesson=ID` or `#challenge=ID`, and tells whether that opened anything. */
export async function openActivity(fragment: string): Promise<boolean> {
  const [, kind, id] = /^#(lesson|challenge)=([\w-]*)/.exec(fragment) ?? [];
  if (!kind) return false;
  return (await load(() => import("./open.ts")))?.openNamed(kind, id ?? "") ?? false;
}

/** What this tab had open before it was reloaded. */
export function lastActivity(): string {
  return attempt(() => sessionStorage.getItem(LAST_OPEN)) ?? "";
}

export function followActivity(): void {
  // A run that a lesson pinned means nothing beside the next program.
  const isInLesson = computed<boolean>(() => activity.value?.kind === "lesson");
  effect(() => (isInLesson.value ? unpin : undefined));
  effect(() => {
    const now = activity.value;
    isHeld.value =
      now?.kind === "lesson" && now.lesson.parts[now.part]?.answer !== undefined && !(now.part in now.guesses);
    if (edition.value === 0) return;
    attempt(() => sessionStorage.setItem(LAST_OPEN, now ? fragmentOf(now) : ""));
  });
}
