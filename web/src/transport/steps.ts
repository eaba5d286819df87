// Moving through the steps, by hand or by playing. A picture knows the selected warp's steps itself; in the debugger
// the engine makes each move.
import { computed, effect, signal } from "@preact/signals";
import type { Stride, TraceStep } from "warpglass-wasm";
import { isMomentCurrent, isOpen, moment, move as moveDebugger, moves } from "../debugger/state.ts";
import { view } from "../state/document.ts";
import { answer, isCurrent, isPictureCurrent, select } from "../state/run.ts";

const STEP_MS = 600;

export const SPEEDS = [0.5, 1, 2, 4, 10, 30];

export const playing = signal(false);
export const speed = signal(1);
/** What the buttons and Play step by in the debugger. */
export const stride = signal<Stride>("line");

/** What the scrubber shows. It moves with the picture, so that a step is painted once. */
export interface Timeline {
  now: number;
  count: number;
  isWhole: boolean;
  barriers: number[];
  /** Absent where it is not known. */
  lineOf(index: number): number | undefined;
}

const steps = computed<TraceStep[]>(() => answer.value?.scene.trace.steps ?? []);

const drawnBarriers = computed<number[]>(() => steps.value.flatMap(({ barrier }, index) => (barrier ? [index] : [])));

/** Taken from the selection rather than the picture, so that quick presses do not wait for the engine. */
const wantedStep = computed<number>(() => {
  const wanted = view.value.selection?.step;
  const at = steps.value.findIndex(
    ({ address }) => address.line === wanted?.line && address.visit === wanted.visit && address.file === wanted.file,
  );
  return at >= 0 ? at : (answer.value?.scene.trace.current ?? 0);
});

/** The debugger may take long to get there. */
const scrubbedTo = computed<number | undefined>(() => {
  const asked = moves.value.at(-1);
  return asked?.kind === "step" ? asked.to : undefined;
});

export const timeline = computed<Timeline>(() => {
  if (!isOpen.value) {
    const all = steps.value;
    return {
      now: answer.value?.scene.trace.current ?? 0,
      count: all.length,
      isWhole: !answer.value?.scene.trace.cut,
      barriers: drawnBarriers.value,
      lineOf: (index) => all[index]?.address.line,
    };
  }
  const { index = 0, count = 0, isWhole = true, barriers = [] } = moment.value?.steps ?? {};
  const line = moment.value?.stack[0]?.line;
  const now = Math.min(scrubbedTo.value ?? index, Math.max(0, count - 1));
  return { now, count, isWhole, barriers, lineOf: (at) => (at === index ? line : undefined) };
});

export const canStep = computed<boolean>(() => (isOpen.value ? isMomentCurrent.value : isPictureCurrent.value));

export function goTo(index: number): void {
  const step = steps.value[index];
  const { count, isWhole } = timeline.value;
  if (!canStep.value) return;
  // The end of the scrubber stands for the steps that have not been counted, too.
  if (isOpen.value)
    moveDebugger({ kind: "step", to: !isWhole && index === count - 1 ? Number.MAX_SAFE_INTEGER : index });
  else if (step) select({ step: step.address, access: undefined });
}

function advance(by: 1 | -1, how: Stride): void {
  // A key that comes before the debugger's first answer waits for it.
  if (!canStep.value && !(isOpen.value && isCurrent.value)) return;
  if (isOpen.value || (how !== "line" && how !== "barrier")) {
    moveDebugger({ kind: by > 0 ? "forward" : "back", to: how });
    return;
  }
  let at = wantedStep.value + by;
  while (how === "barrier" && steps.value[at + by] && !steps.value[at]?.barrier) at += by;
  goTo(at);
}

function chosenStride(): Stride {
  return isOpen.value ? stride.value : "line";
}

export function move(by: 1 | -1, how: Stride = chosenStride()): void {
  playing.value = false;
  advance(by, how);
}

export function togglePlay(): void {
  const { now, count, isWhole } = timeline.value;
  const isAtEnd = now === count - 1 && (!isOpen.value || (isWhole && moment.value?.hasStayed));
  if (!playing.value && isAtEnd) goTo(0);
  playing.value = !playing.value && count > 0;
}

export function changeSpeed(by: 1 | -1): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value;
}

/** Returns the way to stop. */
export function keepPlaying(): () => void {
  let hasMoved = false;
  return effect(() => {
    if (!playing.value) {
      hasMoved = false;
      return undefined;
    }
    // A slow step makes the next one wait.
    if (moves.value.length > 0) return undefined;
    const { count } = timeline.value;
    if (!canStep.value || (isOpen.value ? hasMoved && moment.value?.hasStayed : wantedStep.value + 1 >= count)) {
      playing.value = false;
      return undefined;
    }
    const timer = setTimeout(() => {
      hasMoved = true;
      advance(1, chosenStride());
    }, STEP_MS / speed.value);
    return () => clearTimeout(timer);
  });
}
