// Panning and zooming by mouse, touch and keyboard.
import { clamp } from "../views/parts.tsx";
import type { Camera } from "./camera.ts";
import { type Pair, perAxis } from "./scene.ts";

export const ZOOM_STEP = 2;

/** A pointer that moves less than this, in pixels, clicks. */
const DRAG_THRESHOLD = 4;
/** What a key pans by, as a share of the viewport. */
const PAN_SHARE = 0.25;
const PANS: Record<string, Pair> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function pointIn(element: Element, event: MouseEvent): Pair {
  const { left, top } = element.getBoundingClientRect();
  // Present mode enlarges the pictures.
  const zoom = element.currentCSSZoom ?? 1;
  return [(event.clientX - left) / zoom, (event.clientY - top) / zoom];
}

/** Listens until the signal aborts. Keys are heard on the map if it takes the focus, or else on what does around it. */
export function followGestures(map: HTMLElement, camera: () => Camera, signal: AbortSignal): void {
  followPointers(map, camera, signal);
  // A trackpad's pinch arrives as a wheel with Ctrl. A plain wheel is left to scroll the page.
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera().zoom(2 ** clamp(-event.deltaY / 60, -0.5, 0.5), pointIn(map, event));
  };
  map.addEventListener("wheel", onWheel, { signal, passive: false });

  const focused = map.closest<HTMLElement>("[tabindex]");
  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Around a map that has a selection, the bare arrows move that.
    const pan = event.shiftKey || focused === map ? PANS[event.key] : undefined;
    if (pan) camera().pan(perAxis((axis) => pan[axis] * camera().viewport[axis] * PAN_SHARE));
    else if (event.key === "+" || event.key === "=") camera().zoom(ZOOM_STEP);
    else if (event.key === "-") camera().zoom(1 / ZOOM_STEP);
    else if (event.key === "0") camera().goHome();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  focused?.addEventListener("keydown", onKey, { signal, capture: true });
}

function followPointers(map: HTMLElement, camera: () => Camera, signal: AbortSignal): void {
  const down = new Map<number, Pair>();
  let hasDragged = false;
  const onDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    if (event.isPrimary) down.clear();
    hasDragged = down.size > 0;
    down.set(event.pointerId, pointIn(map, event));
  };
  const onMove = (event: PointerEvent): void => {
    const [from, to] = [down.get(event.pointerId), pointIn(map, event)];
    if (!from || event.buttons === 0 || (!hasDragged && apart(from, to) < DRAG_THRESHOLD)) return;
    hasDragged = true;
    map.setPointerCapture(event.pointerId);
    event.stopPropagation();
    const [, other] = [...down].find(([id]) => id !== event.pointerId) ?? [];
    down.set(event.pointerId, to);
    camera().pan(perAxis((axis) => (to[axis] - from[axis]) / down.size));
    if (!other) return;
    const middle = perAxis((axis) => (to[axis] + other[axis]) / 2);
    camera().zoom(apart(to, other) / Math.max(1, apart(from, other)), middle);
  };
  const onUp = (event: PointerEvent): void => void down.delete(event.pointerId);
  map.addEventListener("pointerdown", onDown, { signal });
  map.addEventListener("pointermove", onMove, { signal });
  map.addEventListener("pointerup", onUp, { signal });
  map.addEventListener("pointercancel", onUp, { signal });
  map.addEventListener("click", (event) => hasDragged && event.stopImmediatePropagation(), { signal, capture: true });
}

function apart(one: Pair, other: Pair): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
