// The map of the whole grid, with the brackets that lead to the selected thread.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Activity, Bracket, BracketPart, GridMap, Selection } from "warpglass-wasm";
import { t, Words } from "../../i18n/words.tsx";
import { type Change, type Controls, classes, Figure, Legend, Note, upTo, useWidth } from "../parts.tsx";
import { Geometry, selectThread, threadIndex } from "./geometry.ts";
import { paintCells } from "./paint.ts";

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
  // A preview brings the same cells in a new list, which need not be painted again.
  const identity = JSON.stringify([map.gridSize, map.blockSize, map.first, map.cells, width]);
  const geometry = useMemo(() => Geometry.fitting(map, width - AXIS - 4), [identity]);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const paint = (): void => void (canvas.current && paintCells(canvas.current, geometry));
    const theme = new MutationObserver(paint);
    theme.observe(document.documentElement, { attributes: true });
    paint();
    return () => theme.disconnect();
  }, [geometry]);

  const pick = (event: MouseEvent): Change | undefined => {
    const corner = canvas.current?.getBoundingClientRect();
    return corner && geometry.threadAt([event.clientX - corner.left, event.clientY - corner.top], controls.selection);
  };
  const size = { width: geometry.size(0), height: geometry.size(1) };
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
          label={label}
          controls={controls}
          previews={map.byThread}
          pick={pick}
          move={(from, across, down) => geometry.neighbour(from, across, down)}
        >
          <canvas ref={canvas} style={{ width: `${size.width}px`, height: `${size.height}px` }} />
          <BlockLabels geometry={geometry} shown={controls.previewed} />
          <svg {...size} aria-hidden="true">
            <Marks geometry={geometry} controls={controls} />
          </svg>
        </Figure>
      </div>
      <div class="grid-footer">
        <Legend entries={legend(map)} />
        <SlicePicker map={map} controls={controls} />
        <Note of={map.note} />
      </div>
    </div>
  );
}

function legend(map: GridMap): [string, string][] {
  const unit = map.byThread ? "thread" : "block";
  const kinds: Activity[] = ["working", "mixed", "idle", "faulted", "absent"];
  const drawn = kinds.filter((kind) => map.cells.includes(kind));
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
  const skipped = Math.round(start / geometry.stride(axis));
  const measures = geometry.measurable;
  // Where a block's threads wrap, the way to one of them is no distance along the axis.
  const exact = geometry.map.byThread && !(geometry.wraps && geometry.tile[1] > 1);
  const span = (from: number, length: number): Record<string, string> => ({
    "--from": `${from}px`,
    "--length": `${length}px`,
  });
  const skips = classes("skip", lit?.skips === true && "lit");
  const then = classes("then", lit?.skips === false && "lit");
  const separate = geometry.tileSize(axis) >= 12;
  return (
    <div class={axis === 0 ? "axis across" : "axis down"} style={span(0, geometry.size(axis))}>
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
            ? upTo(skipped).map((index) => (
                <i key={index} class={skips} style={span(index * geometry.stride(axis), geometry.tileSize(axis) - 1)} />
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
  const dimensions = map.gridSize[2] > 1 ? 3 : map.gridSize[1] > 1 ? 2 : 1;
  const [width, height] = [geometry.tileSize(0), geometry.tileSize(1)];
  if (width < 22 * dimensions + 4 || height < 22) return null;
  return (
    <div class="block-labels" aria-hidden="true">
      {upTo(map.count[0] * map.count[1]).map((tile) => {
        const [x, y] = geometry.tileCorner(tile);
        const [left, top] = [x + width / 2, y + height / 2];
        const reach = geometry.pitch / 2;
        const hides = Math.abs(avoid[0] + reach - left) < 36 + reach && Math.abs(avoid[1] + reach - top) < 10 + reach;
        const index = [...geometry.blockOf(tile), shown.block[2]].slice(0, dimensions).join(", ");
        const block = dimensions === 1 ? index : `(${index})`;
        const named = width > 90 && (tile === 0 || dimensions === 1);
        return (
          <span key={tile} hidden={hides && map.byThread} style={{ left: `${left}px`, top: `${top}px` }}>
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
  const side = geometry.pitch - 1;
  const square = ([x, y]: [number, number], grow: number): Record<string, number> => ({
    x: x - grow,
    y: y - grow,
    width: side + 2 * grow,
    height: side + 2 * grow,
    rx: 2,
  });
  const previewed = geometry.cellCorner(tile, cell);
  const [x, y] = [previewed[0] + side / 2, previewed[1] + side / 2];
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
