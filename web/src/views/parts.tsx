// What the pictures have in common.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Activity, Message, Scene, Selection, ViewOptions } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";

export type Change = Partial<Selection>;

export interface Controls {
  selection: Selection;
  /** What the pointer rests on, or else the selection. */
  previewed: Selection;
  options: ViewOptions;
  /** The other run's scene, while one is pinned. Both are drawn to one scale. */
  beside: Scene | undefined;
  /** This is the pinned run, whose document cannot be changed. */
  frozen: boolean;
  select(change: Change): void;
  preview(change: Change | undefined): void;
  setOptions(change: ViewOptions): void;
}

/** The names whose condition holds, as a `class` attribute. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export const ACTIVITIES: Activity[] = ["working", "mixed", "idle", "faulted", "absent"];

/** The engine spells a row of cells by their first letters. */
export function activities(initials: string): Activity[] {
  return Array.from(initials, (initial) => ACTIVITIES.find((activity) => activity.startsWith(initial)) ?? "absent");
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The pixels that a table's cell needs for the longest of some values. An ellipsis is wider than a digit. */
export function textWidth(texts: (string | undefined)[]): number {
  const letters = (text = ""): number => text.length + (text.includes("…") ? 1 : 0) - (text.includes(".") ? 0.5 : 0);
  const most = Math.max(1, ...texts.map((text) => letters(text)));
  return Math.ceil(6.5 * most + Math.min(8, 2 * most));
}

/** A crowded row has numbers for every eighth cell, the last, and the selected one. */
export function hasTick(index: number, count: number, selected = Number.NEGATIVE_INFINITY): boolean {
  return index === selected || ((index % 8 === 0 || index === count - 1) && Math.abs(index - selected) > count / 16);
}

/** Drawings are laid out in real pixels, so that their text keeps the size of the tokens. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const box = useRef<HTMLDivElement>(null);
  // Any width will do for the first render, which is measured before it is painted.
  const [width, setWidth] = useState(400);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    // A hidden pane has no width, and keeps the one that it had.
    const measure = (): void => setWidth((old) => element.clientWidth || old);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [box, width];
}

export function Verdict({ of }: { of: { verdict: Message; detail: Message } }): JSX.Element {
  return (
    <header class="verdict">
      <h2>
        <Words of={of.verdict} />
      </h2>
      <p>
        <Words of={of.detail} />
      </p>
    </header>
  );
}

export function Note({ of }: { of: Message | undefined }): JSX.Element | null {
  return of ? (
    <p class="quiet">
      <Words of={of} />
    </p>
  ) : null;
}

/** Each entry is the class of a swatch and the code of its meaning. */
export function Legend({ entries }: { entries: [string, string][] }): JSX.Element {
  return (
    <ul class="legend">
      {entries.map(([swatch, code]) => (
        <li key={code}>
          <span class={`cell swatch ${swatch}`} />
          {t(code)}
        </li>
      ))}
    </ul>
  );
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function place({ block, warp, lane, step, access }: Selection): string {
  return [block, warp, lane, step?.file, step?.line, step?.visit, access].join();
}

interface FigureProps {
  class: string;
  /** The text equivalent. */
  label: string;
  controls: Controls;
  /** What the pointer is on. */
  pick(event: MouseEvent): Change | undefined;
  /** Where an arrow key leads. */
  move(from: Selection, across: number, down: number): Change | undefined;
  /** False where a preview would cost a replay of a large launch. */
  previews?: boolean;
  children: ComponentChildren;
}

/** A drawing in which hover previews the selection, a click sets it and the arrow keys move it. */
export function Figure({ controls, pick, move, previews = true, ...props }: FigureProps): JSX.Element {
  const hovered = useRef<string | undefined>(undefined);
  const hover = (change: Change | undefined): void => {
    const key = JSON.stringify(change);
    if (previews && key !== hovered.current) controls.preview(change);
    hovered.current = key;
  };
  // Keys can come faster than the engine answers, so each moves on from the last selection asked for.
  const asked = useRef<Selection[]>([]);
  const answered = asked.current.findLastIndex((selection) => place(selection) === place(controls.selection));
  asked.current = answered < 0 ? [controls.selection] : asked.current.slice(answered);
  const latest = (): Selection => asked.current.at(-1) ?? controls.selection;
  const select = (change: Change | undefined): void => {
    if (!change) return;
    asked.current.push({ ...latest(), ...change });
    controls.select(latest());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    select(move(latest(), ...arrow));
  };
  return (
    <div
      class={`figure ${props.class}`}
      role="application"
      aria-label={`${props.label} ${t("view-keys")}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the drawing takes the arrow keys.
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={(event) => select(pick(event))}
      onPointerMove={(event) => {
        // The gaps between cells keep the last preview, so that it does not flicker.
        const change = event.pointerType === "mouse" ? pick(event) : undefined;
        if (change) hover(change);
      }}
      onPointerLeave={() => hover(undefined)}
    >
      {props.children}
    </div>
  );
}

/** The number in `data-NAME` on the element under the pointer, or on one around it. */
export function datum(event: Event, name: string): number | undefined {
  const text = (event.target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return text ? Number(text) : undefined;
}
