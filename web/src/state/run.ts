// Reruns the program when it changes, and asks the engine about whatever is selected.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type {
  Answer,
  DebugAnswer,
  GpuChoices,
  LaunchPlan,
  LaunchProgress,
  Question,
  Report,
  Selection,
  Tab,
} from "warpglass-wasm";
import { completeEngine, listen, send } from "../engine/client.ts";
import type { Errand, Purpose, Reply } from "../engine/protocol.ts";
import type { Failure } from "../engine/workers.ts";
import { completed, digestsOf } from "../views/alike.ts";
import { edition, isBlank, look, type Program, program, rewrites, typing, view } from "./document.ts";

const TYPING_PAUSE_MS = 250;
/** A run that lasts longer than this is shown as far as it has got. */
const FIRST_LOOK_MS = 2000;
const SETTLING_MS = 1000;

/** Something that the engine said, with the program that it was said of. */
export type About<T> = T & { program: Program };

export const outcome = signal<About<{ report: Report; paused: boolean }> | undefined>(undefined);
/** The last good picture. It stays while the program does not compile. */
export const answer = signal<About<Answer> | undefined>(undefined);
export const preview = signal<Answer | undefined>(undefined);
/** The latest report of a program that compiled, whose controls stay for the same reason. */
export const lastCompiled = signal<About<{ report: Report }> | undefined>(undefined);
export const replaying = signal<LaunchProgress | undefined>(undefined);
export const failure = signal<Failure | undefined>(undefined);
/** Keeps the program from running, and so everything that its run would give away out of sight. */
export const isHeld = signal(false);
/** Every report lists the same ones. */
export const gpus = signal<GpuChoices | undefined>(undefined);

/** Apart from the rest of the answer, which every step changes. */
export const drawnLaunch = computed<number>(() => answer.value?.launch ?? 0);
export const coverage = computed<Answer["coverage"] | undefined>(() => answer.value?.coverage);

export const isCurrent = computed<boolean>(() => outcome.value?.program === program.value);
export const isPictureCurrent = computed<boolean>(() => answer.value?.program === program.value && !failure.value);
/** No picture is about to come. Only then is an old one made inert, which restyles all of it twice. */
export const isStalled = computed<boolean>(() => {
  const kind = outcome.value?.report.state.kind;
  return Boolean(failure.value) || kind === undefined || kind === "notCompiled" || kind === "running";
});
export const plan = computed<LaunchPlan | undefined>(() => {
  const latest = outcome.value?.report.plan;
  // A template that would not compile has a plan without a launch, in which its arguments can be mended.
  return latest ?? lastCompiled.value?.report.plan;
});

let run = { number: 0, program: program.peek(), started: 0 };
const tickets: Record<Purpose, number> = { scene: 0, preview: 0 };
/** For each latest question, the answer that its own will be completed from. */
const bases: Partial<Record<Purpose, Answer>> = {};
/** Changes whenever there is more of the run to look at, and is undefined while there is nothing. */
export const stage = signal<string | undefined>(undefined);
let lastTab: Tab = "threads";
let lastDrawn: Pick<Question, "launch" | "selection"> | undefined;
let debuggerEar: ((errand: Errand, ticket: number, answer: DebugAnswer) => void) | undefined;

export function hearDebugger(ear: typeof debuggerEar): void {
  debuggerEar = ear;
}

export const sceneQuestion = computed<string>(() => {
  lastDrawn = question(view.value.selection);
  return JSON.stringify(lastDrawn);
});

function question(selection: Selection | undefined): Question {
  const { tab = "threads", launch = 0, options = {} } = view.value;
  // The debugger's steps ask for no new picture, and of another launch it needs only the badges.
  if (tab === "debugger")
    return { launch, selection: lastDrawn?.launch === launch ? lastDrawn.selection : undefined, tab: lastTab, options };
  if (tab !== "problems" && tab !== "webgpu") lastTab = tab;
  return { launch, selection, tab: lastTab, options };
}

function ask(purpose: Purpose, asked: Question): void {
  const base = answer.peek();
  bases[purpose] = base;
  const known = base ? digestsOf(base.scene) : [];
  send({ type: "inspect", purpose, ticket: ++tickets[purpose], question: { ...asked, known } });
}

