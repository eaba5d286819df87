// The page's end of any worker: starts it, and tells when it could not be loaded or has died.
import { fetchRest, lacksWords } from "../i18n/catalogue.ts";
import type { Lifecycle } from "./protocol.ts";

/** The entry points that build.mjs bundles beside the page's own. */
type Script = "worker" | "compare-worker" | "course-worker" | "gpu-worker";

export type Failure = "unloadable" | "crashed";

export interface Listener<Reply> {
  reply(reply: Reply): void;
  /** The worker has been ended by then. */
  failure(failure: Failure): void;
}

export interface Started<Request> {
  send(request: Request): void;
  /** Nothing is heard of the worker afterwards. */
  end(): void;
  readonly isLoaded: boolean;
}

export function startWorker<Request, Reply extends object>(
  script: Script,
  listener: Listener<Reply>,
  name: string = script,
): Started<Request> {
  const worker = new Worker(new URL(`./${script}.js`, import.meta.url), { type: "module", name });
  /** What has been heard, while the words for the first of it are being fetched. */
  const inbox: (Reply | Lifecycle)[] = [];
  const started = {
    isLoaded: false,
    // By way of JSON, since the engine takes a field that is absent but not one that is undefined.
    send: (request: Request): void => worker.postMessage(JSON.parse(JSON.stringify(request))),
    end(): void {
      worker.onmessage = worker.onerror = worker.onmessageerror = null;
      worker.terminate();
      inbox.length = 0;
    },
  };
  const fail = (): void => {
    started.end();
    listener.failure(started.isLoaded ? "crashed" : "unloadable");
  };
  worker.onerror = worker.onmessageerror = fail;
  worker.onmessage = async ({ data }: MessageEvent<Reply | Lifecycle>): Promise<void> => {
    if (inbox.push(data) > 1) return;
    if (lacksWords(data)) await fetchRest();
    for (let heard = inbox.shift(); heard; heard = inbox.shift()) {
      const type = "type" in heard && heard.type;
      if (type === "died") fail();
      else if (type === "loaded") started.isLoaded = true;
      else listener.reply(heard as Reply);
    }
  };
  return started;
}
