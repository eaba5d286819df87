import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { breakpoints } from "../debugger/breakpoints.ts";
import { isOpen } from "../debugger/state.ts";
import { say, t, Words } from "../i18n/words.tsx";
import { faultyLines } from "../problems/state.ts";
import { answer, isStalled } from "../state/run.ts";
import { Choice } from "../ui/fields.tsx";
import { Icon, type IconName } from "../ui/icons.tsx";
import { memo } from "../ui/memo.tsx";
import { upTo } from "../views/parts.tsx";
import { listenToKeys } from "./keys.ts";
import { Pickers } from "./pickers.tsx";
import { canStep, goTo, keepPlaying, move, playing, SPEEDS, speed, timeline, togglePlay } from "./steps.ts";
import "./transport.css";

/** The most steps at which each still gets a label, a dot, and a mark if it is a barrier. */
const MOST = { labelled: 9, dotted: 60, barriers: 400 };

const Mark = memo(({ look, left, label }: { look: string; left: string; label: string | undefined }) => (
  <span class={`mark ${look}`} style={{ left }}>
    {label && <span>{label}</span>}
  </span>
));

function Scrubber(): JSX.Element {
  const { now, count, barriers, lineOf } = timeline.value;
  const place = (index: number): string => `${(100 * index) / Math.max(1, count - 1)}%`;
  const name = (index: number): string | undefined => {
    const line = lineOf(index);
    if (barriers.includes(index)) return t("step-barrier");
    return line === undefined ? undefined : t("step-line", { line: String(line) });
  };
  const mark = (index: number): JSX.Element => {
    const look = index === now ? "now" : barriers.includes(index) ? "barrier" : index < now ? "past" : "";
    const isFaulty = index !== now && faultyLines.value.includes(lineOf(index) ?? 0);
    const label = index === now || count <= MOST.labelled ? name(index) : undefined;
    return (
      <Mark key={index === now ? "now" : index} look={isFaulty ? "faulty" : look} left={place(index)} label={label} />
    );
  };
  const marked = count <= MOST.dotted ? upTo(count) : [...new Set([...(count <= MOST.barriers ? barriers : []), now])];
  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label={t("step")}
        aria-valuetext={name(now)}
        max={Math.max(0, count - 1)}
        value={now}
        disabled={count === 0}
        onInput={({ currentTarget }) => {
          playing.value = false;
          goTo(currentTarget.valueAsNumber);
        }}
      />
      <div class="track" aria-hidden="true">
        <span class="done" style={{ width: place(now) }} />
        {marked.map(mark)}
      </div>
    </div>
  );
}

export function Transport(): JSX.Element {
  useEffect(listenToKeys, []);
  useEffect(keepPlaying, []);
  const { now, count, isWhole } = timeline.value;
  const cut = isOpen.value ? undefined : answer.value?.scene.trace.cut;
  const button = (icon: IconName, onClick: (event: MouseEvent) => void): JSX.Element => (
    <button
      type="button"
      class={icon === "play" || icon === "pause" ? "button primary" : "button"}
      aria-label={t(`transport-${icon}`)}
      title={t(`transport-${icon}-keys`)}
      disabled={count === 0}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  const breaks = breakpoints.value.length > 0;
  return (
    <footer class="transport" inert={!canStep.value && (isStalled.value || count === 0)}>
      <div class="buttons">
        {breaks && button("last-break", () => move(-1, "breakpoint"))}
        {button("back", (event) => move(-1, event.shiftKey ? "barrier" : undefined))}
        {button(playing.value ? "pause" : "play", togglePlay)}
        {button("forward", (event) => move(1, event.shiftKey ? "barrier" : undefined))}
        {breaks && button("next-break", () => move(1, "breakpoint"))}
      </div>
      <p class="step-count" title={cut && say(cut)}>
        {count > 0 && <Words code={isWhole ? "step-count" : "step-count-cut"} args={{ step: now + 1, count }} />}
      </p>
      <Scrubber />
      {(isOpen.value || playing.value || speed.value !== 1) && (
        <Choice
          class="small speed"
          label={t("transport-speed")}
          value={speed.value}
          options={SPEEDS.map((times) => [times, t("transport-times", { times })])}
          onChange={(times) => {
            speed.value = times;
          }}
        />
      )}
      <Pickers />
    </footer>
  );
}
