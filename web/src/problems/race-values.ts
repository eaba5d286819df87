// The values that a race's two accesses met in this run, and what follows from them for the other order.
import { useLayoutEffect } from "preact/hooks";
import type { RacePicture, SightedValues } from "warpglass-wasm";
import { askValues, sighted } from "../debugger/state.ts";
import type { Program } from "../state/document.ts";
import { stage } from "../state/run.ts";
import { isLive } from "./parts.tsx";

/** For each access, in the intended order. Either can be unknown. */
export type Values = (SightedValues | undefined)[];

/** They take a replay, which waits for the run's end. A pinned run has none. */
export function useValues({ accesses, remedy }: RacePicture, of: Program): Values {
  const sightings = accesses.flatMap(({ sighting }) => sighting ?? []);
  // Of a lost update, only two of the four accesses were caught.
  const isWanted = isLive(of) && stage.value === "ended" && sightings.length === 2 && remedy !== "atomic";
  useLayoutEffect(() => {
    if (!isWanted) return undefined;
    askValues(sightings);
    return () => askValues();
  }, [isWanted, of, JSON.stringify(sightings)]);
  return isWanted ? sighted.value : [];
}

/**
 * What the read gets, or else what the element is left with: in the intended order, and in the reverse. Absent where
 * that does not follow from these two accesses, because a third came between them, or where both orders agree.
 */
export function outcomes({ accesses, isReversed }: RacePicture, values: Values): [string, string] | undefined {
  const [early, late] = values;
  if (!early || !late || (isReversed ? late.after !== early.before : early.after !== late.before)) return undefined;
  const [intended, reversed] =
    accesses[1].action === "read"
      ? [early.after, early.before]
      : accesses[0].action === "read"
        ? [late.before, late.after]
        : [late.after, early.after];
  return intended === reversed ? undefined : [intended ?? "?", reversed ?? "?"];
}
