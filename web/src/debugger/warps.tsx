// The block's warps on their way from one barrier to the next.
import type { JSX } from "preact";
import type { Moment, WarpProgress } from "warpglass-wasm";
import { say, t, Words } from "../i18n/words.tsx";
import { select } from "../state/run.ts";
import { classes } from "../views/parts.tsx";
import { isMomentCurrent, moment } from "./state.ts";
import "./warps.css";

/** More warps than this share their lines, and leave their labels to the pointer. */
const MOST_LABELLED = 12;

export function Warps({ shown: { warps: view, spot } }: { shown: Moment }): JSX.Element | null {
  if (!view || spot.kind !== "thread") return null;
  const { selection } = spot.at;
  const row = ({ state, label, step, active, lanes }: WarpProgress, warp: number): JSX.Element => {
    const name = t("debug-warp-state", { warp: String(warp), state: say(label) });
    const isPartial = (state === "waiting" || state === "running") && active < lanes;
    return (
      <li key={warp}>
        <button
          type="button"
          class={state}
          title={name}
          aria-label={name}
          aria-current={warp === selection.warp}
          onClick={() => select({ ...selection, warp, step, access: undefined })}
        >
          <span class="tick">{warp}</span>
          <span class="way">
            <span class="gone" />
            <span class="said">
              <Words of={label} />
              {isPartial && ` ${t("debug-warp-lanes", { active, lanes })}`}
            </span>
          </span>
        </button>
      </li>
    );
  };
  return (
    <div class="warp-progress">
      <h3>
        <Words of={view.verdict} />
      </h3>
      <ol
        class={classes(
          view.warps.length > MOST_LABELLED && "many",
          view.warps.some(({ state }) => state === "waiting") && "barred",
        )}
        aria-label={t("debug-warps")}
      >
        {view.warps.map(row)}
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
