// The two accesses of a race, the two orders that they can take, and the elements that race alike.
import type { ComponentChildren, JSX } from "preact";
import type { RacePicture, RaceStrip, Remedy, ShownWitness, SightedValues } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import type { Program } from "../state/document.ts";
import { Icon } from "../ui/icons.tsx";
import { classes, Legend } from "../views/parts.tsx";
import { Crossing, type Side } from "./crossing.tsx";
import { Card } from "./parts.tsx";
import { outcomes, useValues, type Values } from "./race-values.ts";

const CODE: Partial<Record<Remedy, string>> = {
  barrier: "__syncthreads()",
  split: "__syncthreads()",
  warpBarrier: "__syncwarp()",
};

const CELLS = { safe: "absent", lucky: "working", reversed: "faulted" };

/** What each access does. The two of a lost update are alike, whichever halves of them were caught. */
function action({ remedy }: RacePicture, access: ShownWitness): string {
  return remedy === "atomic" ? "update" : access.action;
}

/** One row for each thread, and one column for each moment. */
function Order({ race, title, steps, isWrong, result, value }: OrderProps): JSX.Element {
  return (
    <div class="race-order">
      <h4>{title}</h4>
      {race.rows.map((row, at) => (
        <div key={at} class="row" style={{ "--moments": steps.length }}>
          <span class="quiet">
            <Words of={row} />
          </span>
          {steps.map(([who, does], moment) => (
            <span key={moment} class={classes(who === at && "event", isWrong === moment && "wrong")}>
              {who === at && isWrong === moment && <Icon name="cross" />}
              {who === at && <span>{t("access-does", { action: does, element: race.element })}</span>}
            </span>
          ))}
        </div>
      ))}
      <p class={isWrong === undefined ? "result useful" : "result wrong"}>
        {value && <strong>{value}</strong>}
        <span>
          <Icon name={isWrong === undefined ? "check" : "cross"} />
          {result}
        </span>
      </p>
    </div>
  );
}

interface OrderProps {
  race: RacePicture;
  title: string;
  /** Who acts, and how. */
  steps: [number, string][];
  /** The moment at which it goes wrong. */
  isWrong?: number;
  result: string;
  /** What comes of it, if that is known. */
  value?: ComponentChildren;
}

function Orders({ race, values }: { race: RacePicture; values: Values }): JSX.Element {
  const [early, late] = race.accesses;
  if (race.remedy === "atomic") {
    const steps = (...order: number[]): [number, string][] =>
      order.map((who, at) => [who, order.indexOf(who) === at ? "read" : "write"]);
    return (
      <>
        <Order race={race} title={t("order-overlap")} steps={steps(0, 1, 0, 1)} isWrong={3} result={t("order-lost")} />
        <Order race={race} title={t("order-in-turn")} steps={steps(0, 0, 1, 1)} result={t("order-lucky")} />
      </>
    );
  }
  const hazard = late.action === "read" ? "read" : early.action === "read" ? "overwrite" : "write";
  const order = (isReversed: boolean): JSX.Element => {
    const steps: [number, string][] = [
      [0, early.action],
      [1, late.action],
    ];
    const first = hazard === "write" ? "row" : (isReversed ? late : early).action;
    const run = isReversed === race.isReversed ? "this" : "another";
    const isWrong = race.remedy === "ownElement" ? 1 : isReversed ? 0 : undefined;
    const value = outcomes(race, values)?.[isReversed ? 1 : 0];
    return (
      <Order
        race={race}
        title={t("order-title", { run, first, row: isReversed ? "lower" : "upper" })}
        steps={isReversed ? steps.reverse() : steps}
        isWrong={isWrong}
        value={value && <Words code="order-value" args={{ hazard, value, element: race.element }} />}
        result={isWrong === undefined ? t("order-lucky") : t("order-wrong", { hazard })}
      />
    );
  };
  return (
    <>
      {order(race.isReversed)}
      {order(!race.isReversed)}
    </>
  );
}

function Strip({ strip, element }: { strip: RaceStrip; element: string }): JSX.Element {
  const { cells, first, own } = strip;
  const at = (own - first + 0.5) / cells.length;
  const kinds = (["reversed", "lucky", "safe"] as const).filter((kind) => cells.includes(kind));
  return (
    <section>
      <h4>
        <Words of={strip.verdict} />
      </h4>
      <div class="strip" style={{ maxWidth: `${cells.length * 32}px` }} aria-hidden="true">
        {cells.map((cell, index) => (
          <span key={index} class={classes("cell", CELLS[cell], first + index === own && "chosen")} />
        ))}
        <p class="tick">
          <span>{at > 0.15 && first}</span>
          <code style={{ left: `${100 * at}%`, translate: `${-100 * at}%` }}>{element}</code>
          <span>{at < 0.85 && first + cells.length - 1}</span>
        </p>
      </div>
      {kinds.length > 1 && <Legend entries={kinds.map((kind) => [CELLS[kind], `strip-${kind}`])} />}
    </section>
  );
}

export function Race({ race, of }: { race: RacePicture; of: Program }): JSX.Element {
  const values = useValues(race, of);
  const does = (access: ShownWitness, written: string | undefined): string =>
    access.action === "write" && written !== undefined
      ? t("access-writes-value", { value: written, element: race.element })
      : t("access-does", { action: action(race, access), element: race.element });
  const side = (access: ShownWitness, met: SightedValues | undefined): Side => ({
    title: <Words of={access.who} />,
    subtitle: access.position && <Words of={access.position} />,
    verb: t("crossing-verb", { action: action(race, access) }),
    reads: action(race, access) === "read",
    card: (
      <Card range={access.range} sighting={access.sighting} of={of}>
        {does(access, met?.after)}
      </Card>
    ),
  });
  return (
    <>
      <Crossing
        sides={[side(race.accesses[0], values[0]), side(race.accesses[1], values[1])]}
        missing={[t("crossing-missing", { remedy: race.remedy }), CODE[race.remedy]]}
        isOrdered={race.remedy !== "atomic" && race.remedy !== "ownElement"}
        memory={
          <>
            <code>{race.element}</code>
            <span>
              <Icon name="cross" />
              {t("crossing-race")}
            </span>
          </>
        }
      />
      <section>
        <h4>{t("order-either")}</h4>
        <Orders race={race} values={values} />
      </section>
      {race.strip && <Strip strip={race.strip} element={race.element} />}
    </>
  );
}
