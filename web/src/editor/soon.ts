// CodeMirror makes the browser lay the page out at every update. So a step's effects go in one, after all else has
// been rendered.
import type { StateEffect, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** Each with the text that its positions are in. */
let waiting: [Text, StateEffect<unknown>][] = [];

export async function dispatchSoon(editor: EditorView, effect: StateEffect<unknown>): Promise<void> {
  if (waiting.push([editor.state.doc, effect]) > 1) return;
  // Preact renders in the first microtask, and a change of file scrolls in it.
  await new Promise<void>((resolve) => queueMicrotask(() => queueMicrotask(resolve)));
  const effects = waiting.flatMap(([doc, effect]) => (doc === editor.state.doc ? [effect] : []));
  waiting = [];
  editor.dispatch({ effects });
}
