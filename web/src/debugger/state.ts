// Where the debugger stands, and what the engine has said of that step.
import { batch, computed, effect, signal } from "@preact/signals";
import type {
  ArrayMap,
  DebugAnswer,
  DebuggerView,
  DebugQuestion,
  FilmFrame,
  Message,
  Moment,
  Move,
  Selection,
  SightedValues,
  Sighting,
  Spot,
  TextRange,
  Wish,
  Writer,
} from "warpglass-wasm";
import { send } from "../engine/client.ts";
import type { Errand } from "../engine/protocol.ts";
import { edition, look, program, view } from "../state/document.ts";
import { type About, answer, hearDebugger, isPictureCurrent, outcome, stage } from "../state/run.ts";
import { keepAlike } from "../views/alike.ts";

/** Keys that are held down must not pile up moves. */
const MOST_WAITING_MOVES = 8;

/** As many as the engine keeps. */
const MAPS_KEPT = 3;

/** The spot for a question that needs none. */
const START: Spot = { kind: "host", at: { launches: 0 } };

export const moment = signal<About<Moment> | undefined>(undefined);
/** The program has no step at all. */
export const isEmpty = signal(false);
/** How far a slow replay has got. */
export const working = signal<Partial<Record<Errand, Message>>>({});
/** Counted from the innermost. */
export const frame = signal(0);
export const opened = signal<string[]>([]);
/** The chosen cell of the array in the view. */
export const cell = signal<number | undefined>(undefined);
export const writer = signal<Writer | undefined>(undefined);
/** Shown in place of the step's array. */
export const film = signal<FilmFrame | undefined>(undefined);
export const isFilmPlaying = signal(false);
/** The last frame that was asked for does not exist. */
export const isFilmOver = signal(false);
/** For the picture of a race. */
export const sighted = signal<(SightedValues | undefined)[]>([]);
/** The first is under way. */
export const moves = signal<Move[]>([]);

export const isOpen = computed<boolean>(() => view.value.tab === "debugger");
/** By way of text, since each step writes an equal copy into the view. */
const settingsText = computed<string>(() => JSON.stringify(view.value.debugger ?? {}));
export const settings = computed<DebuggerView>(() => JSON.parse(settingsText.value));
export const isMomentCurrent = computed<boolean>(() => moment.value?.program === program.value);

/** The statement that the editor marks. */
export const currentStep = computed<TextRange | undefined>(() =>
  isOpen.value ? moment.value?.range : answer.value?.scene.editor.step,
);

/** The launch and the thread that the bottom bar names. Absent in host code. */
export const currentThread = computed<{ launch: number; selection: Selection } | undefined>(() => {
  const spot = isOpen.value ? moment.value?.spot : undefined;
  if (spot) return spot.kind === "thread" ? spot.at : undefined;
  return answer.value && { launch: answer.value.launch, selection: answer.value.scene.selection };
});

export function adjust(changes: DebuggerView): void {
  look({ debugger: { ...settings.peek(), ...changes } });
}

/** Where the pictures have chosen a step or a thread themselves, the debugger starts there too. */
const spot = computed<Spot | undefined>(() => {
  const { launch = 0, selection, tab, options } = view.value;
  const drawn = isPictureCurrent.value ? answer.value : undefined;
  if (tab === "divergence" && options?.wholeBlock && drawn)
    return { kind: "thread", at: { launch: drawn.launch, selection: drawn.scene.selection } };
  if (tab !== "debugger") return undefined;
  const host = settings.value.host ?? (outcome.value?.report.launchCount === 0 ? { launches: 0 } : undefined);
  if (host) return { kind: "host", at: host };
  const chosen = selection?.step
    ? selection
    : drawn && { ...drawn.scene.selection, ...selection, step: drawn.scene.selection.step };
  return chosen && { kind: "thread", at: { launch, selection: chosen } };
});

function question(at: Spot, wish: Wish): DebugQuestion {
  return {
    spot: at,
    entrance: view.value.selection,
    view: settings.value,
    frame: frame.value,
    opened: opened.value,
    cell: cell.value,
    wish,
  };
}

/** The latest, whose pixels the engine need not send again. */
let maps: ArrayMap[] = [];

function completeMap({ array }: Moment): void {
  if (array?.content.kind !== "map") return;
  const map = array.content.of;
  const { pixels, flaws } = maps.find(({ digest }) => digest === map.digest) ?? map;
  Object.assign(map, { pixels, flaws });
  maps = [map, ...maps.filter(({ digest }) => digest !== map.digest)].slice(0, MAPS_KEPT);
}

const tickets: Record<Errand, number> = { moment: 0, writer: 0, film: 0, values: 0 };

function ask(errand: Errand, asked: DebugQuestion | undefined): void {
  const shown = moment.peek()?.array;
  const shownCentre = shown?.content.kind === "table" ? shown.content.of.centre : undefined;
  const known = { shownArray: shown?.name, shownCentre, knownMaps: maps.map(({ digest }) => digest) };
  send({ type: "debug", errand, ticket: ++tickets[errand], question: asked && { ...asked, ...known } });
  if (working.peek()[errand]) working.value = { ...working.peek(), [errand]: undefined };
}

