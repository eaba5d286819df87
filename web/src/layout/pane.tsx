// The tabs beside the editor, and what each shows.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Pane as PaneName, Report } from "warpglass-wasm";
import { currentStep } from "../debugger/state.ts";
import { t, Words } from "../i18n/words.tsx";
import { PinButton, Sides } from "../pin/sides.tsx";
import { type Pinned, pinned, pinnedAnswer, pinnedState, selectPinned } from "../pin/state.ts";
import { isPresenting } from "../present/state.ts";
import { embed, pageAddress } from "../share/embed.ts";
import { isBlank, look, openTab, textOf, viewOptions } from "../state/document.ts";
import {
  answer,
  failure,
  gpus,
  isPictureCurrent,
  isStalled,
  outcome,
  preview,
  select,
  setPreview,
} from "../state/run.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { Picture } from "../views/index.tsx";
import { DebuggerTab, ProblemList, ProfilePicture } from "../views/on-demand.ts";
import { Banner } from "./status.tsx";

const PANES: PaneName[] = ["threads", "memory", "divergence", "profile", "problems", "debugger", "webgpu"];

const GpuTab = onDemand(async () => (await import("../webgpu/tab.tsx")).GpuTab);

const Stage = onDemand(async () => (await import("../present/stage.tsx")).Stage);

const CompareGpus = onDemand(async () => (await import("../gpus/compare.tsx")).CompareGpus);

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
    <div class="tab-row pane-bar">
      <div class="pane-tabs" role="tablist" onKeyDown={moveFocus}>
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
            aria-selected={tab === openTab.value}
            onClick={() => choose(tab)}
          >
            {t(`tab-${tab}`)}
            {tab === "problems" && problems.length > 0 && <span class={`count ${severity}`}>{problems.length}</span>}
          </button>
        ))}
      </div>
      {embed ? (
        <a class="text-button" href={pageAddress(location.hash)} target="_blank" rel="noopener">
          {t("embed-open")}
        </a>
      ) : (
        <PinButton />
      )}
      {isPresenting.value && <Stage />}
    </div>
  );
}

/** On a phone the editor is out of sight, so the current line stays above the picture. */
function PinnedLine(): JSX.Element | null {
  const step = currentStep.value;
  if (!answer.value || !step) return null;
  return (
    <pre class="pinned-line on-phone">
      {step.line} {textOf(answer.value.program.files, step.file)?.split("\n")[step.line - 1]?.trim()}
    </pre>
  );
}

function NoPicture({ report }: { report: Report | undefined }): JSX.Element | null {
  if (!gpus.value && !failure.value) return <p class="empty late">{t("picture-loading")}</p>;
  if (!report && isBlank.value)
    return (
      <p class="empty">
        <Words code="nothing-to-run" />
      </p>
    );
  if (report?.state.kind === "notCompiled") return <p class="empty">{t("picture-not-compiled")}</p>;
  if (report?.profile && openTab.value === "profile") {
    return (
      <div class="picture">
        <ProfilePicture view={report.profile} />
      </div>
    );
  }
  return report && report.state.kind !== "running" && report.launchCount === 0 ? (
    <p class="empty">
      <Words code="picture-no-launch" />
    </p>
  ) : null;
}

function PinnedPicture({ run, tab }: { run: Pinned; tab: PaneName }): JSX.Element {
  const scene = pinnedAnswer.value?.scene;
  if (!scene) return <NoPicture report={run.report} />;
  const isBehind = scene.picture.tab !== tab;
  if (isBehind && pinnedState.value === "running") return <p class="empty">{t("pin-waiting")}</p>;
  return (
    <div class="picture-holder" aria-busy={isBehind} inert={isBehind}>
      <Picture
        scene={scene}
        beside={answer.value?.scene}
        frozen
        options={viewOptions.value ?? {}}
        onSelect={selectPinned}
        onPreview={() => undefined}
        onOptions={(options) => look({ options })}
      />
    </div>
  );
}

function CurrentPicture(): JSX.Element {
  if (!answer.value) return <NoPicture report={outcome.value?.report} />;
  return (
    <div class="picture-holder" aria-busy={!isPictureCurrent.value} inert={!isPictureCurrent.value && isStalled.value}>
      <Picture
        scene={answer.value.scene}
        preview={preview.value?.scene}
        beside={pinnedAnswer.value?.scene}
        options={viewOptions.value ?? {}}
        onSelect={select}
        onPreview={setPreview}
        onOptions={(options) => look({ options })}
      />
    </div>
  );
}

/** A tab's view of the current run, with the pinned one's beside it. */
function Runs({ tab }: { tab: PaneName }): JSX.Element | undefined {
  if (tab === "debugger") return <DebuggerTab />;
  const run = pinned.value;
  const now = tab === "problems" ? outcome.value && <ProblemList {...outcome.value} /> : <CurrentPicture />;
  if (!run) return now;
  const before = tab === "problems" ? <ProblemList {...run} /> : <PinnedPicture run={run} tab={tab} />;
  return <Sides run={run} before={before} now={now} />;
}

export function Pane(): JSX.Element {
  const tab = openTab.value;
  return (
    <section class="pane" role="tabpanel" aria-label={t(`tab-${tab}`)}>
      {tab !== "problems" && <PinnedLine />}
      {pinned.value && (tab === "debugger" || tab === "webgpu") && <p class="pane-note quiet">{t("pin-not-here")}</p>}
      <div class={tab === "profile" && viewOptions.value?.section ? "pane-body narrowed" : "pane-body"}>
        {tab === "webgpu" ? <GpuTab /> : <Runs tab={tab} />}
        {tab === "profile" && <CompareGpus />}
      </div>
      <Banner withProblem={tab !== "problems"} />
    </section>
  );
}
