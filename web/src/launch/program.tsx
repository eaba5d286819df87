// The launch panel of a whole program: what the selected launch was, and controls that edit the source.
import type { JSX } from "preact";
import type { Constant, ShownLaunch } from "warpglass-wasm";
import { t } from "../i18n/words.tsx";
import { applyEdits, change, type Program, program, reveal } from "../state/document.ts";
import { outcome } from "../state/run.ts";
import { NumberField, Slider, TextField } from "../ui/fields.tsx";

const SMALL_STOPS = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 33, 48, 64, 96, 128, 192];
const STOPS = [...SMALL_STOPS, ...Array.from({ length: 15 }, (_, power) => 256 << power)];

/** Splits at spaces, except between quotes, as a shell does. */
function words(line: string): string[] {
  const found = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function commandLine(args: string[] = []): string {
  return args
    .map((word) => (/^[^\s"']+$/.test(word) ? word : word.includes('"') ? `'${word}'` : `"${word}"`))
    .join(" ");
}

function ConstantControl({ constant: { name, value, range }, of }: { constant: Constant; of: Program }): JSX.Element {
  const onChange = (to: number): void => applyEdits(of.files, [{ range, text: String(to) }]);
  return (
    <div class="constant">
      <button type="button" title={t("problem-line", { line: String(range.line) })} onClick={() => reveal(range)}>
        <code>{name}</code>
      </button>
      <Slider label={name} value={value} stops={STOPS} onChange={onChange} />
      <NumberField label={name} value={value} least={0} most={2 ** 31 - 1} onChange={onChange} />
    </div>
  );
}

function LaunchLine({ launch: { kernel, grid, block, range } }: { launch: ShownLaunch }): JSX.Element {
  const shape = (sides: number[]): string =>
    sides[1] === 1 && sides[2] === 1 ? `${sides[0]}` : `(${sides.join(", ")})`;
  return (
    <p class="inline">
      <code>{`${kernel}<<<${shape(grid)}, ${shape(block)}>>>`}</code>
      {range && (
        <button type="button" class="text-button" onClick={() => reveal(range)}>
          {t("launch-line", { line: String(range.line) })}
        </button>
      )}
    </p>
  );
}

export function ProgramControls({ launch }: { launch: ShownLaunch | undefined }): JSX.Element | null {
  if (!outcome.value) return null;
  const { report, program: ran } = outcome.value;
  const { files, arguments: args } = program.value;
  const takesArguments = args?.length || files.some((file) => /\bmain\s*\(\s*(const\s+)?int\b/.test(file.text));
  const setArguments = (line: string): boolean => {
    change({ arguments: words(line) }, true);
    return true;
  };
  return (
    <div class="controls">
      {launch && (
        <>
          <span class="label">{t("launch-kernel")}</span>
          <LaunchLine launch={launch} />
        </>
      )}
      {report.constants.length > 0 && (
        <>
          <span class="label">{t("launch-constants")}</span>
          <div class="constants">
            {report.constants.map((constant, at) => (
              <ConstantControl key={at} constant={constant} of={ran} />
            ))}
          </div>
        </>
      )}
      {takesArguments && (
        <>
          <span class="label">{t("launch-arguments")}</span>
          <TextField
            label={t("launch-command-line")}
            placeholder={t("launch-command-line")}
            value={commandLine(args)}
            onText={setArguments}
          />
        </>
      )}
    </div>
  );
}
