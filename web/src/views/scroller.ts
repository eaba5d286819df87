// A box that scrolls along one axis, of which a picture need only draw the part that is in view.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** In CSS pixels, along the axis. */
export interface Sight {
  /** What must be in view whenever this changes. */
  from: number;
  length: number;
  /** How much of the view's start is covered by something that does not scroll. */
  covered?: number;
}

/** Where the view starts and ends. */
interface Stretch {
  start: number;
  end: number;
}

interface Scroller<Box> extends Stretch {
  box: RefObject<Box | null>;
}

/** It never reads the layout while rendering, since that would make the browser lay the page out twice for a step. */
export function useScroller<Box extends HTMLElement>(axis: "x" | "y", sight: Sight | undefined): Scroller<Box> {
  const box = useRef<Box>(null);
  const [offset, size] =
    axis === "x" ? (["scrollLeft", "clientWidth"] as const) : (["scrollTop", "clientHeight"] as const);
  // A hidden box has no room. Nor has one in its first render, which is measured before it is painted.
  const view = useRef({ start: 0, room: 0, seen: "", isDue: false }).current;
  const [, show] = useState({});
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    const measure = (): void => {
      const [start, room] = [element[offset], element[size]];
      if (start === view.start && room === view.room) return;
      Object.assign(view, { start, room });
      show({});
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    measure();
    return () => observer.disconnect();
  }, []);

  const seen = [sight?.from, sight?.length, view.room].join();
  if (sight && view.room > 0 && seen !== view.seen) {
    const { from, length, covered = 0 } = sight;
    if (from < view.start + covered || from + length > view.start + view.room) {
      view.start = Math.max(0, Math.round(from + length / 2 - (view.room + covered) / 2));
      view.isDue = true;
    }
  }
  view.seen = seen;
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !view.isDue) return;
    element[offset] = view.start;
    view.isDue = false;
    // Near its end the box scrolls less far, and may not move at all.
    if (Math.abs(element[offset] - view.start) < 1) return;
    view.start = element[offset];
    show({});
  });
  return { box, start: view.start, end: view.start + view.room };
}

/** The items of a row or a column that are in view or near it, so that scrolling shows no blank. */
export function nearView({ start, end }: Stretch, pitch: number, count: number): number[] {
  const spare = 2;
  const last = Math.min(count, Math.ceil(end / pitch) + spare);
  const first = Math.max(0, Math.min(Math.floor(start / pitch), last - Math.ceil((end - start) / pitch)) - spare);
  return Array.from({ length: last - first }, (_, at) => first + at);
}
