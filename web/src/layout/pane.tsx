// The tabs beside the editor, and what each shows.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Pane as PaneName } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { ProblemList } from "../problems/list.tsx";
import { look, textOf, view } from "../state/document.ts";
import { answer, isPictureCurrent, outcome, preview, select, setPreview } from "../state/run.ts";
import { Picture } from "../views/index.tsx";
import { Banner } from "./status.tsx";

const PANES: PaneName[] = ["threads", "memory", "divergence", "problems"];

export function PaneTabs({ showsCode }: { showsCode: Signal<boolean> }): JSX.Element {
  const problems = outcome.value?.report.problems ?? [];
  const severity = problems.some((problem) => problem.severity === "error") ? "error" : "other";
  const choose = (tab: PaneName | undefined): void => {
    showsCode.value = !tab;
    if (tab) look({ tab });
  };
  const moveFocus = ({ key, target }: KeyboardEvent): void => {
    if (!(target instanceof HTMLElement)) return;
    const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
    if (next instanceof HTMLElement) next.focus();
  };
  return (
    <div class="tab-row pane-tabs" role="tablist" onKeyDown={moveFocus}>
      <button
        type="button"
        role="tab"
        class="tab on-phone"
        aria-selected={showsCode.value}
        onClick={() => choose(undefined)}
      >
        {t("tab-code")}
      </button>
      {PANES.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          class="tab picture-tab"
          aria-selected={tab === (view.value.tab ?? "threads")}
          onClick={() => choose(tab)}
        >
          {t(`tab-${tab}`)}
          {tab === "problems" && problems.length > 0 && <span class={`count ${severity}`}>{problems.length}</span>}
        </button>
      ))}
    </div>
  );
}

/** On a phone the editor is out of sight, so the current line stays above the picture. */
function PinnedLine(): JSX.Element | null {
  const step = answer.value?.scene.editor.step;
  if (!answer.value || !step) return null;
  return (
    <pre class="pinned-line on-phone">
      {step.line} {textOf(answer.value.program.files, step.file)?.split("\n")[step.line - 1]?.trim()}
    </pre>
  );
}

function CurrentPicture(): JSX.Element | null {
  const report = outcome.value?.report;
  if (!answer.value) {
    const isOver = report && report.state.kind !== "running";
    if (report?.state.kind === "notCompiled") return <p class="empty">{t("picture-not-compiled")}</p>;
    return isOver && report.launchCount === 0 ? (
      <p class="empty">
        <Words code="picture-no-launch" />
      </p>
    ) : null;
  }
  return (
    <div class="picture-holder" aria-busy={!isPictureCurrent.value} inert={!isPictureCurrent.value}>
      <Picture
        scene={answer.value.scene}
        preview={preview.value?.scene}
        options={view.value.options ?? {}}
        onSelect={select}
        onPreview={setPreview}
        onOptions={(options) => look({ options })}
      />
    </div>
  );
}

export function Pane(): JSX.Element {
  const tab = view.value.tab ?? "threads";
  return (
    <section class="pane" role="tabpanel" aria-label={t(`tab-${tab}`)}>
      {tab !== "problems" && <PinnedLine />}
      <div class="pane-body">{tab === "problems" ? <ProblemList /> : <CurrentPicture />}</div>
      <Banner withProblem={tab !== "problems"} />
    </section>
  );
}
