// Rows of lanes: the steps of one warp, or the warps of a block at one step.
import type { JSX } from "preact";
import type { DivergenceView, LaneRow, Selection, Split, StepAddress, Trace } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { memo } from "../../ui/memo.tsx";
import { activities, type Change, type Controls, classes, datum, Figure, hasTick, upTo, useWidth } from "../parts.tsx";
import { nearView, useScroller } from "../scroller.ts";

/** The room that every lane needs to have its number shown, and the room beside the lanes. */
const [NUMBER_WIDTH, LABELS_WIDTH] = [14, 290];
/** In pixels, as in divergence.css. */
const ROW_HEIGHT = 24;

export function Timeline(props: { view: DivergenceView; trace: Trace; controls: Controls }): JSX.Element {
  const { view, trace, controls } = props;
  const { selection, previewed } = controls;
  const wholeBlock = controls.options.wholeBlock === true;
  const [heading, width] = useWidth();
  const current = view.rows.findIndex((row) => row.current);
  const scroller = useScroller<HTMLDivElement>("y", { from: current * ROW_HEIGHT, length: ROW_HEIGHT });

  // One split is labelled, if there is one whose code leaves room for the words.
  const hasRoom = (row: LaneRow | undefined): boolean =>
    row !== undefined && say(row.label).length + 2 * row.indent <= 22;
  const named = view.splits.find(({ from, to }) => from < to && hasRoom(view.rows[from]) && hasRoom(view.rows[to]));

  const toRow = (row: LaneRow | undefined): Change | undefined =>
    row && { warp: row.warp, step: row.step ?? selection.step, access: undefined };
  const toLane = (lane: number | undefined): Change | undefined =>
    lane === undefined || (view.lanes[lane] ?? "absent") === "absent" ? undefined : { lane };
  const pick = (event: MouseEvent): Change | undefined => {
    const [row, lane] = [toRow(view.rows[datum(event, "row") ?? -1]), toLane(datum(event, "lane"))];
    return (row || lane) && { ...row, ...lane };
  };
  const move = (from: Selection, across: number, down: number): Change | undefined => {
    if (across !== 0) return toLane(from.lane + across);
    if (wholeBlock) return toRow(view.rows[from.warp + down]);
    const isFrom = ({ file, line, visit }: StepAddress): boolean =>
      file === from.step?.file && line === from.step.line && visit === from.step.visit;
    const step = trace.steps[trace.steps.findIndex(({ address }) => isFrom(address)) + down];
    return step && { step: step.address, access: undefined };
  };
  return (
    <Figure class="timeline" label={say(view.verdict)} controls={controls} pick={pick} move={move}>
      <div ref={heading} class="timeline-rows heading">
        <Heading
          lanes={view.warpWidth}
          own={previewed.lane}
          numbersAll={width >= view.warpWidth * NUMBER_WIDTH + LABELS_WIDTH}
          numbersLines={!wholeBlock}
        />
      </div>
      <div class="timeline-scroller" ref={scroller.box} tabIndex={-1}>
        <div class="timeline-rows" style={{ height: `${view.rows.length * ROW_HEIGHT}px` }}>
          {nearView(scroller, ROW_HEIGHT, view.rows.length).map((index) => (
            <Row
              key={identity(view.rows[index] as LaneRow)}
              row={view.rows[index] as LaneRow}
              index={index}
              numbered={!wholeBlock}
              lane={selection.lane}
            />
          ))}
          {view.splits.map((split, index) => (
            <Fork key={index} split={split} named={split === named} />
          ))}
          <i class="lane-ring" style={{ "--lane": previewed.lane, "--lanes": view.warpWidth }} />
        </div>
      </div>
    </Figure>
  );
}

/** When a loop refolds, its rows then move with their cells instead of being built anew. */
function identity({ kind, warp, step }: LaneRow): string {
  return [kind, warp, step?.file, step?.line, step?.visit].join();
}

const Heading = memo((props: { lanes: number; own: number; numbersAll: boolean; numbersLines: boolean }) => (
  <div class="row">
    <span class="label split-line">
      <span>{props.numbersLines && t("view-line-heading")}</span>
      <span>{t("view-lane-heading")}</span>
    </span>
    <span class="lanes">
      {upTo(props.lanes).map((lane) => (
        <span key={lane} data-lane={lane} class={classes("tick", lane === props.own && "own")}>
          {(props.numbersAll || hasTick(lane, props.lanes, props.own)) && lane}
        </span>
      ))}
    </span>
    <span class="active">{t("view-active-heading")}</span>
  </div>
));

const Cells = memo(({ lanes, partial, selected }: { lanes: string; partial: boolean; selected: number | false }) => (
  <span class="lanes">
    {activities(lanes).map((activity, lane) => {
      const works = activity === "working";
      const look = classes("cell", works && partial ? "strong" : activity, works && lane === selected && "selected");
      return <span key={lane} data-lane={lane} class={look} />;
    })}
  </span>
));

const Row = memo(({ row, index, numbered, lane }: { row: LaneRow; index: number; numbered: boolean; lane: number }) => {
  const drawsLanes = row.kind === "step" || (row.kind === "barrier" && row.partial);
  return (
    <div
      class={classes("row", row.kind, row.current && "current", row.toCome && "to-come")}
      style={{ top: `${index * ROW_HEIGHT}px` }}
      data-row={index}
    >
      <span class="label" title={say(row.label)}>
        {numbered && <code class="line-number">{row.kind !== "fold" && row.step?.line}</code>}
        <span class="text" style={{ paddingLeft: `${Math.min(row.indent, 4) * 10}px` }}>
          <Words of={row.label} />
        </span>
      </span>
      {drawsLanes && <Cells lanes={row.lanes} partial={row.partial} selected={row.current && lane} />}
      {row.kind === "barrier" && !drawsLanes && <span class="cell bar" />}
      <span class={classes("active", row.partial && "partial")}>
        {drawsLanes ? row.active : row.kind === "barrier" && t("view-barrier")}
      </span>
    </div>
  );
});

const Fork = memo(({ split: { from, to, rejoins, depth }, named }: { split: Split; named: boolean }) => (
  <i
    class={classes("fork", rejoins && "rejoins")}
    style={{
      top: `${(from + 0.5) * ROW_HEIGHT}px`,
      height: `${(to - from) * ROW_HEIGHT + 1}px`,
      width: `${14 - 3 * Math.min(depth, 3)}px`,
    }}
  >
    {named && <span>{t("view-split")}</span>}
    {named && rejoins && <span>{t("view-rejoin")}</span>}
  </i>
));
