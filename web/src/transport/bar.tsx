import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { TraceStep } from "warpglass-wasm";
import { say, t, Words } from "../i18n/words.tsx";
import { answer, isPictureCurrent } from "../state/run.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { Pickers } from "./pickers.tsx";
import { current, driveTransport, goTo, move, playing, steps, togglePlay } from "./steps.ts";
import "./transport.css";

/** The most steps at which each still gets a label, a dot, and a mark if it is a barrier. */
const MOST = { labelled: 9, dotted: 60, barriers: 400 };

function stepName({ barrier, address }: TraceStep): string {
  return barrier ? t("step-barrier") : t("step-line", { line: String(address.line) });
}

function Scrubber(): JSX.Element {
  const all = steps.value;
  const now = current.value;
  const place = (index: number): string => `${(100 * index) / Math.max(1, all.length - 1)}%`;
  const mark = (step: TraceStep, index: number): JSX.Element | null => {
    if (index !== now && all.length > (step.barrier ? MOST.barriers : MOST.dotted)) return null;
    const look = index === now ? "now" : step.barrier ? "barrier" : index < now ? "past" : "";
    return (
      <span key={index} class={`mark ${look}`} style={{ left: place(index) }}>
        {(index === now || all.length <= MOST.labelled) && <span>{stepName(step)}</span>}
      </span>
    );
  };
  const step = all[now];
  return (
    <div class="scrubber" style={{ "--done": place(now) }}>
      <input
        type="range"
        aria-label={t("step")}
        aria-valuetext={step && stepName(step)}
        max={Math.max(0, all.length - 1)}
        value={now}
        disabled={all.length === 0}
        onInput={({ currentTarget }) => {
          playing.value = false;
          goTo(currentTarget.valueAsNumber);
        }}
      />
      <div class="track" aria-hidden="true">
        {all.map(mark)}
      </div>
    </div>
  );
}

export function Transport(): JSX.Element {
  useEffect(driveTransport, []);
  const count = steps.value.length;
  const cut = answer.value?.scene.trace.cut;
  const button = (icon: IconName, enabled: boolean, onClick: (event: MouseEvent) => void): JSX.Element => (
    <button
      type="button"
      class={icon === "play" || icon === "pause" ? "button primary" : "button"}
      aria-label={t(`transport-${icon}`)}
      title={t(`transport-${icon}-keys`)}
      disabled={!enabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <footer class="transport" inert={!isPictureCurrent.value}>
      <div class="buttons">
        {button("back", count > 0, (event) => move(-1, event.shiftKey))}
        {button(playing.value ? "pause" : "play", count > 1, togglePlay)}
        {button("forward", count > 0, (event) => move(1, event.shiftKey))}
      </div>
      <p class="step-count" title={cut && say(cut)}>
        {count > 0 && <Words code={cut ? "step-count-cut" : "step-count"} args={{ step: current.value + 1, count }} />}
      </p>
      <Scrubber />
      <Pickers />
    </footer>
  );
}
