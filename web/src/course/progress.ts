// What the learner has done. The stored form is also the exported file, and is public: see docs/teaching.md.
import { signal } from "@preact/signals";
import { notice } from "../state/notice.ts";
import { attempt, held, hold, release, store } from "../ui/storage.ts";

const KEY = "warpglass.progress";

interface Step {
  done?: boolean;
  /** Of a lesson: where to go on, counted from 0. */
  part?: number;
  /** Of a challenge: the learner's file. */
  code?: string;
}

export interface Progress {
  version: 1;
  lessons: Record<string, Step>;
  challenges: Record<string, Step>;
}

type Kind = "lessons" | "challenges";

const EMPTY: Progress = { version: 1, lessons: {}, challenges: {} };

function parse(text: string): Progress | undefined {
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
  const isStep = ({ done = false, part = 0, code = "" }: Step): boolean =>
    typeof done === "boolean" && Number.isInteger(part) && typeof code === "string";
  const areSteps = (steps: Record<string, Step>): boolean =>
    isObject(steps) && Object.values(steps).every((step) => isObject(step) && isStep(step));
  return attempt(() => {
    const read: Progress = JSON.parse(text);
    return read.version === 1 && areSteps(read.lessons) && areSteps(read.challenges) ? read : undefined;
  });
}

function isNewer(text: string): boolean {
  return attempt(() => JSON.parse(text).version > 1) ?? false;
}

function storedText(): string {
  return attempt(() => localStorage.getItem(KEY)) ?? JSON.stringify(EMPTY);
}

/** Each step of `top` is laid over the same step of `base`. */
function overlaid(base: Progress, top: Progress): Progress {
  const steps = (kind: Kind): Record<string, Step> => {
    const changed = Object.entries(top[kind]).map(([id, step]) => [id, { ...base[kind][id], ...step }]);
    return { ...base[kind], ...Object.fromEntries(changed) };
  };
  return { ...base, lessons: steps("lessons"), challenges: steps("challenges") };
}

/** This tab's changes that the browser would not store. */
function unstored(): Progress {
  return parse(held.get(KEY) ?? "") ?? EMPTY;
}

/** Read afresh each time, since another tab may have added to it. */
function latest(): Progress {
  return overlaid(parse(storedText()) ?? EMPTY, unstored());
}

export const progress = signal<Progress>(latest());

addEventListener("storage", ({ key }) => {
  if (key === KEY) progress.value = latest();
});

function keep(changes: Progress): void {
  progress.value = overlaid(latest(), changes);
  // What this release cannot read, it must not write over.
  if (parse(storedText()) && store(KEY, JSON.stringify(progress.peek()))) return void release(KEY);
  if (!held.has(KEY)) notice.value = { code: isNewer(storedText()) ? "progress-newer" : "progress-not-saved" };
  hold(KEY, JSON.stringify(overlaid(unstored(), changes)));
}

export function record(kind: Kind, id: string, step: Step): void {
  keep({ ...EMPTY, [kind]: { [id]: step } });
}

/** Adds a file's progress to this browser's. Nothing that is done is undone. */
export function importProgress(text: string): "imported" | "file-newer" | "unreadable" {
  const [other, own] = [parse(text), latest()];
  if (!other) return isNewer(text) ? "file-newer" : "unreadable";
  const gains = (kind: Kind): Record<string, Step> =>
    Object.fromEntries(
      Object.entries(other[kind]).map(([id, step]) => {
        const ours = own[kind][id];
        return [id, step.done && !ours?.done ? step : { ...step, ...ours }];
      }),
    );
  keep({ ...EMPTY, lessons: gains("lessons"), challenges: gains("challenges") });
  return "imported";
}
