// One small picture for each kind of cell, in the theme's colours. Each colour comes with its second cue.
import { KIND, type Pair } from "./scene.ts";

export interface Sprites {
  /** In device pixels. */
  size: Pair;
  /** The pictures one below the other, in the order of `KIND`. */
  pixels: Uint32Array<ArrayBuffer>;
}

type Name = Exclude<keyof typeof KIND, "none">;

/** For cells that are too small for a pattern. */
const PLAIN: Record<Name, string> = {
  absent: "--bg-sunken",
  working: "--work-mid",
  mixed: "--work-soft",
  idle: "--idle",
  wasted: "--waste-mid",
  used: "--work",
  faulted: "--error",
};

const SMALLEST_PATTERNED = 4;

/** A step or an edit seldom changes the size of a cell. */
const MOST_KEPT = 16;
const kept = new Map<string, Sprites>();

export function spritesOf(size: Pair): Sprites {
  const key = [size, devicePixelRatio, Object.values(document.documentElement.dataset)].join();
  if (!kept.has(key) && kept.size >= MOST_KEPT) kept.clear();
  const sprites = kept.get(key) ?? paintSprites(size);
  kept.set(key, sprites);
  return sprites;
}

function paintSprites(size: Pair): Sprites {
  const style = getComputedStyle(document.documentElement);
  const canvas = new OffscreenCanvas(size[0], size[1] * Object.keys(KIND).length);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return { size, pixels: new Uint32Array(canvas.width * canvas.height) };
  const [width, height] = [size[0] / devicePixelRatio, size[1] / devicePixelRatio];
  for (const name of Object.keys(PLAIN) as Name[]) {
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, KIND[name] * size[1]);
    paintCell(context, name, width, height, (token) => style.getPropertyValue(token));
    context.restore();
  }
  return { size, pixels: new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer) };
}

function paintCell(
  context: OffscreenCanvasRenderingContext2D,
  name: Name,
  width: number,
  height: number,
  colour: (token: string) => string,
): void {
  const fill = (path: Path2D, token: string): void => {
    context.fillStyle = colour(token);
    context.fill(path);
  };
  const stroke = (path: Path2D, token: string, thickness: number): void => {
    context.strokeStyle = colour(token);
    context.lineWidth = thickness;
    context.stroke(path);
  };
  const side = Math.min(width, height);
  const outline = new Path2D();
  outline.roundRect(0, 0, width, height, side > 7 ? 2 : 0);
  context.clip(outline);
  const isPatterned = side >= SMALLEST_PATTERNED;
  if (isPatterned && (name === "idle" || name === "mixed")) {
    const hatch = new Path2D();
    for (let x = 0; x < width + height; x += 4) hatch.addPath(new Path2D(`M${x} 0l${-height} ${height}`));
    stroke(hatch, "--idle", 0.8);
    stroke(outline, "--line", 2);
    if (name === "mixed") fill(new Path2D(`M0 0H${width}L0 ${height}z`), "--work-mid");
  } else if (isPatterned && name === "faulted") {
    const [x, y, arm] = [width / 2, height / 2, side / 4];
    fill(outline, "--error-soft");
    stroke(
      new Path2D(`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`),
      "--error",
      1.5,
    );
  } else {
    fill(outline, PLAIN[name]);
  }
  if (name === "wasted" && side >= 2) {
    context.fillStyle = colour("--waste");
    const step = Math.min(5, side);
    const dot = Math.min(1.5, side / 3);
    for (let x = (step - dot) / 2; x < width; x += step) {
      for (let y = (step - dot) / 2; y < height; y += step) context.fillRect(x, y, dot, dot);
    }
  }
}
