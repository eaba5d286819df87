// Draws the engine's sketch of an example's run, once the example is in sight.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Mark, Sketch } from "warpglass-wasm";
import type { Example } from "../course/content.ts";
import { useReply } from "../course/engine.ts";
import { isDark } from "../theme/theme.ts";

const [WIDTH, HEIGHT, MARGIN] = [384, 256, 16];
const TOKENS: Record<Mark, string | undefined> = {
  empty: undefined,
  idle: "--line-strong",
  copy: "--idle",
  work: "--work",
  waste: "--waste",
  error: "--error",
};

const sketches = new Map<string, Sketch>();

const watchers = new WeakMap<Element, (isInSight: boolean) => void>();
// One for all, since it reports in the gallery's order, and so the first examples are drawn first.
const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) watchers.get(target)?.(isIntersecting);
});

function draw(canvas: HTMLCanvasElement, { width, cells }: Sketch): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const style = getComputedStyle(canvas);
  const token = (mark: Mark): string | undefined => TOKENS[mark] && style.getPropertyValue(TOKENS[mark]);
  const isImage = cells.kind === "colours";
  const colours = isImage
    ? cells.values.map((rgb) => `#${rgb.toString(16).padStart(6, "0")}`)
    : cells.values.map(token);
  const height = Math.ceil(colours.length / width);
  const margin = isImage ? 0 : MARGIN;
  const size = Math.min((WIDTH - 2 * margin) / width, (HEIGHT - 2 * margin) / height);
  const [left, top] = [(WIDTH - size * width) / 2, (HEIGHT - size * height) / 2];
  const gap = !isImage && size >= 7 ? 1.5 : 0;
  context.fillStyle = isImage ? (colours[0] ?? "") : style.getPropertyValue("--bg-panel");
  context.fillRect(0, 0, WIDTH, HEIGHT);
  colours.forEach((colour, at) => {
    if (!colour) return;
    context.fillStyle = colour;
    const [x, y] = [left + (at % width) * size, top + Math.floor(at / width) * size].map(Math.round);
    context.fillRect(x ?? 0, y ?? 0, Math.ceil(size) - gap, Math.ceil(size) - gap);
  });
}

export function Thumbnail({ example: { id, document, picture } }: { example: Example }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isInSight, setInSight] = useState(false);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    watchers.set(element, setInSight);
    sight.observe(element);
    return () => sight.unobserve(element);
  }, []);
  const { reply } = useReply(isInSight && !sketches.has(id) ? { sketch: { document, subject: picture } } : undefined);
  if (reply?.kind === "sketch" && reply.value) sketches.set(id, reply.value);
  const sketch = sketches.get(id);
  useEffect(() => {
    if (canvas.current && sketch) draw(canvas.current, sketch);
  }, [sketch, isDark.value]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} class={sketch && "drawn"} />;
}
