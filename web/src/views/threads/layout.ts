// How the grid's blocks and threads are arranged, and the scenes that show them.
import type { GridMap } from "warpglass-wasm";
import { KIND, type Lattice, type Pair, perAxis, type Scene } from "../../maps/scene.ts";
import { ACTIVITIES } from "../parts.tsx";

export const TALLEST = 356;
const LARGEST_CELL = 26;
const GAP = 0.55;

/** Blocks are tiles of cells. A one-dimensional grid wraps, both its blocks and the threads within one. */
export interface Layout {
  /** One cell, if the map has no threads. */
  tile: Pair;
  tiles: Pair;
  /** Between tiles, in cells. */
  gap: number;
  /** Pixels from one cell to the next, before any zooming. */
  pitch: number;
}

function arranged(map: GridMap, width: number, tileColumns: number, across: number, most = Infinity): Layout {
  const perTile = map.byThread || map.threads ? map.blockSize[0] * map.blockSize[1] : 1;
  const tile: Pair = [tileColumns, Math.ceil(perTile / tileColumns)];
  const tiles: Pair = [across, Math.ceil((map.count[0] * map.count[1]) / across)];
  const gap = perTile > 1 ? GAP : 0;
  // What the first view shows as one square is a whole number of pixels wide, if it can be.
  const square = map.byThread ? 1 : tile[0] + gap;
  const fits = perAxis((axis) => (axis === 0 ? width : TALLEST) / (tiles[axis] * (tile[axis] + gap) - gap));
  const side = Math.min(Math.min(...fits, most) * square, LARGEST_CELL * (map.byThread ? 1 : 2));
  const pitch = (side >= 2 ? Math.floor(side) : side) / square;
  return { tile, tiles, gap: map.byThread ? Math.floor(pitch * gap) / pitch : gap, pitch };
}

function fitting(map: GridMap, width: number): Layout {
  const columns = map.byThread || map.threads ? map.blockSize[0] : 1;
  if (map.brackets.length > 1) return arranged(map, width, columns, map.count[0]);
  const tileColumns = map.byThread ? [8, 16, 32, 64, 128] : [2 ** Math.ceil(Math.log2(columns) / 2)];
  const candidates = tileColumns.flatMap((most) =>
    [1, 2, 4, 8, 10, 16, 32, 50, 64, 100, 128, 256, 512, 1024].map((across) =>
      arranged(map, width, Math.min(columns, most), Math.min(across, map.count[0])),
    ),
  );
  // A single row of blocks can carry the brackets, which is worth smaller cells.
  const score = ({ pitch, tile, tiles }: Layout): number =>
    pitch * (tiles[1] === 1 && pitch * (map.byThread ? 1 : tile[0]) >= 6 ? 2.2 : 1);
  return candidates.reduce((best, other) => (score(other) >= score(best) ? other : best));
}

/** No larger than another grid's layout, where a cell is the same thing in both. */
export function layoutOf(map: GridMap, other: GridMap | undefined, width: number): Layout {
  const layout = fitting(map, width);
  const isAlike = other?.byThread === map.byThread && !other.threads === !map.threads;
  const most = isAlike ? fitting(other, width).pitch : layout.pitch;
  return most < layout.pitch ? arranged(map, width, layout.tile[0], layout.tiles[0], most) : layout;
}

export function latticeOf({ tile, tiles, gap }: Omit<Layout, "pitch">): Lattice {
  return { size: perAxis((axis) => tile[axis] * tiles[axis]), tiles: { size: tile, gap } };
}

/** `initials` holds the first letter of each cell's activity, tile after tile. */
export function sceneOf(layout: Omit<Layout, "pitch">, perTile: number, initials: string): Scene {
  const { tile, tiles } = layout;
  const lattice = latticeOf(layout);
  const kindOf = new Uint8Array(128);
  for (const activity of ACTIVITIES) kindOf[activity.charCodeAt(0)] = KIND[activity];
  const kinds = new Uint8Array(lattice.size[0] * lattice.size[1]);
  for (let at = 0; at < initials.length; at++) {
    const block = Math.floor(at / perTile);
    const cell = at % perTile;
    const row = Math.floor(block / tiles[0]) * tile[1] + Math.floor(cell / tile[0]);
    kinds[row * lattice.size[0] + (block % tiles[0]) * tile[0] + (cell % tile[0])] =
      kindOf[initials.charCodeAt(at)] ?? 0;
  }
  return { ...lattice, cells: { kinds } };
}
