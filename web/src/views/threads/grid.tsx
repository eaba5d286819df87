// The map of the whole grid, with the brackets that lead to the selected thread.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Bracket, BracketPart, GridMap, Selection } from "warpglass-wasm";
import { t, Words } from "../../i18n/words.tsx";
import { useCamera } from "../../maps/camera.ts";
import { CellMap, ZoomButtons } from "../../maps/cell-map.tsx";
import { pointIn } from "../../maps/gestures.ts";
import { type Pair, perAxis } from "../../maps/scene.ts";
import { ACTIVITIES, type Change, type Controls, clamp, classes, Figure, Legend, Note, useWidth } from "../parts.tsx";
import { dimensionsOf, Geometry, selectThread, threadIndex } from "./geometry.ts";
import { latticeOf, layoutOf, sceneOf, TALLEST } from "./layout.ts";

/** The room that the brackets take, left of the cells. */
const AXIS = 42;

interface Props {
  map: GridMap;
  label: string;
  lit: BracketPart | undefined;
  controls: Controls;
}

export function Grid({ map, label, lit, controls }: Props): JSX.Element {
  const [box, width] = useWidth();
  const room: Pair = [width - AXIS - 4, TALLEST];
  const beside = controls.beside?.picture;
  const other = beside?.tab === "threads" ? beside.view.grid : undefined;
  const layout = useMemo(() => layoutOf(map, other, room[0]), [map, other, width]);
  const camera = useCamera(latticeOf(layout), room, { pitch: [layout.pitch, layout.pitch] }, (view) =>
    new Geometry(map, layout, view).centreOf(controls.selection),
  );
  const geometry = new Geometry(map, layout, camera);
  const { byThread, tile, tiles, perTile } = geometry;
  const initials = byThread && !map.byThread ? map.threads : map.cells;
  const gap = byThread ? layout.gap : 0;
  // A preview brings the same cells again, which need not be painted again.
  const scene = useMemo(
    () => sceneOf({ tile, tiles, gap }, perTile, initials),
    [initials, [tile, tiles, gap, perTile].join()],
  );

  const entries = useMemo(() => legend(map, byThread, initials), [map.stores, byThread, initials]);

  const [block, cell] = geometry.locate(controls.selection);
  const selected = perAxis(
    (axis) => geometry.tilePlace(block)[axis] * layout.tile[axis] + geometry.cellPlace(cell)[axis],
  );
  useEffect(
    () => camera.reveal(selected),
    [[controls.selection.block, controls.selection.warp, controls.selection.lane].join()],
  );
  const pick = (event: MouseEvent): Change | undefined =>
    geometry.threadAt(pointIn(event.currentTarget as Element, event), controls.selection);
  return (
    <div class="grid-map" ref={box}>
      <div class="grid-frame">
        {map.brackets.map((bracket, index) => (
          <Axis
            key={index}
            bracket={bracket}
            axis={index === 0 ? 0 : 1}
            lit={lit?.axis === index ? lit : undefined}
            geometry={geometry}
            controls={controls}
          />
        ))}
        <Figure
          class="grid-cells"
          label={`${label} ${t("map-keys")}`}
          controls={controls}
          previews={map.byThread}
          pick={pick}
          move={(from, across, down) => geometry.neighbour(from, across, down)}
        >
          <CellMap scene={scene} camera={camera} placement={geometry}>
            <BlockLabels geometry={geometry} shown={controls.previewed} />
            <svg width={camera.viewport[0]} height={camera.viewport[1]} aria-hidden="true">
              <Marks geometry={geometry} controls={controls} />
            </svg>
          </CellMap>
        </Figure>
      </div>
      <div class="grid-footer">
        <div class="grid-key">
          <Legend entries={entries} />
          <ZoomButtons camera={camera} />
        </div>
        <SlicePicker map={map} controls={controls} />
        <Note of={map.note} />
      </div>
    </div>
  );
}

function legend(map: GridMap, byThread: boolean, initials: string): [string, string][] {
  const unit = byThread ? "thread" : "block";
  const drawn = ACTIVITIES.filter((activity) => initials.includes(activity.charAt(0)));
  return [...drawn, "selected"].map((kind) => [
    kind,
    kind === "working" && !map.stores ? "view-runs" : `view-${unit}-${kind}`,
  ]);
}

interface AxisProps {
  bracket: Bracket;
  axis: 0 | 1;
  lit: BracketPart | undefined;
  geometry: Geometry;
  controls: Controls;
}

