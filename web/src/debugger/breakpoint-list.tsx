import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Breakpoint, Message } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { program } from "../state/document.ts";
import { TextField } from "../ui/fields.tsx";
import { IconButton } from "../ui/icons.tsx";
import { breakpoints, edited, isSame, setBreakpoints, toggleBreakpoint } from "./breakpoints.ts";

function Entry({ breakpoint, flaw }: { breakpoint: Breakpoint; flaw: Message | undefined }): JSX.Element {
  const row = useRef<HTMLLIElement>(null);
  const isEdited = edited.value !== undefined && isSame(edited.value, breakpoint);
  useEffect(() => {
    if (!isEdited) return;
    row.current?.querySelector("input")?.focus();
    edited.value = undefined;
  }, [isEdited]);
  const where = { file: breakpoint.file, line: String(breakpoint.line) };
  const place = t(program.value.files.length > 1 ? "debug-breakpoint-in-file" : "debug-breakpoint", where);
  const onText = (condition: string): boolean => {
    setBreakpoints([{ ...breakpoint, condition }, ...breakpoints.peek()]);
    return true;
  };
  return (
    <li ref={row} class="inline">
      <span>{place}</span>
      <TextField
        label={t("debug-condition", { place })}
        placeholder={t("debug-condition-hint")}
        value={breakpoint.condition ?? ""}
        onText={onText}
      />
      <IconButton
        icon="cross"
        label={t("debug-breakpoint-remove", { place })}
        onClick={() => toggleBreakpoint(breakpoint)}
      />
      {flaw && (
        <span class="remark">
          <Words of={flaw} />
        </span>
      )}
    </li>
  );
}

export function BreakpointList({ flaws }: { flaws: (Message | undefined)[] }): JSX.Element {
  const all = breakpoints.value;
  return (
    <section>
      <h3>{t("debug-breakpoints")}</h3>
      <ul class="breakpoints">
        {all.map((one, at) => (
          <Entry
            key={`${one.file} ${one.line}`}
            breakpoint={one}
            flaw={flaws.length === all.length ? flaws[at] : undefined}
          />
        ))}
      </ul>
      <p class="quiet">{t(all.length > 0 ? "debug-breakpoints-run" : "debug-breakpoints-none")}</p>
    </section>
  );
}
