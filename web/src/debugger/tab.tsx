// The Debugger tab: the step in words, the calls, the variables, the arrays and the block's warps.
import type { JSX } from "preact";
import type { Moment } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { view } from "../state/document.ts";
import { isStalled, outcome, plan } from "../state/run.ts";
import { STRIDE_KEYS } from "../transport/keys.ts";
import { stride } from "../transport/steps.ts";
import { Verdict } from "../views/parts.tsx";
import { Arrays } from "./array/panel.tsx";
import { BreakpointList } from "./breakpoint-list.tsx";
import { adjust, frame, isEmpty, isMomentCurrent, moment, move, stopWorking, working } from "./state.ts";
import { NewWatch, Variables } from "./variables.tsx";
import { Warps } from "./warps.tsx";
import "../views/views.css";
import "./debugger.css";

function Strides(): JSX.Element {
  return (
    <div class="inline">
      <span class="quiet" id="stride-label">
        {t("debug-step-by")}
      </span>
      <fieldset class="segmented" aria-labelledby="stride-label">
        {STRIDE_KEYS.map(([each, key]) => (
          <button
            key={each}
            type="button"
            aria-pressed={stride.value === each}
            title={t(`debug-stride-${each}-hint`, { key })}
            onClick={() => {
              stride.value = each;
            }}
          >
            {t(`debug-stride-${each}`)}
          </button>
        ))}
      </fieldset>
    </div>
  );
}

function Sides({ shown: { spot } }: { shown: Moment }): JSX.Element | null {
  const launches = outcome.value?.report.launchCount ?? 0;
  if (plan.value || launches === 0) return null;
  const isHost = spot.kind === "host";
  return (
    <fieldset class="segmented" aria-label={t("debug-side")}>
      <button
        type="button"
        aria-pressed={isHost}
        onClick={() => isHost || adjust({ host: { launches: view.peek().launch ?? 0 } })}
      >
        {t("debug-side-host")}
      </button>
      <button
        type="button"
        aria-pressed={!isHost}
        onClick={() =>
          spot.kind === "host" && move({ kind: spot.at.launches < launches ? "forward" : "back", to: "block" })
        }
      >
        {t("debug-side-gpu")}
      </button>
    </fieldset>
  );
}

function Stack({ shown }: { shown: Moment }): JSX.Element {
  const calls = shown.stack.map((call, at) => (
    <li key={at}>
      <button
        type="button"
        aria-current={at === shown.frame}
        onClick={() => {
          frame.value = at;
        }}
      >
        <Words code="debug-call" args={{ function: call.function.replaceAll("`", "'"), line: String(call.line) }} />
      </button>
    </li>
  ));
  return (
    <ol class="call-stack" aria-label={t("debug-stack")}>
      {calls.reverse()}
    </ol>
  );
}

function Progress(): JSX.Element | null {
  const said = working.value.moment;
  if (!said) return null;
  return (
    <p class="inline debug-note" role="status">
      <Words of={said} />
      <button type="button" class="button" onClick={stopWorking}>
        {t("debug-stop")}
      </button>
    </p>
  );
}

export function DebuggerTab(): JSX.Element | null {
  const shown = moment.value;
  if (!shown) {
    if (outcome.value?.report.state.kind === "notCompiled") return <p class="empty">{t("picture-not-compiled")}</p>;
    const said = working.value.moment;
    return <p class="empty">{isEmpty.value ? t("debug-no-steps") : said && <Words of={said} />}</p>;
  }
  return (
    <div class="picture-holder" aria-busy={!isMomentCurrent.value} inert={!isMomentCurrent.value && isStalled.value}>
      <div class="picture debugger">
        <div class="debug-tools">
          <Strides />
          <Sides shown={shown} />
        </div>
        <Verdict of={shown} />
        <Progress />
        {shown.note && !working.value.moment && (
          <p class="debug-note" role="status">
            <Words of={shown.note} />
          </p>
        )}
        <section>
          <div class="variables-head">
            <h3>{t("debug-variables")}</h3>
            <Stack shown={shown} />
            <NewWatch />
          </div>
          <Variables shown={shown} />
        </section>
        <section class="debug-memory">
          <Arrays shown={shown} />
          <Warps shown={shown} />
        </section>
        <BreakpointList flaws={shown.breakpoints} />
      </div>
    </div>
  );
}
