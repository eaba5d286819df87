// The line between the code and the pictures, which can be dragged.
import { signal } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { t } from "../i18n/words.tsx";
import { attempt, store } from "../ui/storage.ts";

const KEY = "warpglass.code-share";
const [LEAST, MOST, KEY_STEP, USUAL] = [25, 65, 4, 36];

const within = (percent: number): number => Math.round(Math.min(Math.max(percent, LEAST), MOST) * 10) / 10;
const stored = Number(attempt(() => localStorage.getItem(KEY)));

/** The code's part of the width in per cent, once the user has chosen one. */
export const codeShare = signal<number | undefined>(stored ? within(stored) : undefined);

function choose(percent: number | undefined): void {
  codeShare.value = percent === undefined ? undefined : within(percent);
  store(KEY, String(codeShare.value ?? ""));
}

function shareAt(divider: HTMLElement, x: number): number {
  const { left, width } = (divider.parentElement ?? divider).getBoundingClientRect();
  return (100 * (x - left)) / width;
}

function drag({ currentTarget, pointerId, clientX }: TargetedPointerEvent<HTMLElement>): void {
  if (currentTarget.hasPointerCapture(pointerId)) choose(shareAt(currentTarget, clientX));
}

function nudge(event: TargetedKeyboardEvent<HTMLElement>): void {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const { x, width } = event.currentTarget.getBoundingClientRect();
  if (way) choose(shareAt(event.currentTarget, x + width / 2) + way * KEY_STEP);
  else if (event.key === "Enter") choose(undefined);
}

export function Divider(): JSX.Element {
  return (
    <hr
      class="divider"
      tabIndex={0}
      title={t("divider")}
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={codeShare.value ?? USUAL}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onDblClick={() => choose(undefined)}
      onKeyDown={nudge}
    />
  );
}
