// The block's warps on their way from one barrier to the next.
import type { JSX } from "preact";
import type { Moment, WarpProgress } from "warpglass-wasm";
import { say, t, Words } from "../i18n/words.tsx";
import { select } from "../state/run.ts";
import { memo } from "../ui/memo.tsx";
import { classes } from "../views/parts.tsx";
import { currentThread, isMomentCurrent, moment } from "./state.ts";
import "./warps.css";

/** More warps than this share their lines, and leave their labels to the pointer. */
const MOST_LABELLED = 12;

const Warp = memo((props: { progress: WarpProgress; warp: number; isOwn: boolean; isLabelled: boolean }) => {
  const { progress, warp, isOwn, isLabelled } = props;
  const { state, label, step, active, lanes } = progress;
  const name = t("debug-warp-state", { warp: String(warp), state: say(label) });
  const isPartial = (state === "waiting" || state === "running") && active < lanes;
  const choose = (): void => select({ ...currentThread.peek()?.selection, warp, step, access: undefined });
  return (
    <li>
      <button type="button" class={state} title={name} aria-label={name} aria-current={isOwn} onClick={choose}>
        <span class="tick">{(isLabelled || isOwn || warp % 4 === 0) && warp}</span>
        <span class="way">
          {isLabelled && (
            <span class="said">
              <Words of={label} />
              {isPartial && ` ${t("debug-warp-lanes", { active, lanes })}`}
            </span>
          )}
        </span>
      </button>
    </li>
  );
});

export function Warps({ shown: { warps: view, spot } }: { shown: Moment }): JSX.Element | null {
  if (!view || view.warps.length < 2 || spot.kind !== "thread") return null;
  const isLabelled = view.warps.length <= MOST_LABELLED;
  return (
    <div class="warp-progress">
      <h3>
        <Words of={view.verdict} />
      </h3>
      <ol
        class={classes(!isLabelled && "many", view.warps.some(({ state }) => state === "waiting") && "barred")}
        aria-label={t("debug-warps")}
      >
        {view.warps.map((progress, warp) => (
          <Warp
            key={warp}
            progress={progress}
            warp={warp}
            isOwn={warp === spot.at.selection.warp}
            isLabelled={isLabelled}
          />
        ))}
      </ol>
      <p class="quiet">{t("debug-warps-order")}</p>
    </div>
  );
}

/** For a picture that has no moment of its own. */
export function WarpsNow(): JSX.Element | null {
  const shown = isMomentCurrent.value ? moment.value : undefined;
  return shown?.warps && shown.warps.warps.length > 1 ? (
    <section>
      <Warps shown={shown} />
    </section>
  ) : null;
}
