// What the drawings of a global and a shared request share: the row of lanes and the wires from it.
import type { ComponentChildren, JSX } from "preact";
import type { RequestHeading } from "warpglass-wasm";
import { say, Words } from "../../i18n/words.tsx";
import { type Change, type Controls, classes, datum, Figure } from "../parts.tsx";

interface Props {
  heading: RequestHeading;
  controls: Controls;
}

/** The request's place in the source, which selects it. */
export function SourceLink({ heading, controls }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="source-link"
      aria-pressed={heading.selected}
      onClick={() => controls.select(heading.at)}
    >
      <Words code="view-site" args={{ line: String(heading.at.step.line), code: heading.code }} />
    </button>
  );
}

export function LaneFigure(props: Props & { summary: string; children: ComponentChildren }): JSX.Element {
  const { heading, controls } = props;
  const toLane = (lane: number | undefined): Change | undefined =>
    lane === undefined || (heading.lanes[lane] ?? "absent") === "absent" ? undefined : { lane };
  return (
    <Figure
      class="request-figure"
      label={`${say(heading.title)} ${props.summary}. ${say(heading.laneNote)}.`}
      controls={controls}
      pick={(event) => toLane(datum(event, "lane"))}
      move={(from, across, down) => toLane(from.lane + across + down)}
    >
      {props.children}
    </Figure>
  );
}

export function LaneCells({ heading, controls, numbered }: Props & { numbered: boolean }): JSX.Element {
  const { selection, previewed } = controls;
  return (
    <div class="cell-row">
      {heading.lanes.map((activity, lane) => (
        <span
          key={lane}
          data-lane={lane}
          class={classes(
            "cell",
            activity,
            lane === selection.lane && "selected",
            lane === previewed.lane && "previewed",
          )}
        >
          {numbered && activity !== "faulted" && lane}
        </span>
      ))}
    </div>
  );
}

export interface Wire {
  lane: number;
  from: number;
  to: number;
  costly: boolean;
}

/** Curves from each lane down to what it accesses, the selected lane's on top. */
export function Wires({ wires, height, lane }: { wires: Wire[]; height: number; lane: number }): JSX.Element {
  const ordered = wires.toSorted((a, b) => Number(a.lane === lane) - Number(b.lane === lane));
  return (
    <g>
      {ordered.map((wire) => (
        <path
          key={wire.lane}
          class={classes("wire", wire.costly && "costly", wire.lane === lane && "selected")}
          d={`M${wire.from} 1C${wire.from} ${height * 0.6} ${wire.to} ${height * 0.4} ${wire.to} ${height - 1}`}
        />
      ))}
    </g>
  );
}
