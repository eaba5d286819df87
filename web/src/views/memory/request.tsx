// What the drawings of all requests share: the row of lanes and the wires from it.
import type { ComponentChildren, JSX } from "preact";
import type { Activity, RequestHeading } from "warpglass-wasm";
import { say, Words } from "../../i18n/words.tsx";
import { memo } from "../../ui/memo.tsx";
import { type Change, type Controls, classes, datum, Figure, hasTick, upTo } from "../parts.tsx";

export interface Props {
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

const Cells = memo((props: { lanes: Activity[]; selected: number; previewed: number; numbered: boolean }) => (
  <div class="cell-row">
    {props.lanes.map((activity, lane) => (
      <span
        key={lane}
        data-lane={lane}
        class={classes(
          "cell",
          activity,
          lane === props.selected && "selected",
          lane === props.previewed && "previewed",
        )}
      >
        {props.numbered && activity !== "faulted" && lane}
      </span>
    ))}
  </div>
));

export function LaneCells({ heading, controls, numbered }: Props & { numbered: boolean }): JSX.Element {
  const { selection, previewed } = controls;
  return <Cells lanes={heading.lanes} selected={selection.lane} previewed={previewed.lane} numbered={numbered} />;
}

export const Ticks = memo(({ count, selected }: { count: number; selected: number | undefined }) => (
  <div class="cell-row ticks" style={{ gridTemplateColumns: `repeat(${count}, minmax(0, 1fr))` }}>
    {upTo(count)
      .filter((index) => hasTick(index, count, selected))
      .map((index) => (
        <span key={index} class={classes("tick", index === selected && "own")} style={{ gridColumn: `${index + 1}` }}>
          {index}
        </span>
      ))}
  </div>
));

/** Names the parts of the warp that are served apart. */
export function LaneGroups({ heading }: { heading: RequestHeading }): JSX.Element {
  return (
    <div class="cell-row lane-groups">
      {heading.groups.map((group, index) => (
        <span key={index}>{say(group)}</span>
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
  const path = (isDrawn: (wire: Wire) => boolean): string =>
    wires
      .filter(isDrawn)
      .map(({ from, to }) => `M${from} 1C${from} ${height * 0.6} ${to} ${height * 0.4} ${to} ${height - 1}`)
      .join("");
  return (
    <>
      <path class="wire" d={path((wire) => !wire.costly)} />
      <path class="wire costly" d={path((wire) => wire.costly)} />
      <path class="wire selected" d={path((wire) => wire.lane === lane)} />
    </>
  );
}

export function rectangle(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

/** For a path of the class `dots`. */
export function dot(x: number, y: number): string {
  return `M${x} ${y}h0`;
}
