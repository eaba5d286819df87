import type { JSX } from "preact";
import type { Printed, Report } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { coverage, lastCompiled, outcome } from "../state/run.ts";
import { memo } from "../ui/memo.tsx";
import { Panel } from "./panel.tsx";

function ending({ state, plan }: Report, paused: boolean): string {
  if (state.kind === "finished") return plan ? t("output-generated") : t("output-exit", { code: String(state.code) });
  if (state.kind === "running") return t(paused ? "status-stopped" : "status-running");
  return t(state.kind === "crashed" ? "output-crashed" : "output-cut-short");
}

const PAGE_LINES = 250;

/** Whole lines, at most a page of them in each. */
function paginate(output: Printed[]): Printed[][] {
  const pages: Printed[][] = [[]];
  let lines = 0;
  for (const { text, isError } of output) {
    let from = 0;
    for (let end = text.indexOf("\n") + 1; end > 0; end = text.indexOf("\n", end) + 1) {
      if (++lines % PAGE_LINES > 0) continue;
      pages.at(-1)?.push({ text: text.slice(from, end), isError });
      pages.push([]);
      from = end;
    }
    pages.at(-1)?.push({ text: text.slice(from), isError });
  }
  return pages;
}

/** The browser lays out a full page only when it comes into view. */
const Lines = memo(({ output }: { output: Printed[] }) => (
  <>
    {paginate(output).map((page, number, all) => (
      <span key={number} class={number < all.length - 1 ? "full-page" : undefined} style={{ "--lines": PAGE_LINES }}>
        {page.map(({ text, isError }, at) => (
          <span key={at} class={isError ? "stderr" : undefined}>
            {text}
          </span>
        ))}
      </span>
    ))}
  </>
));

export function Output(): JSX.Element | null {
  if (!lastCompiled.value) return null;
  const { report } = lastCompiled.value;
  const isOld = outcome.value?.report !== report;
  const written = report.plan ? (coverage.value ?? []) : [];
  return (
    <Panel name="output" aside={isOld ? t("output-old") : ending(report, outcome.value?.paused ?? false)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre class={isOld ? "old" : undefined} tabIndex={0}>
        <Lines output={report.output} />
        {report.outputDropped > 0 && <p class="quiet">{t("output-dropped", { bytes: report.outputDropped })}</p>}
        {written.map((sentence, at) => (
          <p key={at}>
            <Words of={sentence} />
          </p>
        ))}
        {report.output.length + written.length === 0 && <p class="quiet">{t("output-none")}</p>}
      </pre>
    </Panel>
  );
}
