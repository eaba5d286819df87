// The Divergence tab: lanes across, time down, and the values of the current step.
import type { JSX } from "preact";
import type { DivergenceView, Trace } from "warpglass-wasm";
import { WarpsNow } from "../../debugger/warps.tsx";
import { say, t, Words } from "../../i18n/words.tsx";
import { LaneCells, LaneTable } from "../lane-table.tsx";
import { type Controls, classes, Legend, Note, textWidth, Verdict } from "../parts.tsx";
import { Timeline } from "./timeline.tsx";
import "./divergence.css";

/** In pixels, as in divergence.css. Lanes that are narrow enough stand under those of the rows above. */
const [ALIGNED_LANE, ALIGNED_NAMES, NAMES] = [18, 228, 160];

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
            {previewed.table.length > 0 && <Values view={previewed} controls={controls} />}
          </section>
        </>
      )}
    </>
  );
}

function Values({ view, controls }: { view: DivergenceView; controls: Controls }): JSX.Element {
  const { lanes, table } = view;
  const own = controls.previewed.lane;
  const isAligned = table.every(({ values }) => textWidth(values) <= ALIGNED_LANE);
  return (
    <LaneTable
      class={classes("lane-values", isAligned && "aligned")}
      label={t("view-values")}
      names={isAligned ? ALIGNED_NAMES : NAMES}
      lanes={lanes}
      own={own}
      values={table.map((row) => row.values)}
      onPick={(lane) => controls.select({ lane })}
    >
      <tbody>
        {table.map(({ label, values }, index) => (
          <tr key={index}>
            <th scope="row" title={say(label)}>
              <Words of={label} />
            </th>
            <LaneCells values={values} lanes={lanes} own={own} />
          </tr>
        ))}
      </tbody>
    </LaneTable>
  );
}
