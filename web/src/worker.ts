// Runs the engine off the page's thread, in slices short enough that a new edit or Stop is heard at once.
import { type DebugQuestion, decodeLink, encodeLink, Playground, type Question } from "warpglass-wasm";
import { loadEngine, loadFirstPart, loadRest } from "./engine/load.ts";
import { EARLY_START, ERRANDS, type Errand, type Purpose, type Reply, type Request } from "./engine/protocol.ts";
import { die, serve } from "./engine/serve.ts";

const SLICE_MS = 15;
/** Instructions between looks at the clock. */
const BUDGET = 100_000;
/** A run that ends sooner than this is reported once. */
const PROGRESS_MS = 200;

const inbox: Request[] = [];
const questions = new Map<Purpose, { ticket: number; question: Question }>();
const errands = new Map<Errand, { ticket: number; question: DebugQuestion }>();
let current: { run: number; playground: Playground; running: boolean; paused: boolean } | undefined;
let lastProgress = 0;
let awake = false;
let isWhole = self.name !== EARLY_START;
const loading = isWhole ? loadEngine() : loadFirstPart();

function send(reply: Reply): void {
  self.postMessage(reply);
}

function report(): void {
  if (!current) return;
  lastProgress = performance.now();
  send({ type: "report", run: current.run, report: current.playground.report(), paused: current.paused });
}

function take(request: Request): void {
  if (request.type === "link") {
    const link = request.request;
    const result = "encode" in link ? encodeLink(link.encode) : decodeLink(link.decode);
    send({ type: "link", ticket: request.ticket, result });
  } else if (request.type === "complete") {
    // If the rest does not arrive, the worker that replaces this one tries again.
    loadRest(loading).then(() => {
      isWhole = true;
    }, console.warn);
  } else if (request.type === "inspect") {
    questions.set(request.purpose, request);
  } else if (request.type === "debug") {
    const { errand, ticket, question } = request;
    if (question) errands.set(errand, { ticket, question });
    else errands.delete(errand);
    // An answer that comes quickly is not preceded by its progress.
    lastProgress = performance.now();
  } else if (request.type === "pause") {
    if (current) current.paused = request.paused;
    current?.playground.catchUp();
    report();
  } else if (!inbox.some((later) => later.type === "run")) {
    questions.clear();
    errands.clear();
    current?.playground.free();
    const playground = new Playground(request.document, request.mode ?? "check");
    current = { run: request.run, playground, running: true, paused: false };
    lastProgress = performance.now();
  }
}

/** Does one budget's worth of work, questions first, and tells whether there was any. */
function work(): boolean {
  if (!current) return false;
  const purpose = questions.has("scene") ? "scene" : "preview";
  const asked = questions.get(purpose);
  const due = performance.now() - lastProgress > PROGRESS_MS;
  const errand = ERRANDS.find((each) => errands.has(each));
  const debugged = errand && errands.get(errand);
  if (debugged) {
    const answer = current.playground.debug(debugged.question, BUDGET);
    if (answer.kind !== "working") errands.delete(errand);
    else if (due) lastProgress = performance.now();
    else return true;
    send({ type: "debug", errand, ticket: debugged.ticket, answer });
  } else if (asked) {
    const inspection = current.playground.inspect(asked.question, BUDGET);
    if (inspection.kind !== "working") questions.delete(purpose);
    else if (due) lastProgress = performance.now();
    else return true;
    send({ type: "inspection", purpose, ticket: asked.ticket, inspection });
  } else if (current.running && !current.paused) {
    current.running = current.playground.advance(BUDGET);
    if (due || !current.running) report();
  } else {
    return false;
  }
  return true;
}

function slice(): void {
  try {
    for (let request = inbox.shift(); request; request = inbox.shift()) take(request);
    const end = performance.now() + SLICE_MS;
    do awake = work();
    while (awake && performance.now() < end);
    if (awake) alarm.port2.postMessage(undefined);
  } catch (error) {
    // No request wakes it again.
    awake = true;
    if (isWhole) die(error);
    else send({ type: "incomplete" });
  }
}

// Unlike a timer, a message to oneself is not throttled, and it lets the page's messages in first.
const alarm = new MessageChannel();
alarm.port1.onmessage = slice;

serve(loading, (request: Request) => {
  inbox.push(request);
  if (!awake) alarm.port2.postMessage(undefined);
  awake = true;
});