export function rerun(): void {
  run = { number: run.number + 1, program: program.peek(), started: performance.now() };
  tickets.scene++;
  batch(() => {
    stage.value = undefined;
    failure.value = undefined;
    replaying.value = undefined;
    setPreview(undefined);
  });
  // What is not to run yet makes way for an empty program, whose report is heard only for its list of GPUs.
  if (isHeld.peek() || isBlank.peek()) send({ type: "run", run: 0, document: { files: [{ name: "a.cu", text: "" }] } });
  else send({ type: "run", run: run.number, document: run.program });
}

export function setPaused(paused: boolean): void {
  send({ type: "pause", paused });
}

export function select(changes: Partial<Selection>): void {
  const selection = view.value.selection ?? answer.value?.scene.selection;
  if (selection)
    look({ selection: { ...selection, ...changes }, debugger: { ...view.value.debugger, host: undefined } });
}

export function setPreview(changes: Partial<Selection> | undefined): void {
  const selection = answer.peek()?.scene.selection;
  if (changes && selection && stage.peek()) {
    ask("preview", question({ ...selection, ...changes }));
  } else {
    tickets.preview++;
    preview.value = undefined;
  }
}

function receive(reply: Reply): void {
  if (reply.type === "report") gpus.value ??= reply.report.gpus;
  if (reply.type === "report" && reply.run === run.number) {
    const { report, paused } = reply;
    outcome.value = { report, paused, program: run.program };
    if (report.state.kind === "notCompiled") return;
    lastCompiled.value = { report, program: run.program };
    if (report.state.kind !== "running") stage.value = "ended";
    else if (paused) stage.value = `paused at ${performance.now()}`;
    else if (report.launchCount > 0 && performance.now() - run.started > FIRST_LOOK_MS) stage.value ??= "running";
  } else if (reply.type === "incomplete") {
    if (program.peek().files.length > 0) rerun();
  } else if (reply.type === "debug") {
    debuggerEar?.(reply.errand, reply.ticket, reply.answer);
  } else if (reply.type === "inspection" && reply.ticket === tickets[reply.purpose]) {
    const { inspection } = reply;
    const ready = inspection.kind === "ready" ? completed(bases[reply.purpose], inspection.detail) : undefined;
    if (reply.purpose === "preview") {
      preview.value = ready;
      return;
    }
    replaying.value = inspection.kind === "working" ? inspection.detail : undefined;
    if (inspection.kind !== "working") answer.value = ready && { ...ready, program: run.program };
  }
}

/** For downloads that would slow the first picture. A program may have none, so any report will do, and a pause. */
export function afterFirstPicture(action: () => void): void {
  const stop = gpus.subscribe((known) => {
    if (!known) return;
    setTimeout(action, SETTLING_MS);
    stop();
  });
}

export function keepRunning(): void {
  listen({
    reply: (reply) => batch(() => receive(reply)),
    failure: (kind) => {
      batch(() => {
        stage.value = undefined;
        replaying.value = undefined;
        failure.value = kind;
      });
    },
  });
  addEventListener("online", () => failure.value === "unloadable" && rerun());
  effect(() => {
    if (answer.value) requestAnimationFrame(completeEngine);
  });
  effect(() => {
    // Another program's picture would only mislead, and what its run has yet to say is not heard.
    edition.value;
    rewrites.value;
    isBlank.value;
    run = { ...run, number: run.number + 1 };
    tickets.scene++;
    stage.value = undefined;
    answer.value = undefined;
    outcome.value = undefined;
    lastCompiled.value = undefined;
  });
  effect(() => {
    if (program.value.files.length === 0) return undefined;
    // At once, so that what an earlier run has yet to say is not heard.
    if (isHeld.value || isBlank.value) return void untracked(rerun);
    const timer = setTimeout(rerun, typing.peek() ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
  effect(() => {
    // Compared as text, so that opening another file or the Problems tab asks nothing.
    const asked = sceneQuestion.value;
    // A preview would hide the new scene from someone who steps by key with the pointer at rest.
    setPreview(undefined);
    if (stage.value) ask("scene", JSON.parse(asked));
  });
}
