// Breakpoints in the editor: a click on a line's number sets one, and it moves with its line.
import { type Extension, MapMode, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Breakpoint, File } from "warpglass-wasm";
import { breakpoints, editCondition, setBreakpoints, toggleBreakpoint } from "../debugger/breakpoints.ts";

class Marker extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

const PLAIN = new Marker("breakpoint");
const CONDITIONAL = new Marker("breakpoint conditional");

const setMarkers = StateEffect.define<RangeSet<GutterMarker>>();

const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarkers))?.value ?? old.map(changes),
  provide: (own) => gutterLineClass.from(own),
});

export function breakpointGutter(file: string): Extension {
  const at = (editor: EditorView, position: number, act: (place: Breakpoint) => void): boolean => {
    act({ file, line: editor.state.doc.lineAt(position).number });
    return true;
  };
  const atCursor = (act: (place: Breakpoint) => void) => (editor: EditorView) =>
    at(editor, editor.state.selection.main.head, act);
  return [
    markers,
    lineNumbers({
      domEventHandlers: {
        click: (editor, line, event) =>
          at(editor, line.from, (event as MouseEvent).shiftKey ? editCondition : toggleBreakpoint),
        contextmenu: (editor, line) => at(editor, line.from, editCondition),
      },
    }),
    keymap.of([{ key: "F9", run: atCursor(toggleBreakpoint), shift: atCursor(editCondition) }]),
  ];
}

/** A breakpoint stays with the first word of its line, and goes when the whole line does. */
export function moveBreakpoints(file: string, { changes, startState, state }: ViewUpdate): void {
  const moved = (breakpoint: Breakpoint): Breakpoint[] => {
    if (breakpoint.file !== file || breakpoint.line > startState.doc.lines) return [breakpoint];
    const { from, to, text } = startState.doc.line(Math.max(1, breakpoint.line));
    const word = from + text.length - text.trimStart().length;
    const isGone =
      changes.mapPos(word, 1, MapMode.TrackAfter) === null && changes.mapPos(to, 1, MapMode.TrackAfter) === null;
    return isGone ? [] : [{ ...breakpoint, line: state.doc.lineAt(changes.mapPos(word, 1)).number }];
  };
  const all = breakpoints.peek().flatMap(moved);
  if (JSON.stringify(all) !== JSON.stringify(breakpoints.peek())) setBreakpoints(all);
}

export function showBreakpoints(editor: EditorView, { name }: File): void {
  const { doc } = editor.state;
  const own = breakpoints.value.filter((one) => one.file === name && one.line >= 1 && one.line <= doc.lines);
  const ranges = own.map(({ line, condition }) => (condition ? CONDITIONAL : PLAIN).range(doc.line(line).from));
  if (ranges.length === 0 && editor.state.field(markers).size === 0) return;
  editor.dispatch({ effects: setMarkers.of(RangeSet.of(ranges, true)) });
}
