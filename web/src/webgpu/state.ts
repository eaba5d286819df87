// What the user's own GPU has made of the open program. Nothing here starts without a click.
import words from "catalogue:en/webgpu";
import { batch, effect, signal } from "@preact/signals";
import type { TrialGoal, TrialNote, TrialReport } from "warpglass-wasm-gpu";
import { addWords } from "../i18n/catalogue.ts";
import { edition, program } from "../state/document.ts";

addWords(words);

export interface Result {
  report: TrialReport;
  /** The values that it ran with in place of the program's own, as `n = 1024`. */
  changes: string[];
}

export interface SweepPoint {
  value: number;
  nanoseconds?: number;
  /** Why there is no time. */
  note?: TrialNote;
}

export interface Sweep {
  name: string;
  launch: number;
  values: number[];
  points: SweepPoint[];
  /** Of the latest point. */
  report?: TrialReport;
}

/** The work under way. */
export const busy = signal<{ goal: TrialGoal; report?: TrialReport; stop(): void } | undefined>(undefined);
/** Why the latest work has no end. */
export const interruption = signal<"stopped" | "died" | undefined>(undefined);
export const measured = signal<Result | undefined>(undefined);
export const checked = signal<Result | undefined>(undefined);
/** The latest report that holds shaders. */
export const translated = signal<TrialReport | undefined>(undefined);
export const sweep = signal<Sweep | undefined>(undefined);
/** Values for the GPU alone, by the id of their knob, so that the simulator can keep a small size. */
export const overrides = signal<Record<string, number>>({});

/** Loads the runner, the first time. */
export async function start(goal: Exclude<TrialGoal, "sample">): Promise<void> {
  const trials = await import("./trials.ts").catch(() => undefined);
  if (trials) await trials.runProgram(goal);
  else interruption.value = "died";
}

effect(() => {
  program.value;
  batch(() => {
    busy.peek()?.stop();
    for (const result of [interruption, measured, checked, translated, sweep]) result.value = undefined;
  });
});

effect(() => {
  edition.value;
  overrides.value = {};
});
