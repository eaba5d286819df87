// Turns a scene and a placement into look-up tables, from which either painter gets the same pixels.
import { type Grid, gridOf } from "./grids.ts";
import { type Axis, cellAlong, extent, type Pair, type Placement, perAxis, type Scene } from "./scene.ts";
import { type Sprites, spritesOf } from "./sprites.ts";

/**
 * The pixel at (x, y) is clear if `columns[2x]` or `rows[2y]` is negative, and otherwise those two name an entry of
 * the grid. That is its colour, or names its sprite, in which `columns[2x + 1]` and `rows[2y + 1]` name the pixel.
 */
export interface Frame {
  /** In device pixels. */
  size: Pair;
  columns: Int32Array<ArrayBuffer>;
  rows: Int32Array<ArrayBuffer>;
  grid: Grid;
  sprites: Sprites | undefined;
}

export interface Painter {
  paint(frame: Frame): void;
  release(): void;
}

// In CSS pixels.
/** However far out the map is zoomed, a cell that matters is this large. */
const SMALLEST_MARK = 1.5;
const SMALLEST_WITH_SEAM = 3;
/** A picture keeps its cells together for longer. */
const SMALLEST_COLOUR_WITH_SEAM = 12;

export function frameOf(scene: Scene, placement: Placement): Frame {
  const { pitch, viewport } = placement;
  const isColoured = "colours" in scene.cells;
  const smallest = isColoured ? 0.75 / devicePixelRatio : SMALLEST_MARK;
  const shift = perAxis((axis) => Math.max(0, Math.ceil(Math.log2(smallest / pitch[axis]))));
  const hasSeam = Math.min(...pitch) > (isColoured ? SMALLEST_COLOUR_WITH_SEAM : SMALLEST_WITH_SEAM);
  const seam = hasSeam ? Math.max(1, Math.round(devicePixelRatio)) : 0;
  const sprite = perAxis((axis) => (hasSeam ? Math.ceil(pitch[axis] * devicePixelRatio) - seam : 1));
  const size = perAxis((axis) => Math.max(1, Math.round(viewport[axis] * devicePixelRatio)));

  const table = (axis: Axis): Int32Array<ArrayBuffer> =>
    lookUp(scene, placement, axis, size[axis], { shift: shift[axis], seam, sprite: sprite[axis] });
  const tables = [table(0), table(1)] as const;
  const shown = tables.map((entries) => entries.filter((entry, at) => at % 2 === 0 && entry >= 0));
  const [first, last] = [perAxis((axis) => shown[axis]?.[0] ?? 0), perAxis((axis) => shown[axis]?.at(-1) ?? 0)];
  const grid = gridOf(scene, shift, first, last);
  const [columns, rows] = ([0, 1] as const).map((axis) =>
    tables[axis].map((entry, at) => (at % 2 === 0 && entry >= 0 ? entry - grid.first[axis] : entry)),
  ) as [Int32Array<ArrayBuffer>, Int32Array<ArrayBuffer>];
  return { size, columns, rows, grid, sprites: isColoured ? undefined : spritesOf(sprite) };
}

interface Detail {
  shift: number;
  /** Clear pixels at the end of each cell. */
  seam: number;
  sprite: number;
}

function lookUp(
  scene: Scene,
  placement: Placement,
  axis: Axis,
  pixels: number,
  detail: Detail,
): Int32Array<ArrayBuffer> {
  const pitch = placement.pitch[axis] * devicePixelRatio;
  const origin = placement.origin[axis] * devicePixelRatio;
  // Gaps that are thinner than a pixel would only flicker.
  const closesGaps = (scene.tiles?.gap ?? 0) * pitch < 1;
  const [whole, stretch] = [{ ...scene, tiles: undefined }, scene.size[axis] / extent(scene, axis)];
  const table = new Int32Array(2 * pixels).fill(-1);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const pitches = (pixel + 0.5 - origin) / pitch;
    const cell = closesGaps ? cellAlong(whole, axis, pitches * stretch) : cellAlong(scene, axis, pitches);
    if (cell === undefined) continue;
    const inside = (cell % 1) * pitch;
    if (inside >= pitch - detail.seam) continue;
    table[2 * pixel] = Math.floor(cell / 2 ** detail.shift);
    table[2 * pixel + 1] = Math.min(Math.floor(inside), detail.sprite - 1);
  }
  return table;
}
