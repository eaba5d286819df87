// Two lines of time that meet at one piece of memory, with the wait that is missing between them.
import type { ComponentChildren, JSX } from "preact";
import { t } from "../i18n/words.tsx";
import { clamp, useWidth } from "../views/parts.tsx";

export interface Side {
  title: ComponentChildren;
  subtitle?: ComponentChildren;
  card: ComponentChildren;
  /** What it does to the memory. */
  verb: string;
  reads: boolean;
}

interface Props {
  sides: [Side, Side];
  memory?: ComponentChildren;
  /** False if neither side is meant to come first. */
  isOrdered?: boolean;
  /** The name of what is missing, and its code. */
  missing: [string, string?];
}

// In pixels, and the same as in pictures.css.
const HEIGHT = 290;
const GAP = 150;
const BOX = 30;
const CARD_MIDDLES = [84, 220] as const;

function Arrow({ from, middle, side, at }: { from: number; middle: number; side: Side; at: 0 | 1 }): JSX.Element {
  const sign = at === 0 ? 1 : -1;
  const [y, end] = [CARD_MIDDLES[at], GAP - sign * BOX];
  const head = side.reads ? `M${from} ${y}l${9 * sign} -5v10z` : `M${middle} ${end}l-5 ${-9 * sign}h10z`;
  return (
    <g class={at === 0 ? "arrow" : "arrow own"}>
      <path
        class="shaft"
        d={`M${from + 2 * sign} ${y}H${middle - 14 * sign}q${14 * sign} 0 ${14 * sign} ${14 * sign}V${end - 2 * sign}`}
      />
      <path d={head} />
      {Math.abs(middle - from) > 56 && (
        <text x={(from + middle) / 2} y={y + (at === 0 ? -8 : 18)}>
          {side.verb}
        </text>
      )}
    </g>
  );
}

export function Crossing({ sides, memory, missing, isOrdered = true }: Props): JSX.Element {
  const [box, width] = useWidth();
  const card = Math.min(clamp(width * 0.36, 200, 280), (width - 56) / 2);
  const lines = [Math.min(card / 2, 100), width - card / 2];
  return (
    <div class="crossing" ref={box} style={{ "--card": `${card}px`, "--line-x": `${lines[0]}px` }}>
      <svg width={width} height={HEIGHT} aria-hidden="true">
        {lines.map((x) => (
          <path key={x} class="time" d={`M${x} 28V${HEIGHT - 8}m-5 -6l5 6l5 -6`} />
        ))}
        <text class="tick" x={(lines[0] ?? 0) + 12} y={HEIGHT - 9}>
          {t(isOrdered ? "crossing-order" : "crossing-time")}
        </text>
        <path class="gap" d={`M0 ${GAP}H${width}`} />
        {memory && <Arrow from={card} middle={width / 2} side={sides[0]} at={0} />}
        {memory && <Arrow from={width - card} middle={width / 2} side={sides[1]} at={1} />}
      </svg>
      {sides.map((side, at) => (
        <div key={at} class={at === 0 ? "party" : "party own"}>
          <p class="who">
            <strong>{side.title}</strong>
            <span>{side.subtitle}</span>
          </p>
          {side.card}
        </div>
      ))}
      <p class="missing">
        <strong>{missing[0]}</strong>
        <code>{missing[1]}</code>
      </p>
      {memory && <p class="contested">{memory}</p>}
    </div>
  );
}
