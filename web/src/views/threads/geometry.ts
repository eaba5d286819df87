// Where each block and thread of the grid is drawn.
import type { GridMap, Selection } from "warpglass-wasm";
import { type Axis, type Pair, type Placement, perAxis } from "../../maps/scene.ts";
import { type Change, clamp } from "../parts.tsx";
import type { Layout } from "./layout.ts";

export type Triple = [number, number, number];

/** Smaller threads are drawn as their blocks. */
const SMALLEST_THREAD = 2.5;

export function dimensionsOf([, height, depth]: Triple): number {
  return depth > 1 ? 3 : height > 1 ? 2 : 1;
}

export function threadIndex(map: Pick<GridMap, "blockSize" | "warpWidth">, warp: number, lane: number): Triple {
  const [width, height] = map.blockSize;
  const linear = warp * map.warpWidth + lane;
  return [linear % width, Math.floor(linear / width) % height, Math.floor(linear / (width * height))];
}

export function selectThread(map: GridMap, block: Triple, [x, y, z]: Triple): Change {
  const linear = (z * map.blockSize[1] + y) * map.blockSize[0] + x;
  return { block, warp: Math.floor(linear / map.warpWidth), lane: linear % map.warpWidth };
}

/** A layout as the camera sees it, in pixels from the corner of the viewport. */
export class Geometry implements Placement {
  readonly map: GridMap;
  readonly wraps: boolean;
  /** Whether a cell is a thread or a block, at this zoom. */
  readonly byThread: boolean;
  /** Cells in a block. */
  readonly perTile: number;
  readonly tile: Pair;
  readonly tiles: Pair;
  readonly pitch: Pair;
  readonly origin: Pair;
  readonly viewport: Pair;
  /** The room between tiles. */
  readonly gap: number;

  constructor(map: GridMap, { tile, tiles, gap }: Layout, { pitch, origin, viewport }: Placement) {
    this.map = map;
    this.wraps = map.brackets.length === 1;
    this.byThread = map.byThread || (map.threads !== "" && pitch[0] >= SMALLEST_THREAD);
    this.perTile = this.byThread ? map.blockSize[0] * map.blockSize[1] : 1;
    this.tile = this.byThread ? tile : [1, 1];
    this.tiles = tiles;
    this.pitch = this.byThread ? pitch : perAxis((axis) => pitch[axis] * (tile[axis] + gap));
    this.origin = origin;
    this.viewport = viewport;
    this.gap = this.byThread ? gap * pitch[0] : 0;
  }

  /** Whether the blocks that a thread skips lie along an axis, where brackets can measure them. */
  get measurable(): boolean {
    return !this.wraps || this.tiles[1] === 1;
  }

  tileSize(axis: Axis): number {
    return this.tile[axis] * this.pitch[axis];
  }

  stride(axis: Axis): number {
    return this.tileSize(axis) + this.gap;
  }

  /** The columns or rows of tiles that are in view. */
  visible(axis: Axis): number[] {
    const [first = 0, last = 0] = [0, this.viewport[axis]].map((at) => this.split(at, axis)[0]);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }

  /** The tile and the cell in it that are nearest to a point, along an axis. */
  private split(at: number, axis: Axis): Pair {
    const distance = at - this.origin[axis];
    const tile = clamp(Math.floor(distance / this.stride(axis)), 0, this.tiles[axis] - 1);
    return [tile, clamp(Math.floor((distance - tile * this.stride(axis)) / this.pitch[axis]), 0, this.tile[axis] - 1)];
  }

  tilePlace(tile: number): Pair {
    return [tile % this.tiles[0], Math.floor(tile / this.tiles[0])];
  }

  tileCorner(tile: number): Pair {
    return perAxis((axis) => this.origin[axis] + this.tilePlace(tile)[axis] * this.stride(axis));
  }

  cellPlace(cell: number): Pair {
    return [cell % this.tile[0], Math.floor(cell / this.tile[0])];
  }

  cellCorner(tile: number, cell: number): Pair {
    return perAxis((axis) => this.tileCorner(tile)[axis] + this.cellPlace(cell)[axis] * this.pitch[axis]);
  }

  blockOf(tile: number): Pair {
    const { first, count } = this.map;
    return [first[0] + (tile % count[0]), first[1] + Math.floor(tile / count[0])];
  }

  /** The tile and the cell of a thread. */
  locate({ block, warp, lane }: Selection): Pair {
    const { first, count, blockSize } = this.map;
    const [x, y] = threadIndex(this.map, warp, lane);
    return [(block[1] - first[1]) * count[0] + block[0] - first[0], this.byThread ? y * blockSize[0] + x : 0];
  }

  centreOf(selection: Selection): Pair {
    return perAxis((axis) => this.cellCorner(...this.locate(selection))[axis] + this.pitch[axis] / 2);
  }

  /** The thread drawn at a point, in the z slice of `current`. */
  threadAt([x, y]: Pair, current: Selection): Change | undefined {
    const [[tileX, cellX], [tileY, cellY]] = [this.split(x, 0), this.split(y, 1)];
    const [tile, cell] = [tileY * this.tiles[0] + tileX, cellY * this.tile[0] + cellX];
    if (cell >= this.perTile || tile >= this.map.count[0] * this.map.count[1]) return undefined;
    const block: Triple = [...this.blockOf(tile), current.block[2]];
    if (!this.byThread) return { block };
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
      const unit = this.byThread ? 1 : map.blockSize[axis];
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
