// On a phone, the launch, the output and the lesson rise from the bottom, one at a time. A presenter calls them up too.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { t } from "../i18n/words.tsx";
import "./sheets.css";

export type Sheet = "course" | "launch" | "output";

export const openSheet = signal<Sheet | undefined>(undefined);

export function SheetButtons({ sheets }: { sheets: Sheet[] }): JSX.Element {
  const toggle = (sheet: Sheet): void => {
    openSheet.value = openSheet.value === sheet ? undefined : sheet;
  };
  return (
    <div class="sheet-buttons">
      {sheets.map((sheet) => (
        <button key={sheet} type="button" aria-expanded={openSheet.value === sheet} onClick={() => toggle(sheet)}>
          {t(`sheet-${sheet}`)}
        </button>
      ))}
    </div>
  );
}
