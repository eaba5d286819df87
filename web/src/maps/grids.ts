// A scene's cells as a plain grid of numbers, thinned out to no more than the screen can show.
import { KIND, type Kind, type Pair, perAxis, type Run, type Scene } from "./scene.ts";

/** Each entry stands for `2 ** shift` cells along each axis. */
export interface Grid {
  /** The entry of the whole scene that is this grid's first. */
  first: Pair;
  size: Pair;
  /** Kinds, or colours with red in the lowest byte. */
  entries: Uint32Array<ArrayBuffer>;
}

const thinned = new WeakMap<Scene, Map<string, Grid>>();

/** Covers at least the entries from `first` to `last`. */
export function gridOf(scene: Scene, shift: Pair, first: Pair, last: Pair): Grid {
  const { cells } = scene;
  if ("runs" in cells) return rasterized(cells.background, cells.runs, shift, first, last);
  const known = thinned.get(scene) ?? new Map<string, Grid>();
  const grid =
    known.get(shift.join()) ??
    ("kinds" in cells ? highest(cells.kinds, scene.size, shift) : mean(cells.colours, scene.size, shift));
  thinned.set(scene, known.set(shift.join(), grid));
  return grid;
}

function blank(cells: Pair, shift: Pair): Grid {
  const size = perAxis((axis) => Math.ceil(cells[axis] / 2 ** shift[axis]));
  return { first: [0, 0], size, entries: new Uint32Array(size[0] * size[1]) };
}

function highest(kinds: Uint8Array, [columns, rows]: Pair, shift: Pair): Grid {
  const grid = blank([columns, rows], shift);
  const { entries, size } = grid;
  for (let row = 0; row < rows; row++) {
    const start = (row >> shift[1]) * size[0];
    for (let column = 0; column < columns; column++) {
      const at = start + (column >> shift[0]);
      entries[at] = Math.max(entries[at] ?? 0, kinds[row * columns + column] ?? 0);
    }
  }
  return grid;
}

function mean(colours: Uint8ClampedArray, [columns, rows]: Pair, shift: Pair): Grid {
  const grid = blank([columns, rows], shift);
  const channels = new Uint8ClampedArray(grid.entries.buffer);
  const [across, down] = perAxis((axis) => 2 ** shift[axis]);
  const [words, sums] = [new Uint32Array(colours.buffer), new Float64Array(4 * grid.size[0])];
  for (let top = 0; top < rows; top += down) {
    const bottom = Math.min(top + down, rows);
    sums.fill(0);
    for (let row = top; row < bottom; row++) addRow(sums, words.subarray(row * columns, (row + 1) * columns), across);
    const start = (top >> shift[1]) * sums.length;
    for (let at = 0; at < sums.length; at++) {
      channels[start + at] = (sums[at] ?? 0) / (Math.min(across, columns - (at >> 2) * across) * (bottom - top));
    }
  }
  return grid;
}

function addRow(sums: Float64Array, colours: Uint32Array, across: number): void {
  for (let left = 0, at = 0; left < colours.length; left += across, at += 4) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let column = Math.min(left + across, colours.length) - 1; column >= left; column--) {
      const colour = colours[column] as number;
      red += colour & 255;
      green += (colour >>> 8) & 255;
      blue += (colour >>> 16) & 255;
      alpha += colour >>> 24;
    }
    (sums[at] as number) += red;
    (sums[at + 1] as number) += green;
    (sums[at + 2] as number) += blue;
    (sums[at + 3] as number) += alpha;
  }
}

function rasterized(background: Kind, runs: Run[], shift: Pair, first: Pair, last: Pair): Grid {
  const size = perAxis((axis) => last[axis] - first[axis] + 1);
  const entries = new Uint32Array(size[0] * size[1]).fill(background);
  const entry = (axis: 0 | 1, cell: number): number => Math.floor(cell / 2 ** shift[axis]) - first[axis];
  for (const { row, column, length, kind } of runs) {
    const line = entry(1, row);
    // A hole is left out where it would wipe out cells that share its entries.
    if (line < 0 || line >= size[1] || (kind === KIND.none && shift[1] > 0)) continue;
    const [from, to] = [Math.max(entry(0, column), 0), Math.min(entry(0, column + length - 1) + 1, size[0])];
    if (from < to) entries.fill(kind, line * size[0] + from, line * size[0] + to);
  }
  return { first, size, entries };
}
