// Underlines problems in the code, and names in the margin the part that each line plays.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { render } from "preact";
import type { File, ProblemMark, ShownProblem, TextRange } from "warpglass-wasm";
import { isJudged } from "../course/activity.ts";
import { spoken } from "../i18n/catalogue.ts";
import { say, Words } from "../i18n/words.tsx";
import { offeredRepair, showProblem } from "../problems/state.ts";
import { applyEdits, textOf } from "../state/document.ts";
import { outcome } from "../state/run.ts";
import { offsets } from "./marks.ts";
import "./problems.css";

/** Its text is drawn by CSS, so that it is never copied or read out as part of the code. */
class MarginNote extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly severity: string,
    private readonly problem: number,
  ) {
    super();
  }

  override eq(other: MarginNote): boolean {
    return other.text === this.text && other.severity === this.severity && other.problem === this.problem;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = `problem-note ${this.severity}`;
    element.dataset.text = this.text;
    element.onmousedown = (event) => event.preventDefault();
    element.onclick = () => showProblem(this.problem);
    return element;
  }
}

const setNotes = StateEffect.define<DecorationSet>();

export const problemMarks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setNotes))?.value ?? old.map(changes),
  provide: (own) => EditorView.decorations.from(own),
});

/** One note a line. A missing line is a dashed rule, which takes over a blank line if there is one. */
function notes(doc: Text, name: string, problems: ShownProblem[]): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  const taken = new Set<number>();
  const add = ({ range, label, isGap }: ProblemMark, severity: string, problem: number): void => {
    if (range.file !== name || range.line > doc.lines) return;
    const followsBlank = isGap && range.line > 1 && doc.line(range.line - 1).text.trim() === "";
    const line = doc.line(followsBlank ? range.line - 1 : range.line);
    if (isGap) ranges.push(Decoration.line({ class: followsBlank ? "gap-within" : "gap-above" }).range(line.from));
    if (taken.has(line.number) || isGap !== followsBlank) return;
    taken.add(line.number);
    ranges.push(Decoration.widget({ widget: new MarginNote(say(label), severity, problem), side: 1 }).range(line.to));
  };
  for (const [at, { marks, severity }] of problems.entries()) for (const mark of marks) add(mark, severity, at);
  return Decoration.set(ranges, true);
}

/** What the editor shows now. Setting the same again would close a tooltip that is being read. */
let shown: string | undefined;

export function showProblems(editor: EditorView, { name, text }: File): void {
  const { report, program } = outcome.value ?? {};
  if (!report || !program || textOf(program.files, name) !== text) {
    shown = undefined;
    return;
  }
  const key = JSON.stringify([name, isJudged.value, spoken.value, report.problems]);
  if (key === shown) return;
  shown = key;
  const underline = (problem: ShownProblem): Diagnostic[] => {
    const { ranges, severity, message, kind } = problem;
    const renderMessage = (): Node => {
      const element = document.createElement("span");
      render(<Words of={message} />, element);
      return element;
    };
    const repair = offeredRepair(problem);
    const actions = repair && [{ name: say(repair.label), apply: () => applyEdits(program.files, repair.edits) }];
    const at = (range: TextRange): Diagnostic => {
      const [from, to] = offsets(editor.state.doc, range);
      const level = severity === "note" ? "info" : severity;
      return { from, to, severity: level, message: say(message), renderMessage, actions };
    };
    const atFault = kind === "race" || kind === "barrier-divergence" ? ranges : ranges.slice(0, 1);
    return atFault.filter((range) => range.file === name).map(at);
  };
  editor.dispatch(setDiagnostics(editor.state, report.problems.flatMap(underline)), {
    effects: setNotes.of(notes(editor.state.doc, name, report.problems)),
  });
}
