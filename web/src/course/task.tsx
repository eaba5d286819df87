// A challenge, or a teacher's exercise: what to do, and the judge's verdict on each run.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Exercise, Verdict } from "warpglass-wasm";
import { language, languageTag } from "../i18n/language.ts";
import { rich, say, t, Words } from "../i18n/words.tsx";
import { change, look, open, program, textOf } from "../state/document.ts";
import { Icon } from "../ui/icons.tsx";
import { end } from "./activity.ts";
import type { Challenge } from "./content.ts";
import { type Asked, useReply } from "./engine.ts";
import { openStop, showChallenge, startingPoint, stopAfter } from "./open.ts";
import { Arrival, type GoalRow, Goals, Head, Prose, settledProgram, Title, Unanswered } from "./parts.tsx";
import { progress, record } from "./progress.ts";

/** A verdict's checks for problems and for the result come before those of the goals. */
const COMMON_CHECKS = ["judge-no-problems", "judge-right-result"];

function useVerdict(exercise: Exercise): Asked & { verdict?: Verdict } {
  const files = settledProgram()?.files;
  const asked = useReply(files && { judge: { exercise, files } });
  return { ...asked, verdict: asked.reply?.kind === "verdict" ? asked.reply.value : undefined };
}

/** `goals` are the words for the exercise's own, where they are not the judge's. */
export function verdictRows(verdict: Verdict | undefined, goals: string[] = []): GoalRow[] {
  const labels = [...COMMON_CHECKS.map((code) => t(code)), ...goals.map(rich)];
  const checked = verdict?.checks.map(({ label, isMet, figure }, at) => ({
    label: labels[at] ?? say(label),
    isMet,
    figure: figure && say(figure),
  }));
  return checked ?? labels.map((label) => ({ label }));
}

function Outcome({ verdict: { grade, reason, failing } }: { verdict: Verdict }): JSX.Element | null {
  if (!reason) {
    return (
      <Arrival class="outcome met">
        <Icon name="check" />
        <strong>{t("task-solved")}</strong>
      </Arrival>
    );
  }
  const show = (): void => {
    if (failing) change({ files: failing.files, launch: failing.launch, gpu: failing.gpu, seed: failing.seed });
    if (grade === "problem") look({ tab: "problems" });
  };
  return grade === "goal-missed" ? null : (
    <div class="outcome" role="status">
      <p>
        <Words of={reason} />
      </p>
      {failing && (
        <button type="button" class="text-button" onClick={show}>
          {t("task-show-run")}
        </button>
      )}
    </div>
  );
}

interface TaskProps {
  exercise: Exercise;
  words: { title?: string; text?: string; hints?: string[]; goals?: string[] };
  judged: ReturnType<typeof useVerdict>;
  lang?: string;
  onRestart(): void;
  /** The last button. */
  children?: ComponentChildren;
}

function Task({ exercise, words, judged, lang, onRestart, children }: TaskProps): JSX.Element {
  const [shownHints, setShownHints] = useState(0);
  const { title, text = "", hints = [], goals } = words;
  const { verdict, isCurrent } = judged;
  const fixed = exercise.fixed?.map((file) => file.name).join(", ");
  return (
    <>
      <div class="course-body" lang={lang}>
        <section>
          <Title>{title || t("task-exercise")}</Title>
          <Prose class="intro" text={text} />
        </section>
        <section>
          <h3>{t(isCurrent ? "task-goals" : "task-checking")}</h3>
          <Goals rows={verdictRows(verdict, goals)} isBusy={!isCurrent} />
          {isCurrent && verdict && <Outcome verdict={verdict} />}
          <Unanswered asked={judged} />
          {fixed && (
            <p class="quiet">
              <Words code="task-fixed" args={{ names: fixed }} />
            </p>
          )}
        </section>
        {hints.slice(0, shownHints).map((hint, at) => (
          <Arrival key={at} class="hint">
            <h3>{t("task-hint", { number: at + 1, count: hints.length })}</h3>
            <Prose text={hint} />
          </Arrival>
        ))}
      </div>
      <footer>
        <button type="button" class="back" title={t("task-restart-note")} onClick={onRestart}>
          {t("task-restart")}
        </button>
        {hints.length > 0 && (
          <button
            type="button"
            class="button"
            disabled={shownHints >= hints.length}
            onClick={() => setShownHints(shownHints + 1)}
          >
            {t("course-hint")}
          </button>
        )}
        {children}
      </footer>
    </>
  );
}

export function ChallengePanel({ challenge }: { challenge: Challenge }): JSX.Element {
  const { id, number, exercise, words } = challenge;
  const judged = useVerdict(exercise);
  const [starter] = exercise.starter;
  const code = starter && textOf(program.value.files, starter.name);
  const isSolved = judged.isCurrent && judged.verdict?.grade === "passed";
  useEffect(() => {
    const kept = progress.peek().challenges[id]?.code ?? starter?.text;
    if (code !== undefined && code !== kept) record("challenges", id, { code });
    if (isSolved) record("challenges", id, { done: true });
  }, [code, isSolved]);
  const restart = (): void => {
    // Code that was imported and never edited is in no draft yet.
    if (code !== starter?.text) change({});
    showChallenge(challenge);
  };
  const next = stopAfter("challenge", id);
  const aside = progress.value.challenges[id]?.done ? t("course-done") : undefined;
  return (
    <>
      <Head name={t("challenge-number", { number })} aside={aside} onClose={end} />
      <Task
        exercise={exercise}
        words={words[language.value]}
        judged={judged}
        lang={languageTag.value}
        onRestart={restart}
      >
        {next && (
          <button type="button" class="button" onClick={() => openStop(next)}>
            {t("course-next", { kind: next.kind })}
          </button>
        )}
      </Task>
    </>
  );
}

export function openExercise(exercise: Exercise): void {
  open({ ...startingPoint(exercise), exercise }, { kind: "draft" });
}

/** The program stays open. Its draft keeps the exercise, so closing the panel by mistake loses nothing. */
export function closeExercise(): void {
  const { exercise: _, authoring: __, ...rest } = program.value;
  open(rest, { kind: "course" });
}

export function ExercisePanel({ exercise }: { exercise: Exercise }): JSX.Element {
  const { title, text, hints } = exercise;
  return (
    <>
      <Head name={t("task-from-link")} onClose={closeExercise} />
      <Task
        exercise={exercise}
        words={{ title, text, hints }}
        judged={useVerdict(exercise)}
        onRestart={() => openExercise(exercise)}
      />
    </>
  );
}
