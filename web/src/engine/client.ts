// The page's end of the main worker, which it replaces when it dies or stops answering.
import type { LinkResult } from "warpglass-wasm";
import { EARLY_START, type LinkRequest, type Reply, type Request } from "./protocol.ts";
import { type Failure, type Listener, type Started, startWorker } from "./workers.ts";

/** The worker answers every 200 ms while it runs a program. Only compiling can keep it silent. */
const SILENCE_MS = 5000;

let listener: Listener<Reply> | undefined;
let worker: Started<Request> | undefined;
let unansweredSince: number | undefined;
let watchdog: number | undefined;
let tickets = 0;
const links = new Map<number, { request: LinkRequest; resolve(result: LinkResult | undefined): void }>();
/** A service worker has the whole engine at hand. */
let mayStartEarly = !navigator.serviceWorker?.controller;
let lacksRest = false;

export function listen(to: Listener<Reply>): void {
  listener = to;
}

function receive(reply: Reply): void {
  if (reply.type === "link") {
    links.get(reply.ticket)?.resolve(reply.result);
    return;
  }
  unansweredSince = undefined;
  clearTimeout(watchdog);
  if (reply.type === "incomplete") replace();
  listener?.reply(reply);
}

function fail(failure: Failure): void {
  discard();
  for (const { resolve } of links.values()) resolve(undefined);
  listener?.failure(failure);
}

function start(first: Request): Started<Request> {
  // A link's program is all but sure to need the rest.
  lacksRest = mayStartEarly && first.type === "run";
  mayStartEarly = false;
  return startWorker<Request, Reply>("worker", { reply: receive, failure: fail }, lacksRest ? EARLY_START : undefined);
}

function discard(): void {
  worker?.end();
  worker = undefined;
  lacksRest = false;
  unansweredSince = undefined;
  clearTimeout(watchdog);
}

function replace(): void {
  discard();
  for (const [ticket, { request }] of links) send({ type: "link", ticket, request });
}

/** Fetches what the first picture did not have to wait for. */
export function completeEngine(): void {
  if (lacksRest) send({ type: "complete" });
  lacksRest = false;
}

export function send(request: Request): void {
  worker ??= start(request);
  worker.send(request);
  if (request.type !== "run" || !worker.isLoaded) return;
  clearTimeout(watchdog);
  if (unansweredSince === undefined) {
    unansweredSince = performance.now();
    return;
  }
  // An earlier text is still being compiled, and nobody wants it any more.
  const retry = (): void => {
    replace();
    send(request);
  };
  watchdog = setTimeout(retry, SILENCE_MS - (performance.now() - unansweredSince));
}

/** Undefined if the worker died first. */
export async function link(request: LinkRequest): Promise<LinkResult | undefined> {
  const ticket = tickets++;
  const answer = new Promise<LinkResult | undefined>((resolve) => links.set(ticket, { request, resolve }));
  send({ type: "link", ticket, request });
  return answer.finally(() => links.delete(ticket));
}
