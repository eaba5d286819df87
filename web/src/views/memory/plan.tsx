// Where a request falls in its array.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RequestMap } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { type Camera, useCamera } from "../../maps/camera.ts";
import { CellMap, ZoomButtons } from "../../maps/cell-map.tsx";
import { type Axis, cornerOf, KIND, type Pair, type Placement, perAxis, type Scene } from "../../maps/scene.ts";
import { type Controls, upTo } from "../parts.tsx";
import "./plan.css";

const WIDTH = 224;
const HEIGHT = 192;
const LONGEST_ROW = 2 ** 31;

/** The whole array, of which the engine names the part to start with. */
function sceneOf({ rowLength, length, moved, used }: RequestMap): Scene {
  const rows = Math.ceil(length / rowLength);
  const inLastRow = length - (rows - 1) * rowLength;
  const runs = [
    { row: rows - 1, column: inLastRow, length: rowLength - inLastRow, kind: KIND.none },
    ...moved.map((run) => ({ ...run, kind: KIND.wasted })),
    ...used.map((run) => ({ ...run, kind: KIND.used })),
  ];
  return { size: [rowLength, rows], cells: { background: KIND.absent, runs: runs.filter((run) => run.length > 0) } };
}

export function ArrayPlan({ map, controls }: { map: RequestMap; controls: Controls }): JSX.Element {
  const [columns, rows] = map.count;
  // Cells are square unless that would flatten the map to a sliver.
  const square = Math.min(WIDTH / columns, HEIGHT / rows, 16);
  const side = square > 3 ? Math.floor(square) : square;
  const pitch: Pair = [Math.max(side, Math.min(WIDTH / columns, 3)), Math.max(side, Math.min(HEIGHT / rows, 3))];
  const scene = useMemo(() => sceneOf(map), [map.rowLength, map.length, map.moved, map.used]);
  const selected = (view: Placement): Pair | undefined => {
    const corner = map.selected && cornerOf(scene, view, map.selected);
    return corner && perAxis((axis) => corner[axis] + view.pitch[axis] / 2);
  };
  const camera = useCamera(scene, [columns * pitch[0], rows * pitch[1]], { pitch, corner: map.first }, selected);
  const [width, height] = camera.viewport;
  const centre = selected(camera);
  const [across, down] = [visible(scene, camera, 0), visible(scene, camera, 1)];
  // Without real rows, a row is named by its first element.
  const rowLabel = (row: number): number => (map.hasRows ? row : row * map.rowLength);
  return (
    <div class="array-plan">
      <div class="split-line">
        <h3>
          <Words of={map.title} />
        </h3>
        <span class="quiet">{say(map.size)}</span>
      </div>
      <div class="plan-frame">
        <p class="tick columns">
          {map.hasRows && across.slice(0, width > 50 ? 2 : 1).map((column) => <span>{column}</span>)}
        </p>
        <p class="tick rows">
          {down.slice(0, height > 22 ? 2 : 1).map((row) => (
            <span>{rowLabel(row)}</span>
          ))}
        </p>
        <CellMap scene={scene} camera={camera} label={`${say(map.title)} ${say(map.caption)}`}>
          <svg width={width} height={height} aria-hidden="true">
            <path
              class="rule"
              d={rulings(camera, 0)
                .map((x) => `M${x} 0v${height}`)
                .join("")}
            />
            <path
              class="rule"
              d={rulings(camera, 1)
                .map((y) => `M0 ${y}h${width}`)
                .join("")}
            />
            {centre && (
              <circle class="ring" cx={centre[0]} cy={centre[1]} r={Math.max(6, Math.min(...camera.pitch) * 0.7)} />
            )}
          </svg>
        </CellMap>
      </div>
      <div class="plan-caption">
        <p>
          <Words of={map.caption} />
        </p>
        <ZoomButtons camera={camera} />
      </div>
      <RowLength map={map} controls={controls} />
    </div>
  );
}

/** The first and the last column or row in view. */
function visible(scene: Scene, { origin, pitch, viewport }: Camera, axis: Axis): Pair {
  // A hair inside, so that rounding names no neighbour.
  const at = (pixel: number): number => Math.floor((pixel - origin[axis]) / pitch[axis] + (pixel > 0 ? -1e-6 : 1e-6));
  return [at(0), Math.min(at(viewport[axis]), scene.size[axis] - 1)];
}

/** Lines at round numbers of cells, where the cells are too small to be told apart. */
function rulings({ origin, pitch, viewport }: Camera, axis: Axis): number[] {
  if (Math.min(...pitch) > 3) return [];
  const step = pitch[axis] * 2 ** Math.ceil(Math.log2(Math.max(1, 14 / pitch[axis])));
  const lines = upTo(Math.ceil(viewport[axis] / step) + 1).map((index) => (origin[axis] % step) + index * step);
  return lines.filter((at) => at >= 0 && at < viewport[axis]);
}

function RowLength({ map, controls }: { map: RequestMap; controls: Controls }): JSX.Element {
  const set = (length: number): void => {
    const others = (controls.options.rowLengths ?? []).filter(([array]) => array !== map.array);
    const valid = Number.isInteger(length) && length > 0 && length <= LONGEST_ROW;
    controls.setOptions({ rowLengths: valid ? [...others, [map.array, length]] : others });
  };
  return (
    <label class="row-length">
      {t("view-row-length")}
      <input
        type="number"
        min={1}
        value={map.hasRows ? map.rowLength : ""}
        onChange={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <span>
        <Words of={map.shapeNote} />
      </span>
    </label>
  );
}
