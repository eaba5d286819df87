import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { moveToFront } from "../files/files.ts";
import { t, Words } from "../i18n/words.tsx";
import { openFile } from "../state/document.ts";
import { drawnLaunch, lastCompiled, outcome, plan } from "../state/run.ts";
import { Icon } from "../ui/icons.tsx";
import { KernelControls, KernelTools } from "./kernel.tsx";
import { ProgramControls } from "./program.tsx";
import "./launch.css";

interface Props {
  name: "launch" | "output";
  tools?: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A short screen has more room for the code without them. */
const FOLDED = { launch: signal(false), output: signal(false) };

export function Panel({ name, tools, aside, children }: Props): JSX.Element {
  const isFolded = FOLDED[name];
  const toggle = (): void => {
    isFolded.value = !isFolded.value;
  };
  return (
    <section class={`panel ${name}`} data-folded={isFolded.value} aria-label={t(name)}>
      <header>
        <h2>{t(name)}</h2>
        {tools}
        <p class="quiet">{aside}</p>
        <button
          type="button"
          class="fold off-phone"
          aria-label={t("panel-fold", { name: t(name) })}
          aria-expanded={!isFolded.value}
          onClick={toggle}
        >
          <Icon name="chevron" />
        </button>
      </header>
      {children}
    </section>
  );
}

function totals({ grid, block }: { grid: number[]; block: number[] }): string {
  const [blocks = 0, threads = 0] = [grid, block].map((sides) => sides.reduce((product, side) => product * side));
  return t("launch-totals", { blocks, threads, total: blocks * threads });
}

function OtherProgram(): JSX.Element | null {
  const report = outcome.value?.report;
  const file = openFile.value;
  if (!file || !report?.leftOut.includes(file.name)) return null;
  return (
    <p class="inline">
      <span class="quiet">
        <Words code="launch-other-program" args={{ name: report.mainFile }} />
      </span>
      <button type="button" class="text-button" onClick={() => moveToFront(file)}>
        {t("launch-run-this")}
      </button>
    </p>
  );
}

export function LaunchPanel(): JSX.Element | null {
  if (plan.value) {
    return (
      <Panel name="launch" tools={<KernelTools plan={plan.value} />} aside={totals(plan.value)}>
        <KernelControls plan={plan.value} />
      </Panel>
    );
  }
  const launch = lastCompiled.value?.report.launches[drawnLaunch.value];
  return outcome.value ? (
    <Panel name="launch" aside={launch && totals(launch)}>
      <OtherProgram />
      <ProgramControls launch={launch} />
    </Panel>
  ) : null;
}
