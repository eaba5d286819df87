// A worker's end of `startWorker`.
import type { Lifecycle } from "./protocol.ts";

function tell(news: Lifecycle): void {
  self.postMessage(news);
}

/** After a trap the module's memory cannot be trusted, so the page replaces the whole worker. */
export function die(error: unknown): void {
  console.error(error);
  tell({ type: "died" });
}

/** Hands the page's requests to `take`, in their order, once the wasm module is there. */
export function serve<Request>(loading: Promise<unknown>, take: (request: Request) => unknown): void {
  const loaded = loading.then(() => tell({ type: "loaded" }));
  loaded.catch(die);
  self.onmessage = ({ data }: MessageEvent<Request>): void => void loaded.then(() => take(data)).catch(die);
}
