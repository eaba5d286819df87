// A table with a column for each lane. All columns are equally wide, so that each row is laid out by itself.
import type { ComponentChildren, JSX } from "preact";
import type { Activity } from "warpglass-wasm";
import { t } from "../i18n/words.tsx";
import { memo } from "../ui/memo.tsx";
import { classes, datum, textWidth } from "./parts.tsx";
import { useScroller } from "./scroller.ts";
import "./lane-table.css";

/** In pixels. */
const NARROWEST = 17;

type Values = (string | undefined)[];

/** The lanes at a step, and the one that is selected. */
export interface Lanes {
  lanes: Activity[];
  own: number | undefined;
}

function marks({ lanes, own }: Lanes, lane: number): string {
  return classes(lanes[lane] !== "idle" && lanes[lane] !== "absent" && "runs", lane === own && "own");
}

export const LaneCells = memo(({ values, ...lanes }: Lanes & { values: Values }) => (
  <>
    {values.map((value, lane) => (
      <td key={lane} data-lane={lane} class={classes(marks(lanes, lane), value === "?" && "blank")}>
        {value ?? "–"}
      </td>
    ))}
  </>
));

const Heading = memo((lanes: Lanes) => (
  <thead>
    <tr>
      <th scope="row">{t("view-lane-heading")}</th>
      {lanes.lanes.map((_, lane) => (
        <th key={lane} scope="col" data-lane={lane} class={marks(lanes, lane)}>
          {lane}
        </th>
      ))}
    </tr>
  </thead>
));

interface Props extends Lanes {
  class: string;
  label: string;
  /** The pixels that the class gives to the rows' names, up to 42% of the screen. */
  names: number;
  /** Those of every row that has a cell for each lane. */
  values: Values[];
  /** The pixels that any other row needs. */
  widest?: number;
  onPick(lane: number): void;
  /** The bodies. */
  children: ComponentChildren;
}

export function LaneTable({ lanes, own, values, widest = 0, onPick, ...props }: Props): JSX.Element {
  const names = Math.min(props.names, 0.42 * innerWidth);
  const column = Math.max(NARROWEST, ...values.map(textWidth));
  const { box, start } = useScroller(
    "x",
    own === undefined ? undefined : { from: names + own * column, length: column, covered: names },
  );
  const pick = (lane: number | undefined): void => {
    if (lane !== undefined && (lanes[lane] ?? "absent") !== "absent") onPick(lane);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || own === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    pick(own + by);
  };
  return (
    <section
      class={classes("lane-table", props.class, start > 0 && "scrolled")}
      ref={box}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
      tabIndex={0}
      aria-label={props.label}
      onClick={(event) => pick(datum(event, "lane"))}
      onKeyDown={onKeyDown}
    >
      <table style={{ width: `${names + Math.max(widest, lanes.length * column)}px` }}>
        {own !== undefined && <Heading lanes={lanes} own={own} />}
        {props.children}
      </table>
    </section>
  );
}
