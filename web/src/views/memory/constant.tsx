// A request to constant memory: lanes, and the pass that serves each one's address.
import type { JSX } from "preact";
import type { ConstantRequest } from "warpglass-wasm";
import { t } from "../../i18n/words.tsx";
import { type Controls, classes, useWidth } from "../parts.tsx";
import { Passes } from "./passes.tsx";

/** A few passes do not grow to fill the row. */
const FEWEST_SLOTS = 8;

interface Props {
  request: ConstantRequest;
  /** Requests side by side are drawn to one scale. */
  mostPasses: number;
  controls: Controls;
}

export function ConstantPasses({ request, mostPasses, controls }: Props): JSX.Element {
  const [box, width] = useWidth();
  const { heading, passes, targets } = request;
  const lane = controls.previewed.lane;
  const slots = Math.max(mostPasses, FEWEST_SLOTS);
  const pitch = width / slots;
  const ends = targets.map((pass) =>
    pass === undefined ? undefined : { to: (pass + 0.5) / slots, costly: passes[pass]?.extra === true },
  );
  return (
    <div class={classes("shared-request", heading.selected && "chosen")}>
      <Passes request={request} passes={passes.length} ends={ends} box={box} width={width} controls={controls}>
        <span class="row-name">{t("view-pass")}</span>
        <div class="constant-passes" style={{ gridAutoColumns: `${pitch}px` }}>
          {passes.map(({ element, extra }, pass) => (
            <div key={pass} class={classes(pass === targets[lane] && "own")}>
              <span class={classes("cell", extra ? "wasted" : "strong")}>{pitch >= 14 && pass + 1}</span>
              {(pitch >= 11 || pass === targets[lane]) && <code class="element">{element}</code>}
            </div>
          ))}
        </div>
      </Passes>
    </div>
  );
}
