import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Document, LaunchPlan, LaunchSettings } from "warpglass-wasm";
import { activity, fragmentOf } from "../course/activity.ts";
import { currentThread } from "../debugger/state.ts";
import { link } from "../engine/client.ts";
import { say, t } from "../i18n/words.tsx";
import { program, view } from "../state/document.ts";
import { isCurrent, isPictureCurrent, outcome } from "../state/run.ts";
import { pageAddress } from "./embed.ts";
import { Handout } from "./handout.tsx";

/** Some chat and mail programs cut links that are longer than this. */
const LONG_LINK = 2000;

/** A link spells its launch out, so that it shows the same picture in a release whose defaults differ. */
function spelledOut(plan: LaunchPlan, chosen: LaunchSettings = {}): LaunchSettings {
  const { kernel, template, grid, block, sharedBytes } = plan;
  const own = (chosen.kernel ?? kernel) === kernel ? chosen.arguments : undefined;
  const args = plan.arguments.map(({ name, content }) => {
    // A size that the user did not set goes on following the numbers.
    const size = own?.find((argument) => argument.name === name)?.size;
    return content.kind === "array" ? { name, fill: content.fill, size } : { name, value: content.value };
  });
  return { kernel, template, grid, block, sharedBytes, arguments: args };
}

function shared(): Document {
  const plan = isCurrent.value ? outcome.value?.report.plan : undefined;
  return {
    ...program.value,
    // An exercise that is being written has a button of its own, whose link opens on the starter.
    exercise: program.value.authoring ? undefined : program.value.exercise,
    launch: plan?.main ? spelledOut(plan, program.value.launch) : program.value.launch,
    view: { ...view.value, ...(isPictureCurrent.value && currentThread.value) },
  };
}

interface Made {
  url?: string;
  sentence: string;
}

async function makeLink(document: Document): Promise<Made> {
  const result = await link({ encode: document });
  if (result?.kind !== "fragment")
    return { sentence: result?.kind === "refused" ? say(result.value) : t("share-failed") };
  return copy(result.value);
}

async function copy(fragment: string): Promise<Made> {
  const url = pageAddress(fragment);
  try {
    await navigator.clipboard.writeText(url);
    return { url, sentence: t("share-copied") };
  } catch {
    return { url, sentence: t("share-copy-it") };
  }
}

export function ShareCard({ document }: { document?: Document }): JSX.Element {
  const [made, setMade] = useState<Made>();
  useEffect(() => void makeLink(document ?? shared()).then(setMade), []);
  const open = activity.value;
  const isOfActivity = open && made?.url?.endsWith(fragmentOf(open));
  return (
    <div class="card">
      <strong role="status">{made?.sentence ?? t("share-making")}</strong>
      {made?.url && (
        <>
          <input
            class="field"
            style={{ width: "100%" }}
            readOnly
            aria-label={t("share-link")}
            value={made.url}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <p class="quiet">{t(isOfActivity ? "share-activity-note" : "share-note")}</p>
          {open && !isOfActivity && (
            <button type="button" class="text-button" onClick={() => copy(fragmentOf(open)).then(setMade)}>
              {t("share-activity", { kind: open.kind })}
            </button>
          )}
          {made.url.length > LONG_LINK && <p class="quiet">{t("share-long", { length: made.url.length })}</p>}
          <Handout url={made.url} />
        </>
      )}
    </div>
  );
}
