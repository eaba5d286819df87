// C++ highlighting, with CUDA's own keywords on top.
import { cpp } from "@codemirror/lang-cpp";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const style = HighlightStyle.define([
  { tag: [tags.keyword, tags.standard(tags.typeName), tags.processingInstruction], class: "code-keyword" },
  { tag: [tags.number, tags.string, tags.character, tags.bool, tags.null, tags.escape], class: "code-literal" },
  { tag: tags.comment, class: "code-comment" },
]);

export function isProse(state: EditorState, at: number, side: -1 | 1): boolean {
  return /Comment|String|Char/.test(syntaxTree(state).resolveInner(at, side).name);
}

const keyword = Decoration.mark({ class: "code-keyword" });

// C++'s grammar takes `__global__` for a type, and the real type after it for a name.
const cudaWords = new MatchDecorator({
  regexp:
    /\b(?:__(?:global|device|host|shared|constant|managed|restrict|forceinline|launch_bounds)__|__sync(?:threads|warp)|dim3|void|bool|char|int|float|double|unsigned)\b|<<<|>>>/g,
  decoration: (_, editor, at) => (isProse(editor.state, at, 1) ? null : keyword),
});

const cudaKeywords = ViewPlugin.define(
  (editor: EditorView) => ({
    decorations: cudaWords.createDeco(editor),
    update(update: ViewUpdate): void {
      if (update.viewportChanged || syntaxTree(update.state) !== syntaxTree(update.startState)) {
        this.decorations = cudaWords.createDeco(update.view);
      }
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

export function cuda(): Extension {
  return [cpp(), syntaxHighlighting(style), cudaKeywords];
}
