// Runs one comparison of GPUs to its end. The page stops it by ending the worker.
import { Comparison } from "warpglass-wasm";
import { loadEngine } from "./engine/load.ts";
import { serve } from "./engine/serve.ts";
import type { ComparisonReply, ComparisonRequest } from "./gpus/compare.tsx";

/** Instructions between looks at the clock. */
const BUDGET = 100_000;
const PROGRESS_MS = 100;

function compare({ document, launch }: ComparisonRequest): void {
  const comparison = new Comparison(document, launch);
  for (let running = true; running; ) {
    const due = performance.now() + PROGRESS_MS;
    do running = comparison.advance(BUDGET);
    while (running && performance.now() < due);
    self.postMessage({ table: comparison.table(), state: running ? "running" : "done" } satisfies ComparisonReply);
  }
}

serve(loadEngine(), compare);
