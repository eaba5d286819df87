// Wraps long lines so that what follows hangs under the line's own indentation.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const SET_IN = 2;
const MOST_COLUMNS = 10;

// A line with a tab is left alone, since its tab stops would move.
const indents = new MatchDecorator({
  regexp: /^( *)[^ \t](?!.*\t)/g,
  decorate(add, from, _, [, spaces = ""]) {
    const style = `--hang: ${Math.min(spaces.length + SET_IN, MOST_COLUMNS)}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

const hanging = ViewPlugin.define(
  (editor: EditorView) => ({
    decorations: indents.createDeco(editor),
    update({ docChanged, viewportChanged, view }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.decorations = indents.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

export const wrapping: Extension = [EditorView.lineWrapping, hanging];
