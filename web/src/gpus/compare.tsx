// The selected launch on every GPU, side by side.
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Compared, ComparisonTable, Document, Figure, LaunchCosts } from "warpglass-wasm";
import { type Started, startWorker } from "../engine/workers.ts";
import { say, t, Words } from "../i18n/words.tsx";
import { type Program, program } from "../state/document.ts";
import { answer, isPictureCurrent } from "../state/run.ts";
import { classes } from "../views/parts.tsx";
import { chooseGpu, gpuId, wantsComparison } from "./picker.tsx";
import "./compare.css";

export interface ComparisonRequest {
  document: Document;
  launch: number;
}

export interface ComparisonReply {
  state: "running" | "done" | "stopped" | "failed";
  table?: ComparisonTable;
}

const FIGURES = ["global", "passes", "lanes", "occupancy"] as const;

const comparison = signal<(ComparisonReply & { subject: string }) | undefined>(undefined);
let worker: Started<ComparisonRequest> | undefined;
/** A table is scrolled to when it first appears. */
let isOutOfSight = false;

/** What a comparison is of. Choosing one of its GPUs leaves it standing. */
function subject({ gpu: _, ...rest }: Program, launch: number): string {
  return JSON.stringify([rest, launch]);
}

function update(reply: ComparisonReply): void {
  if (reply.state !== "running") worker?.end();
  if (comparison.value) comparison.value = { ...comparison.value, ...reply };
}

function start(launch: number): void {
  worker?.end();
  isOutOfSight = true;
  comparison.value = { state: "running", subject: subject(program.value, launch) };
  worker = startWorker("compare-worker", { reply: update, failure: () => update({ state: "failed" }) });
  worker.send({ document: program.value, launch });
}

effect(() => {
  const shown = comparison.value;
  if (!shown || shown.subject === subject(program.value, answer.value?.launch ?? 0)) return;
  worker?.end();
  comparison.value = undefined;
});

function Cell({ figure }: { figure: Figure }): JSX.Element {
  return (
    <td class={classes(figure.costly && "costly")}>
      <span>{say(figure.value)}</span>
      {figure.note && <small>{say(figure.note)}</small>}
    </td>
  );
}

function Costs({ costs, longest }: { costs: LaunchCosts; longest: number }): JSX.Element {
  return (
    <>
      <td class="time">
        <span>{t("compare-about-time", { time: say(costs.time) })}</span>
        <i style={{ width: `${(100 * costs.nanoseconds) / longest}%` }} />
        {costs.notes.map((note) => (
          <small key={note.code}>
            <Words of={note} />
          </small>
        ))}
      </td>
      {FIGURES.map((name) => (
        <Cell key={name} figure={costs[name]} />
      ))}
    </>
  );
}

function Table({ table, isRunning }: { table: ComparisonTable; isRunning: boolean }): JSX.Element {
  const longest = Math.max(...table.rows.map(({ result }) => (result.kind === "ran" ? result.detail.nanoseconds : 1)));
  const cells = (result: Compared): JSX.Element =>
    result.kind === "ran" ? (
      <Costs costs={result.detail} longest={longest} />
    ) : (
      <td colSpan={FIGURES.length + 1} class="absent">
        {result.kind === "refused" ? (
          <Words of={result.detail} />
        ) : (
          t(`compare-row-${isRunning ? result.kind : "left"}`)
        )}
      </td>
    );
  return (
    <div class="table-holder">
      <table>
        <thead>
          <tr>
            {["gpu", "time", ...FIGURES].map((name) => (
              <th key={name} scope="col">
                {t(`compare-${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map(({ id, name, sms, result }) => (
            <tr key={id} aria-current={id === gpuId(program.value)}>
              <th scope="row">
                <button type="button" onClick={() => chooseGpu(id)}>
                  {name}
                </button>
                <small>{t("gpu-sm-count", { sms })}</small>
              </th>
              {cells(result)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function CompareGpus(): JSX.Element | null {
  const launch = answer.value?.launch;
  const { state, table } = comparison.value ?? {};
  const section = useRef<HTMLElement>(null);
  const isWanted = wantsComparison.value && answer.value?.scene.picture.tab === "profile";
  useEffect(() => {
    if (!isWanted || launch === undefined) return;
    wantsComparison.value = false;
    start(launch);
  }, [isWanted]);
  useEffect(() => {
    if (table && isOutOfSight) section.current?.scrollIntoView({ block: "nearest" });
    if (table) isOutOfSight = false;
  }, [table]);
  if (launch === undefined) return null;
  const isOver = state === "stopped" || state === "failed";
  return (
    <section ref={section} class="compare-gpus" aria-label={t("compare-title")}>
      <header>
        <div aria-live="polite">
          <h3>
            {table && !isOver ? <Words of={table.verdict} /> : t(isOver ? `compare-${state}` : "compare-question")}
          </h3>
          <p>{t(table ? "compare-detail" : "compare-about")}</p>
        </div>
        {state === "running" && (
          <button type="button" class="button" onClick={() => update({ state: "stopped" })}>
            {t("run-stop")}
          </button>
        )}
        {(!state || isOver) && (
          <button type="button" class="button" disabled={!isPictureCurrent.value} onClick={() => start(launch)}>
            {t("compare-title")}
          </button>
        )}
      </header>
      {table && <Table table={table} isRunning={state === "running"} />}
    </section>
  );
}
