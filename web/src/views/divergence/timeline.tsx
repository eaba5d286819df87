// Rows of lanes: the steps of one warp, or the warps of a block at one step.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DivergenceView, LaneRow, Selection, Split, StepAddress, Trace } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { activities, type Change, type Controls, classes, datum, Figure, hasTick, upTo, useWidth } from "../parts.tsx";

/** The room that every lane needs to have its number shown, and the room beside the lanes. */
const [NUMBER_WIDTH, LABELS_WIDTH] = [14, 290];

export function Timeline(props: { view: DivergenceView; trace: Trace; controls: Controls }): JSX.Element {
  const { view, trace, controls } = props;
  const { selection, previewed } = controls;
  const wholeBlock = controls.options.wholeBlock === true;
  const [heading, width] = useWidth();
  const scroller = useRef<HTMLDivElement>(null);
  const current = view.rows.findIndex((row) => row.current);
  useLayoutEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector<HTMLElement>(".current");
    if (!box || !row) return;
    const offset = row.offsetTop - box.scrollTop;
    if (offset < 0 || offset > box.clientHeight - row.offsetHeight)
      box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [current, view.rows.length]);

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
      <div ref={heading} class="timeline-rows heading" style={{ "--lanes": view.warpWidth }}>
        <div class="row">
          <span class="label split-line">
            <span>{!wholeBlock && t("view-line-heading")}</span>
            <span>{t("view-lane-heading")}</span>
          </span>
          {upTo(view.warpWidth).map((lane) => (
            <span key={lane} data-lane={lane} class={classes("tick", lane === previewed.lane && "own")}>
              {(width >= view.warpWidth * NUMBER_WIDTH + LABELS_WIDTH ||
                hasTick(lane, view.warpWidth, previewed.lane)) &&
                lane}
            </span>
          ))}
          <span class="active">{t("view-active-heading")}</span>
        </div>
      </div>
      <div class="timeline-scroller" ref={scroller} tabIndex={-1}>
        <div class="timeline-rows" style={{ "--lanes": view.warpWidth }}>
          {view.rows.map((row, index) => (
            <Row key={index} row={row} index={index} numbered={!wholeBlock} lane={selection.lane} />
          ))}
          {view.splits.map((split, index) => (
            <Fork key={index} split={split} named={split === named} />
          ))}
          <i class="lane-ring" style={{ gridColumn: previewed.lane + 2, gridRow: `1 / span ${view.rows.length}` }} />
        </div>
      </div>
    </Figure>
  );
}

function Row({
  row,
  index,
  numbered,
  lane,
}: {
  row: LaneRow;
  index: number;
  numbered: boolean;
  lane: number;
}): JSX.Element {
  const drawsLanes = row.kind === "step" || (row.kind === "barrier" && row.partial);
  return (
    <div
      class={classes("row", row.kind, row.current && "current", row.toCome && "to-come")}
      style={{ gridRow: index + 1 }}
      data-row={index}
    >
      <span class="label" title={say(row.label)}>
        {numbered && <code class="line-number">{row.kind !== "fold" && row.step?.line}</code>}
        <span class="text" style={{ "--indent": row.indent }}>
          <Words of={row.label} />
        </span>
      </span>
      {drawsLanes &&
        activities(row.lanes).map((activity, number) => (
          <span
            key={number}
            data-lane={number}
            class={classes(
              "cell",
              activity === "working" && row.partial ? "strong" : activity,
              row.current && number === lane && activity === "working" && "selected",
            )}
          />
        ))}
      {row.kind === "barrier" && !drawsLanes && <span class="cell bar" />}
      <span class={classes("active", row.partial && "partial")}>
        {drawsLanes ? row.active : row.kind === "barrier" && t("view-barrier")}
      </span>
    </div>
  );
}

function Fork({ split, named }: { split: Split; named: boolean }): JSX.Element {
  return (
    <i
      class={classes("fork", split.rejoins && "rejoins")}
      style={{ gridRow: `${split.from + 1} / ${split.to + 2}`, "--depth": Math.min(split.depth, 3) }}
    >
      {named && <span>{t("view-split")}</span>}
      {named && split.rejoins && <span>{t("view-rejoin")}</span>}
    </i>
  );
}
