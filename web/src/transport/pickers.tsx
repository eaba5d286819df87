// The selection, spelled out: launch, block, warp and lane.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Selection, ShownLaunch, ThreadSpot } from "warpglass-wasm";
import { currentThread, isOpen, moment } from "../debugger/state.ts";
import { t } from "../i18n/words.tsx";
import { look } from "../state/document.ts";
import { lastCompiled, select } from "../state/run.ts";
import { Choice, NumberField } from "../ui/fields.tsx";
import { memo } from "../ui/memo.tsx";
import { Popover } from "../ui/popover.tsx";
import { upTo } from "../views/parts.tsx";
import { dimensionsOf } from "../views/threads/geometry.ts";

/** As text and without the step, so that a step leaves the lists, which can be long, as they are. */
const seat = computed<string>(() => {
  const [now, spot] = [currentThread.value, isOpen.value ? moment.value?.spot : undefined];
  const selection = { ...now?.selection, step: undefined, access: undefined };
  return JSON.stringify({
    now: now && { ...now, selection },
    launches: spot?.kind === "host" ? spot.at.launches : undefined,
  });
});

function change(changes: Partial<Selection>): void {
  select({ ...currentThread.peek()?.selection, ...changes });
}

function numbers(count: number): [number, string][] {
  return upTo(count).map((number) => [number, String(number)]);
}

function axesOf({ grid }: ShownLaunch): string[] {
  return ["x", "y", "z"].slice(0, dimensionsOf(grid));
}

function blockName(launch: ShownLaunch, { block }: Selection): string {
  const used = block.slice(0, axesOf(launch).length);
  return used.length > 1 ? `(${used.join(", ")})` : String(used[0]);
}

function BlockPicker({ launch, selection }: { launch: ShownLaunch; selection: Selection }): JSX.Element {
  const field = (axis: string, at: number): JSX.Element => {
    const most = (launch.grid[at] ?? 1) - 1;
    const onChange = (to: number): void => change({ block: selection.block.with(at, to) as Selection["block"] });
    return (
      <p class="inline" key={axis}>
        <code>{`blockIdx.${axis}`}</code>
        <NumberField
          label={`blockIdx.${axis}`}
          value={selection.block[at] ?? 0}
          least={0}
          most={most}
          onChange={onChange}
        />
        <span class="quiet">{t("picker-range", { most })}</span>
      </p>
    );
  };
  const label = (
    <>
      <span class="caption">{t("picker-block")}</span> <span class="chosen">{blockName(launch, selection)}</span>
    </>
  );
  return (
    <Popover label={label} class="button choice" chevron>
      {() => <div class="card">{axesOf(launch).map(field)}</div>}
    </Popover>
  );
}

export const Pickers = memo(() => {
  const report = lastCompiled.value?.report;
  const { now, launches: ended }: { now?: ThreadSpot; launches?: number } = JSON.parse(seat.value);
  if (ended !== undefined) return <p class="pickers quiet">{t("picker-host", { launches: ended })}</p>;
  const launch = now && report?.launches[now.launch];
  if (!now || !report || !launch) return null;
  const { selection } = now;
  const { launches, launchCount, warpWidth } = report;
  const threads = launch.block[0] * launch.block[1] * launch.block[2];
  const named = (at: number, kernel: string): string =>
    launches.length > 1 ? t("picker-launch-numbered", { number: at + 1, kernel }) : kernel;
  const chooseLaunch = (at: number): void => {
    const sameKernel = launches[at]?.kernel === launch.kernel;
    look({ launch: at, selection: sameKernel ? currentThread.peek()?.selection : undefined });
  };
  const picker = (name: "warp" | "lane", count: number): JSX.Element => (
    <Choice
      label={t(`picker-${name}`)}
      caption={t(`picker-${name}`)}
      value={selection[name]}
      options={numbers(count)}
      onChange={(to) => change({ [name]: to })}
    />
  );
  const all = (): JSX.Element => (
    <>
      <Choice
        label={t("picker-launch")}
        caption={
          launchCount > launches.length
            ? t("picker-launch-cut", { listed: launches.length, count: launchCount })
            : t("picker-launch")
        }
        value={now.launch}
        options={launches.map(({ kernel }, at) => [at, named(at, kernel)])}
        onChange={chooseLaunch}
      />
      <BlockPicker launch={launch} selection={selection} />
      {picker("warp", Math.ceil(threads / warpWidth))}
      {picker("lane", Math.max(0, Math.min(warpWidth, threads - selection.warp * warpWidth)))}
    </>
  );
  const summary = t("picker-all", {
    kernel: launch.kernel,
    block: blockName(launch, selection),
    warp: selection.warp,
    lane: selection.lane,
  });
  return (
    <>
      <div class="pickers off-phone">{all()}</div>
      <div class="pickers on-phone">
        <Popover label={<span class="summary">{summary}</span>} class="button choice" chevron>
          {() => <div class="card">{all()}</div>}
        </Popover>
      </div>
    </>
  );
});
