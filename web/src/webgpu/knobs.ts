// The whole numbers of a program that a run on the GPU can change or sweep.
import { computed } from "@preact/signals";
import type { Constant, LaunchPlan, LaunchSettings } from "warpglass-wasm";
import { edited, type Program } from "../state/document.ts";
import { isCurrent, outcome } from "../state/run.ts";

export interface Knob {
  id: string;
  name: string;
  value: number;
  set(program: Program, value: number): Program;
}

/** In the order of the source, and so of the page. */
export const knobs = computed<Knob[]>(() => {
  const report = isCurrent.value ? outcome.value?.report : undefined;
  return [...(report?.constants ?? []).map(constantKnob), ...(report?.plan ? launchKnobs(report.plan) : [])];
});

/** The program with some knobs turned. */
export function turned(program: Program, values: Record<string, number>): Program {
  const chosen = knobs.peek().filter(({ id }) => id in values);
  // From the last, since an edit moves the text after it.
  return chosen.reduceRight(
    (changed, { id, value, set }) => set(changed, values[id] ?? value),
    chosen.length > 0 ? loosened(program) : program,
  );
}

/** Lets a lone kernel's grid, arrays and shared memory follow the new values, whatever they were for the old. */
function loosened(program: Program): Program {
  const kernel = outcome.peek()?.report.plan?.kernel;
  const isOwn = (program.launch?.kernel ?? kernel) === kernel;
  const { template, block, arguments: given } = (isOwn && program.launch) || {};
  return { ...program, launch: { kernel, template, block, arguments: given?.map(({ size: _, ...rest }) => rest) } };
}

function constantKnob({ name, value, range }: Constant, at: number): Knob {
  const set = (program: Program, to: number): Program => ({
    ...program,
    files: program.files.map((file) =>
      file.name === range.file ? { ...file, text: edited(file.text, { range, text: String(to) }) } : file,
    ),
  });
  return { id: `constant ${at} ${name}`, name, value, set };
}

function launchKnobs(plan: LaunchPlan): Knob[] {
  const knob = (name: string, value: number, set: (launch: LaunchSettings, to: number) => LaunchSettings): Knob => ({
    id: `launch ${name}`,
    name,
    value,
    set: (program, to) => ({ ...program, launch: { ...program.launch, ...set(program.launch ?? {}, to) } }),
  });
  const others = <T extends { name: string }>(list: T[] | undefined, name: string): T[] =>
    (list ?? []).filter((entry) => entry.name !== name);
  const numbers = plan.arguments.flatMap(({ name, content }) =>
    content.kind === "integer"
      ? knob(name, content.value, (launch, value) => ({
          arguments: [...others(launch.arguments, name), { name, value }],
        }))
      : [],
  );
  const template = plan.template
    .filter(({ value }) => /^\d+$/.test(value))
    .map(({ name, value }) =>
      knob(name, Number(value), (launch, to) => ({
        template: [...others(launch.template, name), { name, value: String(to) }],
      })),
    );
  const sides = (["block", "grid"] as const).flatMap((shape) =>
    plan[shape].flatMap((side, axis) =>
      axis === 0 || side > 1
        ? knob(`${shape}Dim.${"xyz"[axis]}`, side, (launch, to) => ({
            [shape]: (launch[shape] ?? plan[shape]).with(axis, to),
          }))
        : [],
    ),
  );
  return [...template, ...numbers, ...sides];
}