function Axis({ bracket, axis, lit, geometry, controls }: AxisProps): JSX.Element {
  const [tile, cell] = geometry.locate(controls.previewed);
  const start = geometry.tileCorner(tile)[axis];
  const end = geometry.cellCorner(tile, cell)[axis];
  const skipped = geometry.tilePlace(tile)[axis];
  const [origin, length] = [geometry.origin[axis], geometry.viewport[axis]];
  const measures = geometry.measurable;
  // Where a block's threads wrap, the way to one of them is no distance along the axis.
  const exact = geometry.byThread && !(geometry.wraps && geometry.tile[1] > 1);
  // Only what is in view.
  const span = (from: number, size: number): Record<string, string> => ({
    "--from": `${clamp(from, 0, length)}px`,
    "--length": `${clamp(from + size, 0, length) - clamp(from, 0, length)}px`,
  });
  const skips = classes("skip", lit?.skips === true && "lit");
  const then = classes("then", lit?.skips === false && "lit");
  const separate = geometry.tileSize(axis) >= 12;
  return (
    <div class={axis === 0 ? "axis across" : "axis down"} style={span(0, length)}>
      <div class="axis-labels" style={span(0, measures ? start : 0)}>
        <span class={skips}>
          <Words of={bracket.skip} />
        </span>
        <span class={then}>
          <Words of={bracket.then} />
        </span>
      </div>
      {measures && (
        <div class="axis-spans">
          {separate
            ? geometry
                .visible(axis)
                .filter((index) => index < skipped)
                .map((index) => (
                  <i
                    key={index}
                    class={skips}
                    style={span(origin + index * geometry.stride(axis), geometry.tileSize(axis) - 1)}
                  />
                ))
            : skipped > 0 && <i class={skips} style={span(0, start - 1)} />}
          <i class={then} style={span(start, exact ? end - start : geometry.tileSize(axis) - 1)} />
        </div>
      )}
    </div>
  );
}

function BlockLabels({ geometry, shown }: { geometry: Geometry; shown: Selection }): JSX.Element | null {
  const { map } = geometry;
  const avoid = geometry.cellCorner(...geometry.locate(shown));
  const dimensions = dimensionsOf(map.gridSize);
  const [width, height] = [geometry.tileSize(0), geometry.tileSize(1)];
  if (width < 22 * dimensions + 4 || height < 22) return null;
  const tiles = geometry
    .visible(1)
    .flatMap((row) => geometry.visible(0).map((column) => row * geometry.tiles[0] + column));
  return (
    <div class="block-labels" aria-hidden="true">
      {tiles
        .filter((tile) => tile < map.count[0] * map.count[1])
        .map((tile) => {
          const [x, y] = geometry.tileCorner(tile);
          const [left, top] = [x + width / 2, y + height / 2];
          const reach = geometry.pitch[0] / 2;
          const hides = Math.abs(avoid[0] + reach - left) < 36 + reach && Math.abs(avoid[1] + reach - top) < 10 + reach;
          const index = [...geometry.blockOf(tile), shown.block[2]].slice(0, dimensions).join(", ");
          const block = dimensions === 1 ? index : `(${index})`;
          const named = width > 90 && (tile === 0 || dimensions === 1);
          return (
            <span key={tile} hidden={hides && geometry.byThread} style={{ left: `${left}px`, top: `${top}px` }}>
              {named ? t("view-block-label", { block }) : block}
            </span>
          );
        })}
    </div>
  );
}

function Marks({ geometry, controls }: { geometry: Geometry; controls: Controls }): JSX.Element {
  const [tile, cell] = geometry.locate(controls.previewed);
  const [left, top] = geometry.tileCorner(tile);
  const [side, height] = perAxis((axis) => Math.max(geometry.pitch[axis] - 1, 1));
  const square = ([x, y]: [number, number], grow: number): Record<string, number> => ({
    x: x - grow,
    y: y - grow,
    width: side + 2 * grow,
    height: height + 2 * grow,
    rx: 2,
  });
  const previewed = geometry.cellCorner(tile, cell);
  const [x, y] = [previewed[0] + side / 2, previewed[1] + height / 2];
  const counted = geometry.wraps && geometry.tile[1] > 1;
  return (
    <>
      {geometry.measurable && !counted && <path class="guide" d={`M${x} -8V${y}`} />}
      {!geometry.wraps && <path class="guide" d={`M-8 ${y}H${x}`} />}
      {counted && (
        <path
          class="counted"
          d={`M${left} ${top}h${geometry.tileSize(0) - 1}V${previewed[1]}H${previewed[0]}v${side}H${left}z`}
        />
      )}
      <rect
        class="ring"
        x={left - 2.5}
        y={top - 2.5}
        width={geometry.tileSize(0) + 4}
        height={geometry.tileSize(1) + 4}
        rx={4}
      />
      <rect class="ring" {...square(previewed, 0)} />
      <rect class="chosen" {...square(geometry.cellCorner(...geometry.locate(controls.selection)), 1)} />
    </>
  );
}

function SlicePicker({ map, controls }: { map: GridMap; controls: Controls }): JSX.Element | null {
  const depth = map.blockSize[2];
  const slices = map.gridSize[2] * depth;
  if (slices === 1) return null;
  const { block, warp, lane } = controls.selection;
  const [x, y, z] = threadIndex(map, warp, lane);
  const go = (slice: number): void =>
    controls.select(selectThread(map, [block[0], block[1], Math.floor(slice / depth)], [x, y, slice % depth]));
  return (
    <label class="slice-picker">
      {t("view-slice")}
      <input
        type="range"
        max={slices - 1}
        value={block[2] * depth + z}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <Words code="view-slice-value" args={{ block: String(block[2]), thread: String(z) }} />
    </label>
  );
}
