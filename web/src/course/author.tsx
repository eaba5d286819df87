// The panel in which a teacher writes an exercise, checks it, and hands it out.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Exercise, File } from "warpglass-wasm";
import { saveAs } from "../files/save.ts";
import { t, Words } from "../i18n/words.tsx";
import { ShareCard } from "../share/card.tsx";
import { change, program } from "../state/document.ts";
import { Popover } from "../ui/popover.tsx";
import { edit, parseCases, type Side, showSide, spellCases, withFixed, written } from "./authoring.ts";
import { useReply } from "./engine.ts";
import { GoalEditor } from "./goal-editor.tsx";
import { readExercise, startingPoint } from "./open.ts";
import { FileButton, Goals, Head, settledProgram, Title, Unanswered } from "./parts.tsx";
import { closeExercise, verdictRows } from "./task.tsx";
import "./author.css";

const SIDES: Side[] = ["starter", "solution"];

interface FieldProps {
  name: string;
  value: string;
  rows?: number;
  /** Tells whether the text was usable. */
  onText(text: string): boolean;
}

/** Keeps what is being typed, since the exercise holds it in another form. */
function Field({ name, value, rows = 1, onText }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; isUsable: boolean }>();
  return (
    <label class="form-field">
      <span>{t(`author-${name}`)}</span>
      <textarea
        rows={rows}
        value={typed?.text ?? value}
        placeholder={t(`author-${name}-example`)}
        aria-invalid={typed?.isUsable === false}
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, isUsable: onText(currentTarget.value) })}
        onBlur={() => typed?.isUsable && setTyped(undefined)}
      />
    </label>
  );
}

function Trial({ exercise, side }: { exercise: Exercise; side: Side }): JSX.Element {
  // The words change no verdict.
  const rules = { ...exercise, title: "", text: "", hints: [] };
  const asked = useReply(settledProgram() && { judge: { exercise: rules, files: exercise[side] } });
  const { reply, isCurrent } = asked;
  const verdict = reply?.kind === "verdict" ? reply.value : undefined;
  const passes = verdict?.grade === "passed";
  const isWanted = passes === (side === "solution");
  return (
    <>
      <Goals rows={[{ label: t(`author-${side}-check`), isMet: verdict && isWanted }]} isBusy={!isCurrent} />
      <Unanswered asked={asked} />
      {side === "solution" && verdict && (
        <div class="detail">
          <Goals rows={verdictRows(verdict)} isBusy={!isCurrent} />
          {verdict.reason && verdict.grade !== "goal-missed" && (
            <p class="outcome">
              <Words of={verdict.reason} />
            </p>
          )}
        </div>
      )}
    </>
  );
}

export function AuthorPanel(props: { exercise: Exercise }): JSX.Element {
  const { files, authoring } = program.value;
  const exercise = written({ ...program.value, ...props });
  const set = (changes: Partial<Exercise>): boolean => {
    change({ exercise: { ...exercise, ...changes } }, true);
    return true;
  };
  const setCases = (text: string): boolean => {
    const cases = parseCases(text);
    return Boolean(cases) && set({ cases });
  };
  const setTolerance = (text: string): boolean =>
    Number(text) >= 0 && Number(text) < 1 && set({ tolerance: text.trim() ? Number(text) : undefined });
  const fixedBox = ({ name }: File): JSX.Element => (
    <label key={name} class="inline">
      <input
        type="checkbox"
        checked={exercise.fixed?.some((file) => file.name === name)}
        onChange={({ currentTarget }) => set(withFixed(exercise, name, currentTarget.checked))}
      />
      <Words code="author-fixed" args={{ name }} />
    </label>
  );
  const isUnchanged = JSON.stringify(exercise.starter) === JSON.stringify(exercise.solution);
  const load = async (text: string): Promise<void> => {
    const read = await readExercise(text);
    if (read) edit(read);
  };
  return (
    <>
      <Head name={t("author-for-teachers")} onClose={closeExercise} />
      <div class="course-body author">
        <section>
          <Title>{t("author-heading")}</Title>
          <h3>{t("author-editing")}</h3>
          <fieldset class="segmented" aria-label={t("author-editing")}>
            {SIDES.map((side) => (
              <button
                key={side}
                type="button"
                aria-pressed={side === authoring}
                onClick={() => showSide(exercise, side)}
              >
                {t(`author-${side}`)}
              </button>
            ))}
          </fieldset>
          {files.length > 1 && files.map(fixedBox)}
          <Field name="title" value={exercise.title ?? ""} onText={(title) => set({ title })} />
          <Field name="text" rows={4} value={exercise.text ?? ""} onText={(text) => set({ text })} />
          <Field
            name="hints"
            rows={2}
            value={exercise.hints?.join("\n") ?? ""}
            onText={(text) => set({ hints: text.split("\n").filter((hint) => hint.trim()) })}
          />
          <Field name="cases" rows={3} value={spellCases(exercise.cases)} onText={setCases} />
          <details>
            <summary>{t("author-compared")}</summary>
            <p class="quiet">{t("author-compared-note")}</p>
            <Field
              name="results"
              value={exercise.results?.join(", ") ?? ""}
              onText={(text) => set({ results: text.match(/\w+/g) ?? [] })}
            />
            <Field name="tolerance" value={String(exercise.tolerance ?? "")} onText={setTolerance} />
          </details>
        </section>
        <section>
          <h3>{t("task-goals")}</h3>
          <GoalEditor goals={exercise.goals ?? []} onChange={(goals) => set({ goals })} />
        </section>
        <section>
          <h3>{t("author-checks")}</h3>
          <Trial exercise={exercise} side="solution" />
          <Trial exercise={exercise} side="starter" />
        </section>
      </div>
      <p class="not-secret">
        <Words code="author-not-secret" />
      </p>
      <footer>
        <span class="back">
          <FileButton label={t("author-open")} onText={load} />
        </span>
        <button
          type="button"
          class="button"
          onClick={() => saveAs("exercise.json", `${JSON.stringify(exercise, null, 2)}\n`)}
        >
          {t("author-save")}
        </button>
        <Popover label={t("author-link")} class="button primary">
          {() => (
            <>
              {isUnchanged && (
                <div class="notice">
                  <p>
                    <Words code="author-same" />
                  </p>
                </div>
              )}
              <ShareCard document={{ ...startingPoint(exercise), exercise }} />
            </>
          )}
        </Popover>
      </footer>
    </>
  );
}
