// What the editor needs only once somebody points at it or types in it: closing brackets, completion, and search.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { t } from "../i18n/words.tsx";
import { builtIns } from "./built-ins.tsx";

/** CodeMirror's own phrases, by their codes. */
const PHRASES = {
  find: "Find",
  "replace-with": "Replace",
  next: "next",
  previous: "previous",
  all: "all",
  "match-case": "match case",
  regexp: "regexp",
  "by-word": "by word",
  replace: "replace",
  "replace-all": "replace all",
  close: "close",
  "go-to-line": "Go to line",
  go: "go",
};

const AIDS = [closeBrackets(), builtIns(), Prec.high(keymap.of(closeBracketsKeymap)), keymap.of(searchKeymap)];

export function aids(): Extension {
  const phrases = Object.entries(PHRASES).map(([code, phrase]) => [phrase, t(`editor-${code}`)]);
  return [AIDS, EditorState.phrases.of(Object.fromEntries(phrases))];
}
