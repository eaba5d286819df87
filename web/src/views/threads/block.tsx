// The selected block, warp by warp.
import type { JSX } from "preact";
import type { BlockPanel, GridMap, WarpPanel } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { memo } from "../../ui/memo.tsx";
import { activities, type Change, type Controls, classes, datum, Figure } from "../parts.tsx";
import { dimensionsOf, type Triple, threadIndex } from "./geometry.ts";

const COLUMNS = 8;
const MOST_LABELLED = 64;

interface WarpProps {
  warp: WarpPanel;
  number: number;
  /** The block's size, and a warp's width. */
  size: Triple;
  width: number;
  isOpen: boolean;
  /** Lanes of this warp. */
  selected: number | false;
  previewed: number | false;
}

const Warp = memo(({ warp, number, size, width, isOpen, selected, previewed }: WarpProps) => {
  const dimensions = dimensionsOf(size);
  const lanes = activities(warp.lanes).map((activity, lane) => {
    const marks = classes(lane === selected && "selected", lane === previewed && "previewed");
    return (
      <span key={lane} class={`cell ${activity} ${marks}`} data-thread={number * width + lane}>
        {isOpen &&
          (activity !== "idle" || marks) &&
          threadIndex({ blockSize: size, warpWidth: width }, number, lane).slice(0, dimensions).join(",")}
      </span>
    );
  });
  return isOpen ? (
    <div class="warp open">
      <div class="split-line">
        <strong>{t("view-warp", { warp: String(number) })}</strong>
        <span class="caption">{say(warp.caption)}</span>
      </div>
      <div class={classes("warp-lanes", dimensions === 3 && "tight")}>{lanes}</div>
    </div>
  ) : (
    <div class="warp closed" title={say(warp.caption)} style={{ "--lanes": width }}>
      <span class="tick number">{number}</span>
      {lanes}
    </div>
  );
});

export function Block({ panel, map, controls }: { panel: BlockPanel; map: GridMap; controls: Controls }): JSX.Element {
  const { selection, previewed } = controls;
  const dimensions = dimensionsOf(map.blockSize);
  const threads = map.blockSize[0] * map.blockSize[1] * map.blockSize[2];
  const thread = (linear: number | undefined): Change | undefined =>
    linear === undefined || linear < 0 || linear >= threads
      ? undefined
      : { warp: Math.floor(linear / map.warpWidth), lane: linear % map.warpWidth };
  const holdsSelection = String(previewed.block) === String(selection.block);
  const caption = panel.warps[selection.warp]?.caption;
  return (
    <div class="block-panel">
      <Figure
        class={classes("block-card", panel.warps.length > 16 && "crowded")}
        label={t("view-block-text", {
          block: say(panel.title),
          warp: String(selection.warp),
          lanes: caption ? say(caption) : "",
        })}
        controls={controls}
        pick={(event) => thread(datum(event, "thread"))}
        move={(from, across, down) => thread(from.warp * map.warpWidth + from.lane + across + down * COLUMNS)}
      >
        <div class="split-line">
          <h3>
            <Words of={panel.title} />
          </h3>
          <span class="quiet">
            <Words code="view-block-labels" args={{ axes: ["x", "y", "z"].slice(0, dimensions).join(",") }} />
          </span>
        </div>
        {panel.warps.map((warp, number) => (
          <Warp
            key={number}
            warp={warp}
            number={number}
            size={map.blockSize}
            width={map.warpWidth}
            // Only the selected warp of a large block has room for labels.
            isOpen={threads <= MOST_LABELLED || number === selection.warp}
            selected={holdsSelection && number === selection.warp && selection.lane}
            previewed={number === previewed.warp && previewed.lane}
          />
        ))}
      </Figure>
      <p class="quiet">{t("view-warp-meaning", { width: map.warpWidth })}</p>
    </div>
  );
}
