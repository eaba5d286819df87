// What the run adds to the code: cost badges, the selected thread's values, and the current line and access.
import { type Extension, type Range, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  WidgetType,
} from "@codemirror/view";
import { batch } from "@preact/signals";
import type { Badge, EditorMarks, File, Moment, TextRange } from "warpglass-wasm";
import { isMomentCurrent, isOpen, moment } from "../debugger/state.ts";
import { say } from "../i18n/words.tsx";
import { badgeText } from "../pin/state.ts";
import { look, textOf } from "../state/document.ts";
import { answer, isPictureCurrent, preview, select } from "../state/run.ts";
import { dispatchSoon } from "./soon.ts";

export function offsets(text: Text, range: TextRange): [number, number] {
  const offset = (number: number, column: number): number => {
    const line = text.line(Math.min(number, text.lines));
    return Math.min(line.from + column - 1, line.to);
  };
  return [offset(range.line, range.column), offset(range.endLine, range.endColumn)];
}

type Labelled = Badge & { label: string };

/** Its text is drawn by CSS, so that it is never copied or read out as part of the code. */
class LineNote extends WidgetType {
  constructor(private readonly note: Labelled | string) {
    super();
  }

  override eq(other: LineNote): boolean {
    return JSON.stringify(other.note) === JSON.stringify(this.note);
  }

  toDOM(): HTMLElement {
    const { note } = this;
    const element = document.createElement("span");
    if (typeof note === "string") {
      element.className = "line-note value";
      element.dataset.text = note;
      return element;
    }
    element.className = note.costly ? "line-note badge costly" : "line-note badge";
    element.dataset.text = note.label;
    element.title = say(note.explanation);
    element.onmousedown = (event) => event.preventDefault();
    element.onclick = () =>
      batch(() => {
        select({ step: { file: note.file, line: note.line, visit: 1 }, access: undefined });
        look({ tab: note.tab });
      });
    return element;
  }
}

const setMarks = StateEffect.define<DecorationSet>();

const field = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.findLast((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  // Outermost, so that highlighting does not cut the access's outline into pieces.
  provide: (own) => EditorView.outerDecorations.from(own),
});

class CurrentNumber extends GutterMarker {
  override elementClass = "current-line";
}

const currentNumber = gutterLineClass.compute([field], (state) => {
  const starts: Range<GutterMarker>[] = [];
  state.field(field).between(0, state.doc.length, (from, _, { spec }) => {
    if (spec.class === "current-line") starts.push(new CurrentNumber().range(from));
  });
  return RangeSet.of(starts);
});

export const marks: Extension = [field, currentNumber];

/** The debugger's statement, with what it changed in the selected thread. */
function marksOf({ range, variables, spot }: Moment): EditorMarks {
  const lane = spot.kind === "thread" ? spot.at.selection.lane : 0;
  const changes = variables.flatMap(({ name, level, isChanged, hasParts, values }) => {
    const value = values[values.length > 1 ? lane : 0];
    return isChanged && level === 0 && !hasParts && value !== undefined ? [`${name} = ${value}`] : [];
  });
  const text = changes.join(", ");
  return { step: range, access: undefined, values: text ? [{ file: range.file, line: range.line, text }] : [] };
}

/** Marks that belong to an older text are left to move along with the edits. */
export function showMarks(editor: EditorView, { name, text }: File): void {
  const shown = answer.value;
  const debugged = isOpen.value ? moment.value : undefined;
  editor.dom.parentElement?.classList.toggle("old-marks", !(debugged ? isMomentCurrent : isPictureCurrent).value);
  if ([shown, debugged].some((said) => said && textOf(said.program.files, name) !== text)) return;
  const { doc } = editor.state;
  const { step, access, values = [] } = debugged ? marksOf(debugged) : ((preview.value ?? shown)?.scene.editor ?? {});
  const notes = new Map<number, Labelled | string>();
  for (const value of values) if (value.file === name) notes.set(value.line, value.text);
  for (const badge of shown?.badges ?? [])
    if (badge.file === name) notes.set(badge.line, { ...badge, label: badgeText(badge) });

  const ranges: Range<Decoration>[] = [];
  for (const [line, note] of notes) {
    if (line <= doc.lines)
      ranges.push(Decoration.widget({ widget: new LineNote(note), side: 1 }).range(doc.line(line).to));
  }
  if (step?.file === name)
    ranges.push(Decoration.line({ class: "current-line" }).range(doc.lineAt(offsets(doc, step)[0]).from));
  if (access?.file === name) {
    const [from, to] = offsets(doc, access);
    if (from < to) ranges.push(Decoration.mark({ class: "current-access" }).range(from, to));
  }
  void dispatchSoon(editor, setMarks.of(Decoration.set(ranges, true)));
}
