// What requests to shared and to constant memory have in common: they are served in passes.
import type { ComponentChildren, JSX, Ref } from "preact";
import type { ConstantRequest, SharedRequest } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { type Controls, classes } from "../parts.tsx";
import { LaneCells, LaneFigure, LaneGroups, type Props, SourceLink, Ticks, type Wire, Wires } from "./request.tsx";
import "./passes.css";

const WIRES = 56;

function PassesHeading({ heading, passes, controls }: Props & { passes: number }): JSX.Element {
  return (
    <>
      <div class="split-line">
        <SourceLink heading={heading} controls={controls} />
        <strong class={classes("passes", heading.costly && "costly")}>{t("view-passes", { passes })}</strong>
      </div>
      <h3>
        <Words of={heading.title} />
      </h3>
    </>
  );
}

function Outcome({ request }: { request: SharedRequest | ConstantRequest }): JSX.Element {
  return (
    <p class="split-line">
      <strong class={request.heading.costly ? "costly" : "useful"}>{say(request.outcome)}</strong>
      <span class="lane-note">
        <Words of={request.served ?? request.heading.laneNote} />
      </span>
    </p>
  );
}

interface PassesProps {
  request: SharedRequest | ConstantRequest;
  passes: number;
  /** Where the lanes' wires end, as a share of the width. */
  ends: (Pick<Wire, "to" | "costly"> | undefined)[];
  /** What `useWidth` gave for the diagram's rows. */
  box: Ref<HTMLDivElement>;
  width: number;
  controls: Controls;
  /** The diagram's rows below the wires. */
  children: ComponentChildren;
}

/** A request that is served in passes. */
export function Passes({ request, passes, ends, box, width, controls, children }: PassesProps): JSX.Element {
  const { heading } = request;
  const own = controls.previewed.lane;
  const wires = ends.flatMap((end, lane) =>
    end ? [{ ...end, lane, from: ((lane + 0.5) * width) / ends.length, to: end.to * width }] : [],
  );
  return (
    <div>
      <PassesHeading heading={heading} passes={passes} controls={controls} />
      <LaneFigure heading={heading} summary={say(request.outcome)} controls={controls}>
        <div class="bank-diagram">
          <LaneGroups heading={heading} />
          <Ticks count={ends.length} selected={own} />
          <span class="row-name">{t("view-lane")}</span>
          <LaneCells heading={heading} numbered={false} controls={controls} />
          <div ref={box}>
            <svg width={width} height={WIRES} aria-hidden="true">
              <Wires wires={wires} height={WIRES} lane={own} />
            </svg>
          </div>
          {children}
        </div>
      </LaneFigure>
      <div class="bank-outcome">
        <Outcome request={request} />
        {"explanation" in request && (
          <p>
            <Words of={request.explanation} />
          </p>
        )}
      </div>
    </div>
  );
}
