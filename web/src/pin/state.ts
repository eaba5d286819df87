// A pinned run. It is run again in a worker of its own, which is asked about whatever is selected in the current one.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Answer, Badge, Question, Report, Selection } from "warpglass-wasm";
import type { Reply, Request } from "../engine/protocol.ts";
import { startWorker } from "../engine/workers.ts";
import { say, t } from "../i18n/words.tsx";
import { look, type Program, program, view } from "../state/document.ts";
import { answer, isCurrent, outcome, sceneQuestion, select } from "../state/run.ts";
import { placeFinder } from "./lines.ts";

export interface Pinned {
  program: Program;
  report: Report;
  /** The launch that was selected. */
  launch: number;
}

export const pinned = signal<Pinned | undefined>(undefined);
export const pinnedAnswer = signal<Answer | undefined>(undefined);
export const pinnedState = signal<"running" | "ready" | "failed">("running");
/** A step chosen on the pinned side, which holds until one is chosen on the other. */
const ownStep = signal<Pick<Selection, "step" | "access"> | undefined>(undefined);

let release: (() => void) | undefined;

/** Only a run that has ended can be run again to the same point. */
export const canPin = computed<boolean>(() => isCurrent.value && outcome.value?.report.state.kind !== "running");

const findPlace = computed(() =>
  placeFinder(pinned.value?.program.files ?? [], (answer.value?.program ?? program.value).files),
);

/** The same thread of its block, in warps of another width. */
function rewarp(selection: Selection, from: number, to: number): Selection {
  const thread = selection.warp * from + selection.lane;
  return { ...selection, warp: Math.floor(thread / to), lane: thread % to };
}

function currentWidth(run: Pinned): number {
  return (outcome.value?.report ?? run.report).warpWidth;
}

function question(run: Pinned): Question {
  const asked: Question = JSON.parse(sceneQuestion.value);
  const kernel = outcome.value?.report.launches[asked.launch]?.kernel;
  const launch = run.report.launches[asked.launch]?.kernel === kernel ? asked.launch : run.launch;
  const thread = asked.selection ?? answer.value?.scene.selection;
  if (!thread) return { ...asked, launch };
  const now = asked.selection?.step;
  const place = now && findPlace.value(now);
  const step = ownStep.value ?? { step: place && { ...now, ...place }, access: place && thread.access };
  return { ...asked, launch, selection: { ...rewarp(thread, currentWidth(run), run.report.warpWidth), ...step } };
}

export function pin(): void {
  if (!outcome.value || !canPin.value) return;
  pinRun({ program: outcome.value.program, report: outcome.value.report, launch: answer.value?.launch ?? 0 });
}

/** `shown` stands in for its picture until its own worker has drawn one. */
export function pinRun(run: Pinned, shown = answer.value): void {
  unpin();
  let ticket = 0;
  const worker = startWorker<Request, Reply>("worker", {
    reply(reply) {
      if (reply.type === "report" && reply.report.state.kind !== "running") pinnedState.value = "ready";
      if (reply.type === "inspection" && reply.ticket === ticket && reply.inspection.kind !== "working")
        pinnedAnswer.value = reply.inspection.kind === "ready" ? reply.inspection.detail : undefined;
    },
    failure() {
      pinnedState.value = "failed";
    },
  });
  worker.send({ type: "run", run: 0, document: run.program });
  batch(() => {
    pinned.value = run;
    pinnedAnswer.value = shown?.program === run.program ? shown : undefined;
  });

  const asked = computed<string>(() => JSON.stringify(question(run)));
  const chosenStep = computed<string>(() => JSON.stringify([view.value.selection?.step, view.value.selection?.access]));
  const effects = [
    effect(() => {
      if (pinnedState.value === "ready")
        worker.send({ type: "inspect", purpose: "scene", ticket: ++ticket, question: JSON.parse(asked.value) });
    }),
    effect(() => {
      chosenStep.value;
      ownStep.value = undefined;
    }),
  ];
  release = (): void => {
    worker.end();
    for (const stop of effects) stop();
  };
}

export function unpin(): void {
  release?.();
  batch(() => {
    pinned.value = undefined;
    pinnedAnswer.value = undefined;
    pinnedState.value = "running";
  });
}

/** A thread chosen on the pinned side is chosen on both. */
export function selectPinned(changes: Partial<Selection>): void {
  const [run, shown] = [pinned.value, pinnedAnswer.value?.scene.selection];
  if (!run || !shown) return;
  const { step, access, ...thread } = rewarp({ ...shown, ...changes }, run.report.warpWidth, currentWidth(run));
  batch(() => {
    if (JSON.stringify([step, access]) !== JSON.stringify([shown.step, shown.access])) ownStep.value = { step, access };
    if (answer.value && !view.value.selection) select(thread);
    else look({ selection: { ...view.value.selection, ...thread } });
  });
}

const COUNTS = ["badge-sectors", "badge-lines", "badge-bytes", "badge-constant"];

/** A badge's text, with what it was in the pinned run if that differs. */
export function badgeText(badge: Badge): string {
  const place = pinnedAnswer.value && findPlace.value(badge);
  // The badge for occupancy is of the whole launch, and stands on whichever line limits it.
  const old = pinnedAnswer.value?.badges.find(({ file, line, tab }) =>
    tab === "profile" || badge.tab === "profile" ? tab === badge.tab : file === place?.file && line === place.line,
  );
  const now = say(badge.text);
  if (!old || say(old.text) === now) return now;
  // A count in the same unit needs only its number.
  const [, count] = old.text.arguments[0] ?? [];
  const isSameUnit = old.text.code === badge.text.code && COUNTS.includes(old.text.code) && typeof count === "number";
  return t("pin-badge", { now, before: isSameUnit ? count : say(old.text) });
}
