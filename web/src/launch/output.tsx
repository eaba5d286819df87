import type { JSX } from "preact";
import type { Report } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { coverage, lastCompiled, outcome } from "../state/run.ts";
import { Panel } from "./panel.tsx";

function ending({ state, plan }: Report, paused: boolean): string {
  if (state.kind === "finished") return plan ? t("output-generated") : t("output-exit", { code: String(state.code) });
  if (state.kind === "running") return t(paused ? "status-stopped" : "status-running");
  return t(state.kind === "crashed" ? "output-crashed" : "output-cut-short");
}

export function Output(): JSX.Element | null {
  if (!lastCompiled.value) return null;
  const { report } = lastCompiled.value;
  const isOld = outcome.value?.report !== report;
  const written = report.plan ? (coverage.value ?? []) : [];
  return (
    <Panel name="output" aside={isOld ? t("output-old") : ending(report, outcome.value?.paused ?? false)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre class={isOld ? "old" : undefined} tabIndex={0}>
        {report.output.map(({ text, isError }, at) => (
          <span key={at} class={isError ? "stderr" : undefined}>
            {text}
          </span>
        ))}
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