/** As text, so that an answer which only writes itself into the view asks nothing more. */
const wanted = computed<string | undefined>(() => {
  const [next] = moves.value;
  // A sighting says itself where it is.
  const at = spot.value ?? (next?.kind === "sighting" ? START : undefined);
  if (!at || !stage.value) return undefined;
  const asked = question(at, { kind: "moment", of: next });
  return JSON.stringify([stage.value, asked, next && movesDone]);
});
let answered: string | undefined;
let movesDone = 0;

export function standAt(at: Spot): void {
  batch(() => {
    if (at.kind === "thread") look({ launch: at.at.launch, selection: at.at.selection });
    adjust({ host: at.kind === "host" ? at.at : undefined });
    frame.value = 0;
  });
}

export function move(change: Move): void {
  const [current, ...waiting] = moves.peek();
  // Of several places that a scrubber passes, only the last matters.
  const kept = change.kind === "step" ? [] : waiting.slice(0, MOST_WAITING_MOVES);
  batch(() => {
    frame.value = 0;
    // Any change to the view renders much of the page again.
    if (!isOpen.peek()) look({ tab: "debugger" });
    moves.value = current ? [current, ...kept, change] : [change];
  });
}

/** Opens the debugger at the step at which a problem was seen. */
export function goToSighting(sighting: Sighting): void {
  batch(() => {
    moves.value = [];
    move({ kind: "sighting", to: sighting });
  });
}

export function stopWorking(): void {
  batch(() => {
    moves.value = [];
    isFilmPlaying.value = false;
    ask("writer", undefined);
    ask("film", undefined);
  });
}

export function askWriter(): void {
  const at = moment.peek()?.spot;
  writer.value = undefined;
  if (at) ask("writer", question(at, { kind: "writer" }));
}

/** Asks for the array as the first launch from this one on that changes it leaves it. */
export function askFrame(launch: number): void {
  const at = moment.peek()?.spot;
  if (at) ask("film", question(at, { kind: "frame", of: launch }));
}

/** Asks what some accesses read or wrote. Without any, it withdraws the question. */
export function askValues(sightings?: Sighting[]): void {
  sighted.value = [];
  ask("values", sightings && question(START, { kind: "values", of: sightings }));
}

export function closeFilm(): void {
  batch(() => {
    ask("film", undefined);
    film.value = undefined;
    isFilmPlaying.value = isFilmOver.value = false;
  });
}

function receiveMoment(said: DebugAnswer): void {
  const [hadMove, before] = [moves.peek().length > 0, moment.peek()];
  if (said.kind === "moment") completeMap(said.detail);
  isEmpty.value = said.kind !== "moment";
  const about = outcome.peek()?.program ?? program.peek();
  moment.value = said.kind === "moment" ? { ...keepAlike(before, said.detail), program: about } : undefined;
  const now = moment.peek();
  if (JSON.stringify(before?.spot) !== JSON.stringify(now?.spot)) {
    ask("writer", undefined);
    writer.value = undefined;
    if (before) closeFilm();
  }
  if (hadMove) {
    movesDone++;
    moves.value = now?.hasStayed ? [] : moves.peek().slice(1);
    if (now) standAt(now.spot);
  }
  if (moves.peek().length === 0) answered = wanted.peek();
}

function receive(errand: Errand, ticket: number, said: DebugAnswer): void {
  if (ticket !== tickets[errand]) return;
  const progress = said.kind === "working" ? said.detail : undefined;
  if (progress !== working.peek()[errand]) working.value = { ...working.peek(), [errand]: progress };
  if (said.kind === "working") return;
  if (errand === "moment") receiveMoment(said);
  else if (errand === "writer") writer.value = said.kind === "writer" ? said.detail : undefined;
  else if (errand === "values") sighted.value = said.kind === "values" ? said.detail : [];
  else {
    isFilmOver.value = said.kind !== "frame";
    if (said.kind === "frame") film.value = said.detail;
    else isFilmPlaying.value = false;
  }
}

export function keepDebugging(): void {
  hearDebugger(receive);
  effect(() => {
    edition.value;
    batch(() => {
      moment.value = undefined;
      isEmpty.value = false;
      moves.value = [];
      frame.value = 0;
      opened.value = [];
      cell.value = undefined;
    });
  });
  effect(() => {
    // What was said of another run no longer holds.
    if (stage.value) return;
    answered = undefined;
    batch(() => {
      writer.value = undefined;
      film.value = undefined;
      working.value = {};
    });
  });
  effect(() => {
    if (!isOpen.value && moves.peek().length > 0) moves.value = [];
  });
  let isAsking = false;
  effect(() => {
    const text = wanted.value;
    const asked: DebugQuestion | undefined = text && text !== answered ? JSON.parse(text)[1] : undefined;
    if (asked) answered = undefined;
    if (asked || isAsking) ask("moment", asked);
    isAsking = asked !== undefined;
  });
}
