// The page's end of the course's worker.
import { useEffect, useState } from "preact/hooks";
import type { CourseReply, CourseRequest } from "warpglass-wasm";
import { type Started, startWorker } from "../engine/workers.ts";

/** How long a request that nobody wants any more may keep the worker. */
const PATIENCE_MS = 1500;

interface Job {
  request: string;
  signal?: AbortSignal;
  resolve(reply: CourseReply | undefined): void;
}

const waiting: Job[] = [];
let running: Job | undefined;
let worker: Started<string> | undefined;

/** Without a reply the worker cannot be trusted, and is replaced. */
function finish(reply?: CourseReply): void {
  if (!reply) {
    worker?.end();
    worker = undefined;
  }
  running?.resolve(reply);
  running = undefined;
  startNext();
}

function startNext(): void {
  if (running) return;
  do running = waiting.shift();
  while (running?.signal?.aborted);
  const job = running;
  if (!job) return;
  worker ??= startWorker<string, CourseReply>("course-worker", { reply: finish, failure: () => finish() });
  worker.send(job.request);
  job.signal?.addEventListener("abort", () => setTimeout(() => running === job && finish(), PATIENCE_MS));
}

/** Undefined if the worker died. */
export function ask(request: CourseRequest, signal?: AbortSignal): Promise<CourseReply | undefined> {
  return new Promise((resolve) => {
    waiting.push({ request: JSON.stringify(request), signal, resolve });
    startNext();
  });
}

export interface Asked {
  /** The latest, which stays until the next is there. */
  reply?: CourseReply;
  isCurrent: boolean;
  /** Asks again. */
  retry(): void;
}

/** Asks whenever the request changes, and not at all while there is none. */
export function useReply(request: CourseRequest | undefined): Asked {
  const key = JSON.stringify(request);
  const [answered, setAnswered] = useState<{ key: string; reply?: CourseReply }>();
  useEffect(() => {
    if (!request || answered?.key === key) return undefined;
    const wish = new AbortController();
    void ask(request, wish.signal).then((reply) => wish.signal.aborted || setAnswered({ key, reply }));
    return () => wish.abort();
  }, [key, answered]);
  const isCurrent = Boolean(request) && answered?.key === key;
  return { reply: answered?.reply, isCurrent, retry: () => setAnswered(undefined) };
}
