// Underlines problems in the code.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { render } from "preact";
import type { File, ShownProblem } from "warpglass-wasm";
import { say, Words } from "../i18n/words.tsx";
import { applyEdits, textOf } from "../state/document.ts";
import { outcome } from "../state/run.ts";
import { offsets } from "./marks.ts";

/** What the editor shows now. Setting the same again would close a tooltip that is being read. */
let shown: string | undefined;

export function showProblems(editor: EditorView, { name, text }: File): void {
  const { report, program } = outcome.value ?? {};
  if (!report || !program || textOf(program.files, name) !== text) {
    shown = undefined;
    return;
  }
  const key = JSON.stringify([name, report.problems]);
  if (key === shown) return;
  shown = key;
  const underline = ({ ranges: [range], severity, message, repair }: ShownProblem): Diagnostic[] => {
    if (range?.file !== name) return [];
    const [from, to] = offsets(editor.state.doc, range);
    const renderMessage = (): Node => {
      const element = document.createElement("span");
      render(<Words of={message} />, element);
      return element;
    };
    const actions = repair && [{ name: say(repair.label), apply: () => applyEdits(program.files, repair.edits) }];
    return [
      { from, to, severity: severity === "note" ? "info" : severity, message: say(message), renderMessage, actions },
    ];
  };
  editor.dispatch(setDiagnostics(editor.state, report.problems.flatMap(underline)));
}
