// The page's end of the main worker, which it replaces when it dies or stops answering.
import type { LinkResult } from "warpglass-wasm";
import type { LinkRequest, Reply, Request } from "./protocol.ts";
import { type Listener, type Started, startWorker } from "./workers.ts";

/** The worker answers every 200 ms while it runs a program. Only compiling can keep it silent. */
const SILENCE_MS = 5000;

let listener: Listener<Reply> | undefined;
let worker: Started<Request> | undefined;
let unansweredSince: number | undefined;
let watchdog: number | undefined;
let tickets = 0;
const links = new Map<number, (result: LinkResult | undefined) => void>();

export function listen(to: Listener<Reply>): void {
  listener = to;
}

function start(): Started<Request> {
  return startWorker<Request, Reply>("worker", {
    reply(reply) {
      if (reply.type === "link") return links.get(reply.ticket)?.(reply.result);
      unansweredSince = undefined;
      clearTimeout(watchdog);
      listener?.reply(reply);
    },
    failure(failure) {
      discard();
      listener?.failure(failure);
    },
  });
}

function discard(): void {
  worker?.end();
  worker = undefined;
  unansweredSince = undefined;
  clearTimeout(watchdog);
  for (const resolve of links.values()) resolve(undefined);
}

export function send(request: Request): void {
  worker ??= start();
  worker.send(request);
  if (request.type !== "run" || !worker.isLoaded) return;
  clearTimeout(watchdog);
  if (unansweredSince === undefined) {
    unansweredSince = performance.now();
    return;
  }
  // An earlier text is still being compiled, and nobody wants it any more.
  const retry = (): void => {
    discard();
    send(request);
  };
  watchdog = setTimeout(retry, SILENCE_MS - (performance.now() - unansweredSince));
}

/** Undefined if the worker died first. */
export async function link(request: LinkRequest): Promise<LinkResult | undefined> {
  const ticket = tickets++;
  const answer = new Promise<LinkResult | undefined>((resolve) => links.set(ticket, resolve));
  send({ type: "link", ticket, request });
  return answer.finally(() => links.delete(ticket));
}
