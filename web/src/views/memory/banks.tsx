// A shared request: lanes, the banks that they ask, and the pass in which each is served.
import type { JSX } from "preact";
import type { BankLayout, BankWord, SharedRequest } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { memo } from "../../ui/memo.tsx";
import { type Controls, classes, upTo, useWidth } from "../parts.tsx";
import { Passes } from "./passes.tsx";
import { dot, rectangle, Ticks } from "./request.tsx";
import "./banks.css";

interface Props {
  request: SharedRequest;
  /** Requests side by side are drawn to one scale. */
  mostPasses: number;
  controls: Controls;
}

export function Banks({ request, mostPasses, controls }: Props): JSX.Element {
  const [box, width] = useWidth();
  const { heading, bankCount, words } = request;
  const own = request.targets[controls.previewed.lane];
  const bankPitch = width / bankCount;
  const rows = Math.max(mostPasses, 4);
  const passPitch = rows > 64 ? 3 : rows > 32 ? 4.5 : rows > 16 ? 7 : 14;
  const ends = request.targets.map(
    (target) =>
      target && {
        to: (target.bank + request.banksPerLane / 2) / bankCount,
        costly: words.some(({ bank, pass, extra }) => extra && bank === target.bank && pass === target.pass),
      },
  );
  return (
    <div class={classes("shared-request", heading.selected && "chosen")}>
      <Passes request={request} passes={request.passes} ends={ends} box={box} width={width} controls={controls}>
        <span class="row-name">{t("view-bank")}</span>
        <BankCells count={bankCount} words={words} />
        <Ticks count={bankCount} selected={own?.bank} />
        <span class="row-name upright">{t("view-pass")}</span>
        <svg width={width} height={rows * passPitch} aria-hidden="true">
          <Schedule words={words} banks={bankCount} rows={rows} bankPitch={bankPitch} passPitch={passPitch} />
          {own && (
            <rect
              class="ring"
              x={own.bank * bankPitch - 1.5}
              y={own.pass * passPitch - 2}
              width={request.banksPerLane * bankPitch + 3}
              height={passPitch + 3}
              rx={3}
            />
          )}
        </svg>
      </Passes>
      {request.layout && <Layout layout={request.layout} />}
    </div>
  );
}

const BankCells = memo(({ count, words }: { count: number; words: BankWord[] }) => (
  <div class="cell-row">
    {upTo(count).map((bank) => (
      <span key={bank} class={classes("cell", words.some((word) => word.bank === bank) ? "working" : "idle")} />
    ))}
  </div>
));

interface ScheduleProps {
  words: BankWord[];
  banks: number;
  rows: number;
  bankPitch: number;
  passPitch: number;
}

/** Each word in the column of its bank and the row of its pass. */
const Schedule = memo(({ words, banks, rows, bankPitch, passPitch }: ScheduleProps) => {
  const ticks = upTo(rows).filter((pass) => rows <= 8 || pass === 0 || (pass + 1) % (rows > 16 ? 8 : 4) === 0);
  const isCounted = ({ lanes }: BankWord): boolean => lanes > 1 && passPitch > 10;
  const extras = words.filter(({ extra }) => extra);
  // A stroke of 2 pixels around each rounds its corners.
  const boxes = (drawn: BankWord[]): string =>
    drawn
      .map(({ bank, pass }) => rectangle(bank * bankPitch + 1.75, pass * passPitch + 1, bankPitch - 3.5, passPitch - 3))
      .join("");
  const dots = extras
    .filter((word) => !isCounted(word))
    .map(({ bank, pass }) => dot((bank + 0.5) * bankPitch, (pass + 0.5) * passPitch - 0.5));
  const tracks = upTo(banks).map((bank) => rectangle(bank * bankPitch + 0.5, 0, bankPitch - 1, rows * passPitch));
  return (
    <>
      <path class="track" d={tracks.join("")} />
      {ticks.map((pass) => (
        <text key={pass} class="tick" x={-5} y={(pass + 0.5) * passPitch + 3} text-anchor="end">
          {pass + 1}
        </text>
      ))}
      <path class="used word" d={boxes(words.filter(({ extra }) => !extra))} />
      <path class="unused word" d={boxes(extras)} />
      <path class="dots" d={dots.join("")} />
      {words.filter(isCounted).map(({ bank, pass, lanes, extra }, at) => (
        <text
          key={at}
          class={classes("readers", extra && "costly")}
          x={(bank + 0.5) * bankPitch}
          y={pass * passPitch + 10}
        >
          {lanes}
        </text>
      ))}
    </>
  );
});

const Layout = memo(({ layout }: { layout: BankLayout }) => (
  <div class="bank-layout">
    <h3>
      <Words of={layout.title} />
    </h3>
    <table>
      <tbody>
        {layout.rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">{say(row.label)}</th>
            {row.cells.map(({ bank, touched, extra, selected }, column) => (
              <td key={column} class={classes(touched && "touched", extra && "extra", selected && "own")}>
                {bank}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
    <div class="arithmetic">
      <p class="quiet">{t("view-bank-layout")}</p>
      {layout.arithmetic.map((line, index) => (
        <p key={index}>
          <Words of={line} />
        </p>
      ))}
    </div>
  </div>
));
