// The Divergence tab: lanes across, time down, and the values of the current step.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DivergenceView, Trace } from "warpglass-wasm";
import { WarpsNow } from "../../debugger/warps.tsx";
import { t, Words } from "../../i18n/words.tsx";
import { type Controls, classes, Legend, Note, Verdict } from "../parts.tsx";
import { Timeline } from "./timeline.tsx";
import "./divergence.css";

interface Props {
  view: DivergenceView;
  /** Only the table follows the pointer: rows that refolded would move from under it. */
  previewed: DivergenceView;
  trace: Trace;
  controls: Controls;
}

export function DivergencePicture({ view, previewed, trace, controls }: Props): JSX.Element {
  const wholeBlock = controls.options.wholeBlock === true;
  const scope = (code: string, value: boolean): JSX.Element => (
    <button
      type="button"
      aria-pressed={wholeBlock === value}
      onClick={() => controls.setOptions({ wholeBlock: value })}
    >
      {t(code)}
    </button>
  );
  const legend: [string, string][] = [
    ["strong", "view-runs-apart"],
    ["working", "view-runs"],
    ["idle", "view-masked"],
  ];
  if (view.rows.some((row) => row.lanes.includes("f"))) legend.push(["faulted", "view-thread-faulted"]);
  if (view.rows.some((row) => row.kind === "barrier")) legend.push(["bar", "view-barrier-legend"]);
  return (
    <>
      <fieldset class="tab-tools segmented" aria-label={t("view-scope")}>
        {scope("view-this-warp", false)}
        {scope("view-whole-block", true)}
      </fieldset>
      <Verdict of={view} />
      {view.rows.length > 0 && (
        <>
          <Timeline view={view} trace={trace} controls={controls} />
          <div class="split-line timeline-footer">
            <div>
              <Note of={view.note} />
            </div>
            <Legend entries={legend} />
          </div>
          {wholeBlock && !controls.frozen && <WarpsNow />}
          <section>
            <h3>
              <Words of={previewed.tableTitle} />
            </h3>
            {previewed.table.length > 0 && <Values view={previewed} lane={controls.previewed.lane} />}
          </section>
        </>
      )}
    </>
  );
}

function Values({ view, lane }: { view: DivergenceView; lane: number }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  // Long values make the table scroll; keep the selected lane's column in sight.
  useLayoutEffect(() => {
    const cell = box.current?.querySelector<HTMLElement>(".own");
    if (box.current && cell) box.current.scrollLeft = cell.offsetLeft - box.current.clientWidth * 0.6;
  }, [lane, view]);
  const marks = (index: number): string => classes(view.lanes[index] === "working" && "runs", index === lane && "own");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
    <section class="lane-values" ref={box} tabIndex={0} aria-label={t("view-values")}>
      <table>
        <thead>
          <tr>
            <th scope="row">{t("view-lane-heading")}</th>
            {view.lanes.map((_, index) => (
              <th key={index} scope="col" class={classes("tick", marks(index))}>
                {index}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.table.map((row, index) => (
            <tr key={index}>
              <th scope="row">
                <Words of={row.label} />
              </th>
              {row.values.map((value, column) => (
                <td key={column} class={marks(column)}>
                  {value ?? "–"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
