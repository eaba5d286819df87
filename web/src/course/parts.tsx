// What the lesson, challenge and exercise panels share.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rich, t } from "../i18n/words.tsx";
import type { Program } from "../state/document.ts";
import { isCurrent, outcome } from "../state/run.ts";
import { Icon, IconButton } from "../ui/icons.tsx";
import type { Asked } from "./engine.ts";
import "./course.css";

/** Paragraphs, lists, fenced code, `code` and **emphasis**. All else stays text, since it may come from a link. */
export function Prose({ text, class: look = "" }: { text: string; class?: string }): JSX.Element {
  const paragraph = (block: string): JSX.Element => {
    const [lead = "", ...items] = `\n${block}`.split("\n- ");
    return (
      <>
        {lead.trim() && <p>{rich(lead.trim())}</p>}
        {items.length > 0 && (
          <ul>
            {items.map((item, at) => (
              <li key={at}>{rich(item)}</li>
            ))}
          </ul>
        )}
      </>
    );
  };
  const blocks = text.split(/^```.*$/m).map((piece, at) =>
    at % 2 === 1 ? (
      <pre key={at}>{piece.replace(/^\n|\n$/g, "")}</pre>
    ) : (
      piece
        .trim()
        .split(/\n[ \t]*\n/)
        .map(paragraph)
    ),
  );
  return <div class={`prose ${look}`}>{blocks}</div>;
}

export function Head({ name, aside, onClose }: { name: string; aside?: string; onClose(): void }): JSX.Element {
  return (
    <header class="quiet">
      <span>{name}</span>
      <span>{aside}</span>
      <IconButton icon="cross" label={t("course-close")} onClick={onClose} />
    </header>
  );
}

/** Takes the focus when it appears, since the button that led here is gone. */
export function Title({ children }: { children: ComponentChildren }): JSX.Element {
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) title.current?.focus();
  }, []);
  return (
    <h2 ref={title} tabIndex={-1}>
      {children}
    </h2>
  );
}

/** Scrolls into sight when it appears. */
export function Arrival({ class: look, children }: { class: string; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={box} class={look} role="status">
      {children}
    </div>
  );
}

/** Says so if the worker died before it could answer. */
export function Unanswered({ asked }: { asked: Asked }): JSX.Element | null {
  if (!asked.isCurrent || asked.reply) return null;
  return (
    <p class="quiet" role="alert">
      {t("course-engine-failed")}{" "}
      <button type="button" class="text-button" onClick={asked.retry}>
        {t("engine-retry")}
      </button>
    </p>
  );
}

export interface GoalRow {
  label: ComponentChildren;
  /** Undefined until it has been checked. */
  isMet?: boolean;
  figure?: string;
}

export function Goals({ rows, isBusy }: { rows: GoalRow[]; isBusy: boolean }): JSX.Element {
  return (
    <ul class="goals" aria-busy={isBusy}>
      {rows.map(({ label, isMet, figure }, at) => {
        const state = isMet === undefined ? "open" : isMet ? "met" : "missed";
        return (
          <li key={at} class={state}>
            <span class="sign" role="img" aria-label={t("goal-state", { state })}>
              {state !== "open" && <Icon name={isMet ? "check" : "cross"} />}
            </span>
            <span>{label}</span>
            <span class="quiet">{figure ?? (isMet ? t("goal-state", { state }) : "")}</span>
          </li>
        );
      })}
    </ul>
  );
}

/** The open program once its run is over, so that nothing is checked in the middle of a word or an endless loop. */
export function settledProgram(): Program | undefined {
  const ran = outcome.value;
  return isCurrent.value && (ran?.report.state.kind !== "running" || ran.paused) ? ran?.program : undefined;
}

export function FileButton({ label, onText }: { label: string; onText(text: string): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const read = async (chooser: HTMLInputElement): Promise<void> => {
    // More than any file of ours can hold, so a cut one is refused like the whole.
    const text = await chooser.files?.[0]?.slice(0, 16 << 20).text();
    chooser.value = "";
    if (text !== undefined) onText(text);
  };
  return (
    <>
      <button type="button" class="text-button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={({ currentTarget }) => read(currentTarget)} />
    </>
  );
}
