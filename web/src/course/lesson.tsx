// One part of a lesson: its text, a question to answer before the program runs, and a change to make.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { language, languageTag } from "../i18n/language.ts";
import { rich, say, t } from "../i18n/words.tsx";
import { pinRun } from "../pin/state.ts";
import { change as changeProgram, look, program, view } from "../state/document.ts";
import { outcome, answer as pictured } from "../state/run.ts";
import { Icon } from "../ui/icons.tsx";
import { type Activity, begin, end, heading } from "./activity.ts";
import type { Change, PartWords } from "./content.ts";
import { useReply } from "./engine.ts";
import { openPart, openStop, stopAfter } from "./open.ts";
import { Arrival, Goals, Head, Prose, settledProgram, Title, Unanswered } from "./parts.tsx";
import { record } from "./progress.ts";

interface QuestionProps {
  words: NonNullable<PartWords["question"]>;
  answer: number | undefined;
  guess: number | undefined;
  onGuess(option: number): void;
}

function Question({ words, answer, guess, onGuess }: QuestionProps): JSX.Element {
  const isOver = guess !== undefined;
  const option = (text: string, at: number): JSX.Element => {
    const state = isOver && at === answer ? "met" : at === guess ? "missed" : "open";
    return (
      <li key={at}>
        <button type="button" class={`option ${state}`} aria-disabled={isOver} onClick={() => isOver || onGuess(at)}>
          <span class="sign">{state !== "open" && <Icon name={state === "met" ? "check" : "cross"} />}</span>
          <span>{rich(text)}</span>
          {state !== "open" && (
            <small>{t(at !== answer ? "lesson-guess" : at === guess ? "lesson-right" : "lesson-answer")}</small>
          )}
        </button>
      </li>
    );
  };
  return (
    <section>
      <h3>{t("lesson-predict")}</h3>
      <Prose class="lead" text={words.text} />
      <ul class="options">{words.options.map(option)}</ul>
      {isOver && (
        <Arrival class="explanation">
          <Prose text={words.explanation} />
        </Arrival>
      )}
    </section>
  );
}

function Hint({ change: { document, removed, added } }: { change: Change }): JSX.Element {
  const { view: _, ...changed } = document;
  const lines = [
    ...removed.map((line) => <del key={line}>{`− ${line}`}</del>),
    ...added.map((line) => <ins key={line}>{`+ ${line}`}</ins>),
  ];
  const reset = { launch: undefined, gpu: undefined, sms: undefined, registers: undefined, seed: undefined };
  return (
    <Arrival class="hint">
      {lines.length > 0 && <pre>{lines}</pre>}
      <button type="button" class="button" onClick={() => changeProgram({ ...reset, ...changed })}>
        {t("lesson-do-it")}
      </button>
    </Arrival>
  );
}

interface TaskProps {
  change: Change;
  words: NonNullable<PartWords["change"]>;
  showsHint: boolean;
}

function Task({ change, words, showsHint }: TaskProps): JSX.Element {
  const document = settledProgram();
  const asked = useReply(document && { measure: { document, goals: change.goals } });
  const { reply, isCurrent } = asked;
  const checks = reply?.kind === "checks" ? reply.value : [];
  const [isDone, setDone] = useState(false);

  const original = useRef(program.peek());
  const pinOriginal = useRef<() => void>(undefined);
  if (document === original.current && outcome.value) {
    const [run, shown] = [{ ...outcome.value, launch: 0 }, pictured.value];
    pinOriginal.current = () => pinRun(run, shown);
  }
  const isMet = isCurrent && checks.length > 0 && checks.every((check) => check.isMet);
  useEffect(() => {
    if (!isMet || isDone) return;
    setDone(true);
    if (change.view) look(change.view);
    // A problem needs the whole pane for its picture.
    else if (view.peek().tab !== "problems") pinOriginal.current?.();
  }, [isMet]);

  const rows = words.goals.map((label, at) => {
    const { isMet, figure } = checks[at] ?? {};
    const isTelling = figure && !isMet && change.goals[at]?.measure !== "mentions";
    return { label: rich(label), isMet, figure: isTelling ? t("lesson-now", { figure: say(figure) }) : undefined };
  });
  return (
    <section>
      <h3>{t("lesson-change")}</h3>
      <Prose class="lead" text={words.text} />
      <Goals rows={rows} isBusy={!isCurrent} />
      <Unanswered asked={asked} />
      {showsHint && !isMet && <Hint change={change} />}
      {isDone && (
        <Arrival class="explanation result">
          <Prose text={words.result} />
        </Arrival>
      )}
    </section>
  );
}

export function LessonPanel({ lesson, part, guesses }: Activity & { kind: "lesson" }): JSX.Element | undefined {
  const [showsHint, setShowsHint] = useState(false);
  const shown = lesson.parts[part];
  if (!shown) return undefined;
  const { answer, change } = shown;
  const words = shown.words[language.value];
  const isRevealed = answer === undefined || part in guesses;
  const [isLast, next] = [part === lesson.parts.length - 1, stopAfter("lesson", lesson.id)];
  const goOn = (): void => {
    if (!isLast) return void openPart(lesson, part + 1, guesses);
    record("lessons", lesson.id, { done: true, part: 0 });
    if (next) openStop(next);
    else end();
  };
  const guess = (option: number): void =>
    begin({ kind: "lesson", lesson, part, guesses: { ...guesses, [part]: option } });
  return (
    <>
      <Head
        name={heading.value ?? ""}
        aside={t("lesson-part", { part: part + 1, parts: lesson.parts.length })}
        onClose={end}
      />
      <div class="steps" aria-hidden="true">
        {lesson.parts.map((_, at) => (
          <i key={at} class={at < part ? "past" : at === part ? "now" : undefined} />
        ))}
      </div>
      <div class="course-body" lang={languageTag.value}>
        <section>
          <Title>{rich(words.title)}</Title>
          <Prose class="intro" text={words.text} />
        </section>
        {words.question && <Question words={words.question} answer={answer} guess={guesses[part]} onGuess={guess} />}
        {isRevealed && change && words.change && <Task change={change} words={words.change} showsHint={showsHint} />}
        {isRevealed && view.value.tab === "profile" && view.value.options?.section && (
          <section>
            <button type="button" class="text-button" onClick={() => look({ options: {} })}>
              {t("lesson-whole-profile")}
            </button>
          </section>
        )}
      </div>
      <footer>
        <button type="button" class="back" disabled={part === 0} onClick={() => openPart(lesson, part - 1, guesses)}>
          {t("lesson-back")}
        </button>
        {isRevealed && change && (
          <button type="button" class="button" aria-pressed={showsHint} onClick={() => setShowsHint(!showsHint)}>
            {t("course-hint")}
          </button>
        )}
        <button type="button" class="button" onClick={goOn}>
          {t("course-next", { kind: isLast ? (next?.kind ?? "none") : "part" })}
        </button>
      </footer>
    </>
  );
}
