// The Lessons menu: the course in its order, with what is done.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { saveAs } from "../files/save.ts";
import { language, languageTag } from "../i18n/language.ts";
import { rich, t } from "../i18n/words.tsx";
import { Icon } from "../ui/icons.tsx";
import { activity } from "./activity.ts";
import { startWriting } from "./authoring.ts";
import { openStop, ROUTE, readExercise, type Stop } from "./open.ts";
import { FileButton } from "./parts.tsx";
import { importProgress, progress } from "./progress.ts";
import { openExercise } from "./task.tsx";
import "./contents.css";

function isDone({ kind, entry }: Stop): boolean {
  return progress.value[`${kind}s`][entry.id]?.done ?? false;
}

function isOpen({ kind, entry }: Stop): boolean {
  const now = activity.value;
  return now?.kind === kind && (now.kind === "lesson" ? now.lesson : now.challenge).id === entry.id;
}

export function Contents({ close }: { close(): void }): JSX.Element {
  const [imported, setImported] = useState("note");
  const andClose = (action: () => void) => (): void => {
    action();
    close();
  };
  const item = (stop: Stop): JSX.Element => {
    const { id, number, words } = stop.entry;
    const { title, summary } = words[language.value];
    return (
      <li key={`${stop.kind} ${id}`} class={stop.kind}>
        <button type="button" class="menu-item" aria-current={isOpen(stop)} onClick={andClose(() => openStop(stop))}>
          <span>{t(`${stop.kind}-entry`, { number, title })}</span>
          {summary && <span class="quiet">{rich(summary)}</span>}
        </button>
        {isDone(stop) && (
          <span class="done" role="img" aria-label={t("course-done")}>
            <Icon name="check" />
          </span>
        )}
      </li>
    );
  };
  const openFile = async (text: string): Promise<void> => {
    const exercise = await readExercise(text);
    if (exercise) openExercise(exercise);
    close();
  };
  return (
    <div class="contents">
      <header>
        <span class="quiet">{t("progress-count", { done: ROUTE.filter(isDone).length, total: ROUTE.length })}</span>
      </header>
      <ul class="menu" lang={languageTag.value}>
        {ROUTE.map(item)}
      </ul>
      <footer>
        <button type="button" class="text-button" onClick={andClose(startWriting)}>
          {t("author-start")}
        </button>
        <FileButton label={t("task-open-file")} onText={openFile} />
        <button
          type="button"
          class="text-button"
          onClick={() => saveAs("warpglass-progress.json", JSON.stringify(progress.value, null, 2))}
        >
          {t("progress-export")}
        </button>
        <FileButton label={t("progress-import")} onText={(text) => setImported(importProgress(text))} />
        <p class="quiet" role="status">
          {t(`progress-${imported}`)}
        </p>
      </footer>
    </div>
  );
}
