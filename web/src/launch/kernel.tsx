// The launch panel of a kernel that has no main(). It shows the engine's plan, and records only what the user changes.
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { ArgumentSettings, Fill, LaunchPlan, LaunchSettings, PlannedArgument } from "warpglass-wasm";
import { withMain } from "../files/files.ts";
import { t, Words } from "../i18n/words.tsx";
import { change, look, program } from "../state/document.ts";
import { isCurrent, outcome } from "../state/run.ts";
import { Choice, NumberField, Slider, TextField } from "../ui/fields.tsx";
import { Popover } from "../ui/popover.tsx";

const FILLS: Fill[] = ["zeros", "ones", "ramp", "shuffled", "digits", "random"];
const MOST_U32 = 2 ** 32 - 1;
const STOPS = {
  grid: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 128, 256],
  block: [1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024],
};

function chosen({ kernel }: LaunchPlan): LaunchSettings {
  const settings = program.value.launch ?? {};
  return (settings.kernel ?? kernel) === kernel ? settings : {};
}

function set(plan: LaunchPlan, changes: LaunchSettings): void {
  change({ launch: { ...chosen(plan), ...changes, kernel: plan.kernel } });
}

/** The list with one entry, found by its name, changed or added. */
function updated<T extends { name: string }>(list: T[] = [], entry: T): T[] {
  const old = list.find(({ name }) => name === entry.name);
  return [...list.filter((other) => other !== old), { ...old, ...entry }];
}

function Shape({ plan, of }: { plan: LaunchPlan; of: "grid" | "block" }): JSX.Element {
  const sides = chosen(plan)[of] ?? plan[of];
  const axis = (name: string, at: number): JSX.Element => {
    const label = t(`launch-${of}-side`, { axis: name });
    const value = sides[at] ?? 1;
    const onChange = (side: number): void => set(plan, { [of]: sides.with(at, side) });
    return (
      <div class="launch-axis" key={name}>
        <span class="quiet axis-name">{name}</span>
        <Slider label={label} value={value} stops={STOPS[of]} onChange={onChange} />
        <NumberField label={label} value={value} least={1} most={MOST_U32} onChange={onChange} />
      </div>
    );
  };
  return (
    <>
      <span class="label">{t(`launch-${of}`)}</span>
      <div class="axes">{["x", "y", "z"].map(axis)}</div>
    </>
  );
}

function Argument({ plan, argument: { name, content } }: { plan: LaunchPlan; argument: PlannedArgument }): JSX.Element {
  const onChange = (changes: Omit<ArgumentSettings, "name">): void =>
    set(plan, { arguments: updated(chosen(plan).arguments, { name, ...changes }) });
  return (
    <span class="argument">
      <code>{name}</code>
      {content.kind === "array" ? (
        <>
          <Choice
            class="small"
            label={t("launch-fill", { name })}
            value={content.fill}
            options={FILLS.map((fill) => [fill, t(`fill-${fill}`)])}
            onChange={(fill) => onChange({ fill })}
          />
          <span class="quiet times">×</span>
          {content.fixed ? (
            <code>{content.size}</code>
          ) : (
            <NumberField
              label={t("launch-size", { name })}
              value={content.size}
              least={1}
              most={MOST_U32}
              onChange={(size) => onChange({ size })}
            />
          )}
        </>
      ) : (
        <NumberField
          label={name}
          value={content.value}
          real={content.kind === "real"}
          onChange={(value) => onChange({ value })}
        />
      )}
    </span>
  );
}

function Template({ plan }: { plan: LaunchPlan }): JSX.Element {
  const onText = (name: string, value: string): boolean => {
    if (value.trim() !== "") set(plan, { template: updated(chosen(plan).template, { name, value }) });
    return value.trim() !== "";
  };
  return (
    <div class="arguments">
      {plan.template.map(({ name, value }) => (
        <span class="argument" key={name}>
          <code>{name}</code>
          <TextField class="word" label={name} value={value} onText={(text) => onText(name, text)} />
        </span>
      ))}
    </div>
  );
}

export function KernelControls({ plan }: { plan: LaunchPlan }): JSX.Element {
  return (
    <div class="controls">
      {plan.template.length > 0 && (
        <>
          <span class="label">{t("launch-template")}</span>
          <Template plan={plan} />
        </>
      )}
      <Shape plan={plan} of="grid" />
      <Shape plan={plan} of="block" />
      {plan.sharedBytes !== undefined && (
        <>
          <span class="label">{t("launch-shared")}</span>
          <span class="argument">
            <NumberField
              label={t("launch-shared-bytes")}
              value={plan.sharedBytes}
              least={0}
              most={MOST_U32}
              onChange={(sharedBytes) => set(plan, { sharedBytes })}
            />
            <span class="quiet">{t("launch-shared-bytes")}</span>
          </span>
        </>
      )}
      {plan.arguments.length > 0 && (
        <>
          <span class="label">{t("launch-arguments")}</span>
          <div class="arguments">
            {plan.arguments.map((argument) => (
              <Argument key={argument.name} plan={plan} argument={argument} />
            ))}
          </div>
        </>
      )}
    </div>
  );
}

function GeneratedMain({ plan, close }: { plan: LaunchPlan; close(): void }): JSX.Element {
  const keep = (): void => {
    const report = outcome.value?.report;
    if (!report) return;
    close();
    batch(() => {
      change({ files: withMain(program.value.files, report) });
      look({ file: plan.file });
    });
  };
  return (
    <div class="card generated">
      <p>
        <Words code="main-note" />
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre tabIndex={0}>{plan.main}</pre>
      <button type="button" class="button" disabled={!isCurrent.value || !outcome.value?.report.plan} onClick={keep}>
        <Words code="main-keep" args={{ name: plan.file }} />
      </button>
    </div>
  );
}

export function KernelTools({ plan }: { plan: LaunchPlan }): JSX.Element {
  const { kernel: _, ...changes } = chosen(plan);
  const choose = (kernel: string): void =>
    batch(() => {
      change({ launch: { kernel } });
      look({ selection: undefined });
    });
  return (
    <>
      {plan.kernels.length > 1 && (
        <Choice
          class="small"
          label={t("launch-kernel")}
          value={plan.kernel}
          options={plan.kernels.map((name) => [name, name])}
          onChange={choose}
        />
      )}
      <Popover label={t("main-show")} class="text-button" disabled={!plan.main}>
        {(close) => <GeneratedMain plan={plan} close={close} />}
      </Popover>
      {Object.keys(changes).length > 0 && (
        <button
          type="button"
          class="text-button"
          title={t("launch-reset-note")}
          onClick={() => change({ launch: { kernel: plan.kernel } })}
        >
          {t("launch-reset")}
        </button>
      )}
    </>
  );
}
