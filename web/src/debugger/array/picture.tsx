// An array as a table, a heat map or an image. It draws only what it is given, so that any part of the page can use it.
import catalogue from "catalogue:en/debugger";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ArrayMap, ArrayView } from "warpglass-wasm";
import { addWords } from "../../i18n/catalogue.ts";
import { say, t } from "../../i18n/words.tsx";
import { useCamera } from "../../maps/camera.ts";
import { CellMap, ZoomButtons } from "../../maps/cell-map.tsx";
import { pointIn } from "../../maps/gestures.ts";
import { cellAt, cornerOf, type Pair, type Scene } from "../../maps/scene.ts";
import { clamp, Legend, useWidth } from "../../views/parts.tsx";
import { colours, HEAT, NOT_FINITE, UNWRITTEN } from "./colours.ts";
import { Table } from "./table.tsx";
import "./array.css";

// The rest of the debugger loads with this picture, and has its words in the same file.
addWords(catalogue);

/** In CSS pixels. */
const MAP = { height: 260, largestCell: 24, smallestMark: 3 };

/** More outlines than this would only hide the map. */
const MOST_OUTLINES = 600;

export interface ArrayProps {
  array: ArrayView;
  /** The cell that the user has just picked, which the engine may not have heard of yet. */
  chosen?: number | undefined;
  onPick?(cell: number): void;
}

/** A run of cells as at most three rectangles, each a corner and a size in cells. */
function rectangles([first, length]: [number, number], width: number): [Pair, Pair][] {
  const [column, row] = [first % width, Math.floor(first / width)];
  if (column + length <= width)
    return [
      [
        [column, row],
        [length, 1],
      ],
    ];
  if (column > 0)
    return [
      ...rectangles([first, width - column], width),
      ...rectangles([first + width - column, length - width + column], width),
    ];
  const rows = Math.floor(length / width);
  return [
    [
      [0, row],
      [width, rows],
    ],
    ...(length % width ? rectangles([first + rows * width, length % width], width) : []),
  ];
}

interface Painted {
  shape: string;
  scene: Scene;
  hasUnwritten: boolean;
  hasNotFinite: boolean;
}

/** Most steps leave a map as it was, and then nothing need go through its cells. */
const paintings = new WeakMap<Uint8Array, Painted>();

function painted({ cells, rowLength: width, look }: ArrayView, map: ArrayMap): Painted {
  const [shape, known] = [`${width} ${look}`, paintings.get(map.pixels)];
  if (known?.shape === shape) return known;
  const scene: Scene = {
    size: [width, Math.ceil(cells / width)],
    cells: { colours: colours(map, look, cells, width) },
  };
  const made = {
    shape,
    scene,
    hasUnwritten: map.flaws.includes(UNWRITTEN),
    hasNotFinite: map.flaws.includes(NOT_FINITE),
  };
  paintings.set(map.pixels, made);
  return made;
}

function MapOf({ array, map, chosen, onPick }: ArrayProps & { map: ArrayMap }): JSX.Element {
  const [box, room] = useWidth();
  const { cells, rowLength: width, look } = array;
  const height = Math.ceil(cells / width);
  const { scene } = painted(array, map);
  const fit = Math.min(MAP.largestCell, room / width, MAP.height / height);
  const pitch = fit >= 2 ? Math.floor(fit) : fit;
  // A very thin map is stretched, so that it can be seen.
  const pitches: Pair = [Math.max(pitch, MAP.largestCell / width), Math.max(pitch, MAP.largestCell / height)];
  const camera = useCamera(scene, [Math.ceil(width * pitches[0]), Math.ceil(height * pitches[1])], { pitch: pitches });
  useEffect(() => {
    if (chosen !== undefined) camera.reveal([chosen % width, Math.floor(chosen / width)]);
  }, [chosen]);
  const outlines = (runs: [number, number][], kind: string): JSX.Element[] =>
    runs
      .slice(0, MOST_OUTLINES)
      .flatMap((run) => rectangles(run, width))
      .map(([corner, size], at) => {
        const [x, y] = cornerOf(scene, camera, corner);
        const [across, down] = [0, 1].map((axis) =>
          Math.max(MAP.smallestMark, (size[axis] ?? 1) * (camera.pitch[axis] ?? 1)),
        );
        return <rect key={kind + at} class={kind} x={x} y={y} width={across} height={down} />;
      });
  const pick = (event: MouseEvent): void => {
    const drawn = (event.target as Element).closest<HTMLElement>(".cell-map");
    const at = drawn ? cellAt(scene, camera, pointIn(drawn, event)) : undefined;
    if (at && at[1] * width + at[0] < cells) onPick?.(at[1] * width + at[0]);
  };
  const ramp = look === "heat" ? HEAT.map((colour) => `rgb(${colour.join(" ")})`).join() : "black, white";
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: the picture around it takes the keys.
    <div ref={box} class="array-map" onClick={pick}>
      <CellMap scene={scene} camera={camera}>
        <svg aria-hidden="true">
          {outlines(array.reads, "read")}
          {outlines(array.writes, "written")}
          {outlines(chosen === undefined ? [] : [[chosen, 1]], "chosen")}
        </svg>
      </CellMap>
      <p class="inline quiet">
        <ZoomButtons camera={camera} />
        {map.low}
        <span class="ramp" style={{ background: `linear-gradient(to right, ${ramp})` }} />
        {map.high}
      </p>
    </div>
  );
}

export function ArrayPicture(props: ArrayProps): JSX.Element {
  const { array, chosen, onPick } = props;
  const { content, rowLength } = array;
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = 16 * rowLength;
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -rowLength,
      ArrowDown: rowLength,
      PageUp: -page,
      PageDown: page,
    };
    const by = { ...steps, Home: -array.cells, End: array.cells }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    const lit = array.writes[0]?.[0] ?? array.reads[0]?.[0] ?? 0;
    onPick?.(chosen === undefined ? lit : clamp(chosen + by, 0, array.cells - 1));
  };
  const isTable = content.kind === "table";
  const map = content.kind === "map" ? painted(array, content.of) : undefined;
  const legend: [string, string][] = [];
  if (array.reads.length > 0) legend.push([isTable ? "working" : "read", "debug-legend-read"]);
  if (array.writes.length > 0) legend.push([isTable ? "strong" : "written", "debug-legend-written"]);
  if (isTable ? content.of.rows.flat().includes(undefined) : map?.hasUnwritten)
    legend.push(["idle", "debug-legend-unwritten"]);
  if (map?.hasNotFinite) legend.push(["not-finite", "debug-legend-not-finite"]);
  return (
    <>
      <div
        class="array-picture"
        role="application"
        aria-label={t("debug-array-label", { name: array.name, summary: say(array.summary) })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the picture takes the arrow keys.
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {content.kind === "table" ? <Table {...props} table={content.of} /> : <MapOf {...props} map={content.of} />}
      </div>
      <Legend entries={legend} />
    </>
  );
}
