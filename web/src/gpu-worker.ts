// Runs programs on the GPU, off the page's thread. The page stops a run by ending the worker.
import init, { Trial, type TrialRequest } from "warpglass-wasm-gpu";
import { serve } from "./engine/serve.ts";
import type { TrialReply } from "./webgpu/trials.ts";

/** Instructions between looks at the clock. */
const BUDGET = 1_000_000;
const PROGRESS_MS = 300;

/** Most browsers give no description, only words such as "intel" and "gen-12lp", which wgpu does not pass on. */
async function adapterName(): Promise<string> {
  const info = (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }))?.info;
  return [info?.vendor, info?.architecture, info?.device].filter(Boolean).join(" ");
}

async function run(request: TrialRequest): Promise<void> {
  const trial = await Trial.start(request);
  const name = request.goal === "read" ? "" : await adapterName();
  const report = (isLast: boolean): void => {
    const report = trial.report();
    if (report.adapter) report.adapter.name ||= name;
    self.postMessage({ report, isLast } satisfies TrialReply);
  };
  let reported = performance.now();
  while (await trial.advance(BUDGET)) {
    if (performance.now() - reported < PROGRESS_MS) continue;
    report(false);
    reported = performance.now();
  }
  report(true);
  trial.free();
}

serve(init(), run);
