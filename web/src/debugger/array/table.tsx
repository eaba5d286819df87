// A part of an array as a table. Only the columns in view are drawn.
import type { JSX } from "preact";
import type { ArrayTable } from "warpglass-wasm";
import { memo } from "../../ui/memo.tsx";
import { classes, datum, textWidth } from "../../views/parts.tsx";
import { nearView, useScroller } from "../../views/scroller.ts";
import type { ArrayProps } from "./picture.tsx";

/** In pixels, with the gap to the next. */
const NARROWEST = 25;

type Runs = [number, number][];

function holds(runs: Runs, cell: number): boolean {
  return runs.some(([first, length]) => first <= cell && cell < first + length);
}

interface RowProps {
  label: number | undefined;
  firstCell: number;
  texts: (string | undefined)[];
  /** The first column that is drawn, and the class of each from there on, between commas. */
  from: number;
  looks: string;
}

const Row = memo(({ label, firstCell, texts, from, looks }: RowProps) => (
  <tr>
    <th scope="row" class="tick">
      {label}
    </th>
    {looks.split(",").map(
      (look, at) =>
        from + at < texts.length && (
          <td key={at} data-cell={firstCell + from + at} class={look}>
            {texts[from + at] ?? "?"}
          </td>
        ),
    )}
  </tr>
));

export function Table({ array, table, chosen, onPick }: ArrayProps & { table: ArrayTable }): JSX.Element {
  const { firstRow, firstColumn, rows } = table;
  const { rowLength, reads, writes } = array;
  const count = rows[0]?.length ?? 0;
  const labelOf = (row: number): number | undefined =>
    rowLength < array.cells ? (firstRow + row) * (array.isFlat ? rowLength : 1) : undefined;
  const labels = textWidth([labelOf(rows.length - 1)?.toString()]) + 2;
  const pitch = Math.max(NARROWEST, ...[...rows, [String(firstColumn + count)]].map((row) => textWidth(row)));
  const centre = ((chosen ?? table.centre) % rowLength) - firstColumn;
  const scroller = useScroller<HTMLDivElement>("x", { from: labels + centre * pitch, length: pitch, covered: labels });
  const columns = nearView({ ...scroller, end: scroller.end - labels }, pitch, count);
  const [from = 0] = columns;
  const row = (texts: (string | undefined)[], at: number): JSX.Element => {
    const firstCell = (firstRow + at) * rowLength + firstColumn;
    const look = (column: number): string => {
      const cell = firstCell + column;
      const use = holds(writes, cell) ? "strong" : holds(reads, cell) && "working";
      return classes(use, texts[column] === undefined && "idle", cell === chosen && "chosen");
    };
    return (
      <Row
        key={at}
        label={labelOf(at)}
        firstCell={firstCell}
        texts={texts}
        from={from}
        looks={columns.map(look).join()}
      />
    );
  };
  const pick = (event: MouseEvent): void => {
    const cell = datum(event, "cell");
    if (cell !== undefined) onPick?.(cell);
  };
  const sizes = {
    width: `${labels + count * pitch}px`,
    paddingLeft: `${from * pitch}px`,
    "--labels": `${labels}px`,
    "--pitch": `${pitch}px`,
  };
  return (
    <div class={classes("array-table", scroller.start > 0 && "scrolled")} ref={scroller.box} tabIndex={-1}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the picture around it takes the keys. */}
      <table style={sizes} onClick={pick}>
        <thead>
          <tr>
            <td />
            {columns.map((column, at) => (
              <th key={at} scope="col" class="tick">
                {firstColumn + column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}
