// Moving through the selected warp's steps, by hand or by playing.
import { computed, effect, signal } from "@preact/signals";
import type { TraceStep } from "warpglass-wasm";
import { view } from "../state/document.ts";
import { answer, isPictureCurrent, select } from "../state/run.ts";

const STEP_MS = 600;

export const playing = signal(false);

export const steps = computed<TraceStep[]>(() => answer.value?.scene.trace.steps ?? []);

/** Taken from the selection rather than the picture, so that quick presses do not wait for the engine. */
export const current = computed<number>(() => {
  const wanted = view.value.selection?.step;
  const at = steps.value.findIndex(
    ({ address }) => address.line === wanted?.line && address.visit === wanted.visit && address.file === wanted.file,
  );
  return at >= 0 ? at : (answer.value?.scene.trace.current ?? 0);
});

export function goTo(index: number): void {
  const step = steps.value[index];
  if (step && isPictureCurrent.value) select({ step: step.address, access: undefined });
}

export function move(by: 1 | -1, toBarrier = false): void {
  playing.value = false;
  let at = current.value + by;
  while (toBarrier && steps.value[at + by] && !steps.value[at]?.barrier) at += by;
  goTo(at);
}

export function togglePlay(): void {
  if (!playing.value && current.value === steps.value.length - 1) goTo(0);
  playing.value = !playing.value && steps.value.length > 1;
}

function onKey(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : undefined;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target?.closest('input:not([type="range"]), select, .cm-editor')) return;
  // Space presses a button that the keyboard has reached, but not one that was last clicked.
  if (event.key === " " && !(target?.matches("button") && reachedByKey)) togglePlay();
  else if (event.key === "," || event.key === "<") move(-1, event.shiftKey);
  else if (event.key === "." || event.key === ">") move(1, event.shiftKey);
  else return;
  event.preventDefault();
}

let reachedByKey = true;

/** Returns the way to stop listening. */
export function driveTransport(): () => void {
  const listening = new AbortController();
  const noteFocus = ({ target }: FocusEvent): void => {
    reachedByKey = target instanceof Element && target.matches(":focus-visible");
  };
  addEventListener("keydown", onKey, { signal: listening.signal });
  addEventListener("focusin", noteFocus, { signal: listening.signal });
  const stopPlaying = effect(() => {
    if (!playing.value) return undefined;
    const next = current.value + 1;
    if (next >= steps.peek().length || !isPictureCurrent.value) {
      playing.value = false;
      return undefined;
    }
    const timer = setTimeout(() => goTo(next), STEP_MS);
    return () => clearTimeout(timer);
  });
  return () => {
    listening.abort();
    stopPlaying();
  };
}
