// The Memory tab: the selected request beside another of the same warp.
import type { JSX } from "preact";
import type { AccessAddress, MemoryView } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { type Controls, classes, Note, Verdict } from "../parts.tsx";
import { Banks } from "./banks.tsx";
import { ArrayPlan } from "./plan.tsx";
import { Sectors } from "./sectors.tsx";
import "./memory.css";

export function MemoryPicture({ view, controls }: { view: MemoryView; controls: Controls }): JSX.Element {
  const space = (code: string, shown: boolean, to: AccessAddress | undefined): JSX.Element => (
    <button type="button" aria-pressed={shown} disabled={!to} onClick={() => to && controls.select(to)}>
      {t(code)}
    </button>
  );
  const mostPasses = Math.max(...view.shared.map((request) => request.passes));
  return (
    <>
      <fieldset class="tab-tools segmented" aria-label={t("view-space")}>
        {space("view-global", view.global.length > 0, view.toGlobal)}
        {space("view-shared", view.shared.length > 0, view.toShared)}
      </fieldset>
      <Verdict of={view} />
      {view.sites.length > 2 && (
        <fieldset class="sites" aria-label={t("view-sites")}>
          {view.sites.map((site, index) => (
            <button key={index} type="button" aria-pressed={site.selected} onClick={() => controls.select(site.at)}>
              <Words of={site.label} /> <span class={classes("cost", site.costly && "costly")}>{say(site.cost)}</span>
            </button>
          ))}
        </fieldset>
      )}
      <div class="global-requests">
        {view.global.map((request, index) => (
          <section key={index} class={classes("global-request", request.heading.selected && "chosen")}>
            <Sectors request={request} controls={controls} />
            {request.map && <ArrayPlan map={request.map} controls={controls} />}
          </section>
        ))}
      </div>
      {view.shared.length > 0 && (
        <div class="shared-requests">
          {view.shared.map((request, index) => (
            <Banks key={index} request={request} mostPasses={mostPasses} controls={controls} />
          ))}
        </div>
      )}
      {view.advice && (
        <p class="advice">
          <Words of={view.advice} />
        </p>
      )}
      {view.notes.map((note, index) => (
        <Note key={index} of={note} />
      ))}
    </>
  );
}
