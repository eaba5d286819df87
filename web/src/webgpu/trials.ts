// Has the GPU worker measure, check, translate or sweep the open program.
import { batch } from "@preact/signals";
import type { TrialGoal, TrialReport, TrialRequest } from "warpglass-wasm-gpu";
import { startWorker } from "../engine/workers.ts";
import { program, view } from "../state/document.ts";
import { type Knob, knobs, turned } from "./knobs.ts";
import { busy, checked, interruption, measured, overrides, type SweepPoint, sweep, translated } from "./state.ts";

export interface TrialReply {
  report: TrialReport;
  isLast: boolean;
}

type Ask = (values: Record<string, number>, onProgress?: (report: TrialReport) => void) => Promise<TrialReport>;

/** Gives the work a worker of its own, whose memory goes with it. Work that is stopped is never resumed. */
async function withWorker(goal: TrialGoal, work: (ask: Ask) => Promise<void>): Promise<void> {
  busy.peek()?.stop();
  let hear: ((reply: TrialReply) => void) | undefined;
  const worker = startWorker<TrialRequest, TrialReply>("gpu-worker", {
    reply: (reply) => hear?.(reply),
    failure: () => end("died"),
  });
  const end = (why?: "stopped" | "died"): void => {
    worker.end();
    batch(() => {
      busy.value = undefined;
      interruption.value = why;
    });
  };
  const stop = (): void => end("stopped");
  batch(() => {
    busy.value = { goal, stop };
    interruption.value = undefined;
  });
  const launch = view.peek().launch ?? 0;
  await work(
    (values, onProgress) =>
      new Promise((resolve) => {
        hear = ({ report, isLast }): void => {
          if (isLast) resolve(report);
          else {
            busy.value = { goal, stop, report };
            onProgress?.(report);
          }
        };
        worker.send({ document: turned(program.peek(), values), goal, launch });
      }),
  );
  end();
}

export function runProgram(goal: Exclude<TrialGoal, "sample">): Promise<void> {
  // A check runs at the simulator's size, since the simulator does half of it.
  const values = goal === "measure" ? overrides.peek() : {};
  const changes = knobs.peek().flatMap(({ id, name }) => (id in values ? `${name} = ${values[id]}` : []));
  const show = (report: TrialReport): void =>
    batch(() => {
      if (goal === "measure") measured.value = { report, changes };
      if (report.shaders.length > 0 || goal === "read") translated.value = report;
    });
  if (goal !== "read") (goal === "measure" ? measured : checked).value = undefined;
  return withWorker(goal, async (ask) => {
    const report = await ask(values, show);
    show(report);
    if (goal === "check") checked.value = { report, changes };
  });
}

export function runSweep(knob: Knob, values: number[]): Promise<void> {
  const [launch, others] = [view.peek().launch ?? 0, overrides.peek()];
  const begun = { name: knob.name, launch, values, points: [] as SweepPoint[] };
  return withWorker("sample", async (ask) => {
    sweep.value = begun;
    for (const value of values) {
      const report = await ask({ ...others, [knob.id]: value });
      const ran = report.launches[launch];
      const point = { value, nanoseconds: ran?.onGpu?.timing.nanoseconds, note: ran ? ran.refusal : report.notes[0] };
      begun.points = [...begun.points, point];
      sweep.value = { ...begun, report };
    }
  });
}
