// Where each block and thread of the grid is drawn.
import type { GridMap, Selection } from "warpglass-wasm";
import { type Change, clamp } from "../parts.tsx";

export type Triple = [number, number, number];
export type Pair = [number, number];

const TALLEST = 356;
const LARGEST_CELL = 26;

export function threadIndex(map: GridMap, warp: number, lane: number): Triple {
  const [width, height] = map.blockSize;
  const linear = warp * map.warpWidth + lane;
  return [linear % width, Math.floor(linear / width) % height, Math.floor(linear / (width * height))];
}

export function selectThread(map: GridMap, block: Triple, [x, y, z]: Triple): Change {
  const linear = (z * map.blockSize[1] + y) * map.blockSize[0] + x;
  return { block, warp: Math.floor(linear / map.warpWidth), lane: linear % map.warpWidth };
}

/** Blocks are tiles of cells. A one-dimensional grid wraps, both its blocks and the threads within one. */
export class Geometry {
  readonly map: GridMap;
  readonly wraps: boolean;
  /** Cells in a block. */
  readonly perTile: number;
  readonly tile: Pair;
  readonly tiles: Pair;
  /** From one cell to the next, and the room between tiles. */
  readonly pitch: number;
  readonly gap: number;

  private constructor(map: GridMap, width: number, tileColumns: number, across: number) {
    this.map = map;
    this.wraps = map.brackets.length === 1;
    this.perTile = map.byThread ? map.blockSize[0] * map.blockSize[1] : 1;
    this.tile = [tileColumns, Math.ceil(this.perTile / tileColumns)];
    this.tiles = [across, Math.ceil((map.count[0] * map.count[1]) / across)];
    const gapShare = this.perTile > 1 ? 0.55 : 0;
    const fit = (room: number, axis: 0 | 1): number =>
      room / (this.tiles[axis] * (this.tile[axis] + gapShare) - gapShare);
    const pitch = Math.min(fit(width, 0), fit(TALLEST, 1), LARGEST_CELL * (map.byThread ? 1 : 2));
    this.pitch = Math.max(2, Math.floor(pitch));
    this.gap = Math.floor(this.pitch * gapShare);
  }

  static fitting(map: GridMap, width: number): Geometry {
    const columns = map.byThread ? map.blockSize[0] : 1;
    if (map.brackets.length > 1) return new Geometry(map, width, columns, map.count[0]);
    const candidates = [8, 16, 32, 64, 128].flatMap((most) =>
      [1, 2, 4, 8, 10, 16, 32, 50, 64, 100, 128].map(
        (across) => new Geometry(map, width, Math.min(columns, most), Math.min(across, map.count[0])),
      ),
    );
    // A single row of blocks can carry the brackets, which is worth smaller cells.
    const score = ({ pitch, tiles }: Geometry): number => pitch * (tiles[1] === 1 && pitch >= 6 ? 2.2 : 1);
    return candidates.reduce((best, other) => (score(other) >= score(best) ? other : best));
  }

  /** Whether the blocks that a thread skips lie along an axis, where brackets can measure them. */
  get measurable(): boolean {
    return !this.wraps || this.tiles[1] === 1;
  }

  tileSize(axis: 0 | 1): number {
    return this.tile[axis] * this.pitch;
  }

  stride(axis: 0 | 1): number {
    return this.tileSize(axis) + this.gap;
  }

  size(axis: 0 | 1): number {
    return this.tiles[axis] * this.stride(axis) - this.gap;
  }

  tileCorner(tile: number): Pair {
    return [(tile % this.tiles[0]) * this.stride(0), Math.floor(tile / this.tiles[0]) * this.stride(1)];
  }

  cellCorner(tile: number, cell: number): Pair {
    const [x, y] = this.tileCorner(tile);
    return [x + (cell % this.tile[0]) * this.pitch, y + Math.floor(cell / this.tile[0]) * this.pitch];
  }

  blockOf(tile: number): Pair {
    const { first, count } = this.map;
    return [first[0] + (tile % count[0]), first[1] + Math.floor(tile / count[0])];
  }

  /** The tile and the cell of a thread. */
  locate({ block, warp, lane }: Selection): Pair {
    const { first, count, blockSize } = this.map;
    const [x, y] = threadIndex(this.map, warp, lane);
    return [(block[1] - first[1]) * count[0] + block[0] - first[0], this.map.byThread ? y * blockSize[0] + x : 0];
  }

  /** The thread drawn at a point, in the z slice of `current`. */
  threadAt([x, y]: Pair, current: Selection): Change | undefined {
    const split = (at: number, axis: 0 | 1): Pair => {
      const tile = clamp(Math.floor(at / this.stride(axis)), 0, this.tiles[axis] - 1);
      return [tile, clamp(Math.floor((at - tile * this.stride(axis)) / this.pitch), 0, this.tile[axis] - 1)];
    };
    const [[tileX, cellX], [tileY, cellY]] = [split(x, 0), split(y, 1)];
    const [tile, cell] = [tileY * this.tiles[0] + tileX, cellY * this.tile[0] + cellX];
    if (cell >= this.perTile || tile * this.perTile >= this.map.cells.length) return undefined;
    const block: Triple = [...this.blockOf(tile), current.block[2]];
    if (!this.map.byThread) return { block };
    const [, , z] = threadIndex(this.map, current.warp, current.lane);
    const width = this.map.blockSize[0];
    return selectThread(this.map, block, [cell % width, Math.floor(cell / width), z]);
  }

  /** The thread in the next cell, which may lie beyond the part that is drawn. */
  neighbour(current: Selection, across: number, down: number): Change {
    const { map } = this;
    const thread = threadIndex(map, current.warp, current.lane);
    const block: Triple = [...current.block];
    const advance = (axis: 0 | 1, cells: number): void => {
      const unit = map.byThread ? 1 : map.blockSize[axis];
      const place = block[axis] * map.blockSize[axis] + thread[axis] + cells * unit;
      if (place < 0 || place >= map.gridSize[axis] * map.blockSize[axis]) return;
      block[axis] = Math.floor(place / map.blockSize[axis]);
      thread[axis] = place % map.blockSize[axis];
    };
    advance(0, across);
    if (!this.wraps) advance(1, down);
    else advance(0, down * (this.tile[1] > 1 ? this.tile[0] : this.tile[0] * this.tiles[0]));
    return selectThread(map, block, thread);
  }
}
