// A global request: lanes, the sectors or larger transactions that serve them, and the share of those bytes that is used.
import type { JSX } from "preact";
import type { GlobalRequest, Sector } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { memo } from "../../ui/memo.tsx";
import { type Controls, classes, upTo, useWidth } from "../parts.tsx";
import { dot, LaneCells, LaneFigure, LaneGroups, rectangle, SourceLink, Ticks, Wires } from "./request.tsx";
import "./sectors.css";

const WIRES = 44;
const [NOTE_WIDTH, NOTE_HEIGHT] = [170, 80];
const SECTOR_BYTES = 32;

/** Requests that are seen together are drawn to one scale. */
export interface Scale {
  perByte: number;
  /** What the whole length of the bar of bytes stands for. */
  mostBytes: number;
}

export function scaleFor(requests: GlobalRequest[]): Scale {
  const largest = Math.max(SECTOR_BYTES, ...requests.flatMap(({ sectors }) => sectors.map(({ bytes }) => bytes)));
  const most = ({ heading, usefulBytes, wastedBytes }: GlobalRequest): number =>
    Math.max(heading.lanes.length * SECTOR_BYTES, usefulBytes + wastedBytes);
  return { perByte: (largest > 64 ? 128 : 88) / largest, mostBytes: Math.max(...requests.map(most)) };
}

interface Props {
  request: GlobalRequest;
  scale: Scale;
  controls: Controls;
}

export function Sectors({ request, scale: { perByte, mostBytes }, controls }: Props): JSX.Element {
  const [box, width] = useWidth();
  const { heading, sectors, usefulBytes, wastedBytes } = request;
  const lanePitch = width / heading.lanes.length;
  const pitch = Math.min(lanePitch, width / sectors.length);
  const thickness = pitch * 0.68;
  const left = (width - sectors.length * pitch) / 2;
  const centre = (sector: number): number => left + (sector + 0.5) * pitch;
  const height = perByte * Math.max(SECTOR_BYTES, ...sectors.map(({ bytes }) => bytes));
  const wires = request.targets.flatMap((target, lane) =>
    target ? [{ lane, from: (lane + 0.5) * lanePitch, to: centre(target.sector), costly: false }] : [],
  );
  const own = request.targets[controls.previewed.lane];
  const lines = upTo((sectors.at(-1)?.brace ?? -1) + 1).map((line) => [
    centre(sectors.findIndex((sector) => sector.brace === line)) - thickness / 2 - 1,
    centre(sectors.findLastIndex((sector) => sector.brace === line)) + thickness / 2 + 1,
  ]);
  const share = (bytes: number): string => `${(100 * bytes) / mostBytes}%`;
  return (
    <div class="sectors" ref={box}>
      <h3>
        <Words of={heading.title} />
      </h3>
      <div class="request-line">
        <span>{say(heading.laneCount)}</span>
        <span class="lane-note">
          <Words of={heading.laneNote} />
        </span>
        <SourceLink heading={heading} controls={controls} />
      </div>
      <LaneFigure heading={heading} summary={say(request.summary)} controls={controls}>
        <LaneGroups heading={heading} />
        {lanePitch < 14 && <Ticks count={heading.lanes.length} selected={controls.previewed.lane} />}
        <LaneCells heading={heading} numbered={lanePitch >= 14} controls={controls} />
        <svg width={width} height={WIRES + height + 8} aria-hidden="true">
          <Wires wires={wires} height={WIRES} lane={controls.previewed.lane} />
          <Columns
            sectors={sectors}
            first={centre(0) - thickness / 2}
            pitch={pitch}
            thickness={thickness}
            slot={Math.max(request.width, 4)}
            perByte={perByte}
          />
          {(lines.length < sectors.length || heading.groups.length > 0) && (
            <path class="brace" d={lines.map(([from, to]) => `M${from} ${WIRES + height + 2}v4H${to}v-4`).join("")} />
          )}
          {own && (
            <rect
              class="ring"
              x={centre(own.sector) - thickness / 2 - 2}
              y={WIRES + own.byte * perByte - 2}
              width={thickness + 4}
              height={request.width * perByte + 3}
              rx={3}
            />
          )}
        </svg>
        {left >= NOTE_WIDTH && height >= NOTE_HEIGHT && sectors.length > 0 && (
          <p class="sector-note" style={{ left: `${width - left + 8}px`, minHeight: `${height}px` }}>
            <span>
              <Words of={request.sectorNote} />
            </span>
          </p>
        )}
      </LaneFigure>
      <div class="sector-captions">
        <span>{left < pitch && request.ends && say(request.ends[0])}</span>
        <span>{say(request.spacing)}</span>
        <span>{left < pitch && request.ends && say(request.ends[1])}</span>
      </div>
      <div class="byte-bar" aria-hidden="true">
        <span class="cell strong" style={{ width: share(usefulBytes) }} />
        <span class="cell wasted" style={{ width: share(wastedBytes) }} />
      </div>
      <p class="byte-totals">
        <strong class="useful">{t("view-useful-bytes", { bytes: usefulBytes })}</strong>
        <span class={classes(wastedBytes > 0 && "costly")}>{t("view-wasted-bytes", { bytes: wastedBytes })}</span>
        <span class="summary">
          <Words of={request.summary} />
        </span>
      </p>
    </div>
  );
}

interface ColumnsProps {
  sectors: Sector[];
  /** The left edge of the first. */
  first: number;
  pitch: number;
  thickness: number;
  /** The bytes of an element or, for narrow ones, of a word. */
  slot: number;
  perByte: number;
}

/** The sectors or transactions, each with its first byte at the top, and ruled off into slots. */
const Columns = memo(({ sectors, first, pitch, thickness, slot, perByte }: ColumnsProps) => {
  const path = (draw: (sector: Sector, x: number) => string[]): string =>
    sectors.flatMap((sector, index) => draw(sector, first + index * pitch)).join("");
  const stretch = (x: number, start: number, length: number): string =>
    rectangle(x, WIRES + start * perByte, thickness, length);
  /** Where each slot ends. */
  const rules = ({ bytes }: Sector): number[] =>
    upTo(bytes / slot).map((at) => WIRES + (at + 1) * slot * perByte - 0.5);
  return (
    <>
      <path class="unused" d={path(({ bytes }, x) => [stretch(x, 0, bytes * perByte - 1)])} />
      <path
        class="dots"
        d={path((sector, x) => rules(sector).map((y) => dot(x + thickness / 2, y - (slot * perByte) / 2)))}
      />
      <path
        class="used"
        d={path(({ used }, x) => used.map(([start, length]) => stretch(x, start, length * perByte)))}
      />
      <path class="rule" d={path((sector, x) => rules(sector).map((y) => `M${x} ${y}h${thickness}`))} />
    </>
  );
});
