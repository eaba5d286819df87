// The pinned run beside the current one, and the buttons that pin and unpin.
import type { ComponentChildren, JSX } from "preact";
import { gpuName } from "../gpus/picker.tsx";
import { t } from "../i18n/words.tsx";
import { open, type Program, program, view } from "../state/document.ts";
import { canPin, type Pinned, pin, pinned, pinnedState, pinRun, unpin } from "./state.ts";
import "./pin.css";

export function PinButton(): JSX.Element {
  return pinned.value ? (
    <button type="button" class="bar-button pin-button" onClick={unpin}>
      {t("pin-remove")}
    </button>
  ) : (
    <button type="button" class="bar-button pin-button" disabled={!canPin.value} onClick={pin}>
      {t("pin-run")}
    </button>
  );
}

function Side(props: {
  name: string;
  of: Program;
  action: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`side ${props.name}`} aria-label={t(`pin-${props.name}`)}>
      <header>
        <strong>{t(`pin-${props.name}`)}</strong>
        <span>{gpuName(props.of)}</span>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

interface Props {
  run: Pinned;
  before: ComponentChildren;
  now: ComponentChildren;
}

export function Sides({ run, before, now }: Props): JSX.Element {
  const isSame = JSON.stringify(run.program) === JSON.stringify(program.value);
  // As a draft of its own, so that the current program stays among the drafts.
  const restore = (): void => open({ ...run.program, view: { tab: view.value.tab } }, { kind: "draft" });
  const action = (code: string, act: () => void, disabled = false): JSX.Element => (
    <button type="button" disabled={disabled} onClick={act}>
      {t(code)}
    </button>
  );
  return (
    <div class="sides">
      <Side name="pinned" of={run.program} action={!isSame && action("pin-restore", restore)}>
        {pinnedState.value === "failed" ? (
          <p class="empty" role="alert">
            {t("pin-failed")}{" "}
            <button type="button" class="text-button" onClick={() => pinRun(run)}>
              {t("engine-retry")}
            </button>
          </p>
        ) : (
          before
        )}
      </Side>
      <Side
        name="current"
        of={program.value}
        action={isSame ? <span class="hint">{t("pin-same")}</span> : action("pin-again", pin, !canPin.value)}
      >
        {now}
      </Side>
    </div>
  );
}
