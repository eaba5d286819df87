// Where a request falls in its array.
import type { JSX } from "preact";
import type { ArrayMap, ElementRun } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { type Controls, upTo } from "../parts.tsx";

const WIDTH = 224;
const HEIGHT = 192;
const [LEFT, TOP] = [44, 14];
/** No mark is thinner, however large the array. */
const THINNEST = 2;
const LONGEST_ROW = 2 ** 31;

export function ArrayPlan({ map, controls }: { map: ArrayMap; controls: Controls }): JSX.Element {
  const [[firstColumn, firstRow], [columns, rows]] = [map.first, map.count];
  // Cells are square unless that would flatten the map to a sliver.
  const square = Math.min(WIDTH / columns, HEIGHT / rows, 16);
  const across = Math.max(square, Math.min(WIDTH / columns, 3));
  const down = Math.max(square, Math.min(HEIGHT / rows, 3));
  const [width, height] = [columns * across, rows * down];
  const box = ({ row, column, length }: ElementRun): Record<string, number> => ({
    x: (column - firstColumn) * across,
    y: (row - firstRow) * down,
    width: Math.max(length * across, THINNEST),
    height: Math.max(down, THINNEST),
  });
  const rulings = (count: number, scale: number): number[] => {
    const step = 2 ** Math.ceil(Math.log2(Math.max(1, 14 / scale)));
    return upTo(Math.ceil(count / step)).map((index) => index * step * scale);
  };
  const lastRow = firstRow + rows - 1;
  const missing = Math.min(columns, lastRow * map.rowLength + firstColumn + columns - map.length);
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
      <svg
        width={LEFT + WIDTH}
        height={TOP + height + 2}
        role="img"
        aria-label={`${say(map.title)} ${say(map.caption)}`}
      >
        <g transform={`translate(${LEFT} ${TOP})`}>
          <rect class="untouched" width={width} height={height} />
          <path
            class="rule"
            d={rulings(columns, across)
              .map((x) => `M${x} 0v${height}`)
              .join("")}
          />
          <path
            class="rule"
            d={rulings(rows, down)
              .map((y) => `M0 ${y}h${width}`)
              .join("")}
          />
          {missing > 0 && (
            <rect
              class="beyond"
              x={width - missing * across}
              y={height - down}
              width={missing * across}
              height={down}
            />
          )}
          {map.moved.map((run, index) => (
            <rect key={index} fill="url(#dots)" {...box(run)} />
          ))}
          {map.used.map((run, index) => (
            <rect key={index} class="used" {...box(run)} />
          ))}
          {map.selected && (
            <circle
              class="ring"
              cx={(map.selected[0] - firstColumn + 0.5) * across}
              cy={(map.selected[1] - firstRow + 0.5) * down}
              r={Math.max(6, square * 0.7)}
            />
          )}
          <g class="tick" text-anchor="end">
            <text x={-5} y={8}>
              {rowLabel(firstRow)}
            </text>
            <text x={-5} y={height}>
              {height > 22 && rowLabel(lastRow)}
            </text>
            <text x={width} y={-4}>
              {map.hasRows && width > 50 && firstColumn + columns - 1}
            </text>
            <text y={-4} text-anchor="start">
              {map.hasRows && firstColumn}
            </text>
          </g>
        </g>
      </svg>
      <p class="plan-caption">
        <Words of={map.caption} />
      </p>
      <RowLength map={map} controls={controls} />
    </div>
  );
}

function RowLength({ map, controls }: { map: ArrayMap; controls: Controls }): JSX.Element {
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
