// The code editor. The document owns the text; the editor keeps each file's cursor and undo history.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { Annotation, type ChangeSpec, Compartment, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { batch, effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { File } from "warpglass-wasm";
import { currentStep } from "../debugger/state.ts";
import { t } from "../i18n/words.tsx";
import { edition, isBlank, look, openFile, revealed, setText, view } from "../state/document.ts";
import { load } from "../ui/load.ts";
import { breakpointGutter, moveBreakpoints, showBreakpoints } from "./breakpoints.ts";
import { cuda } from "./cuda.ts";
import { marks, offsets, showMarks } from "./marks.ts";
import { problemMarks, showProblems } from "./problems.tsx";
import { dispatchSoon } from "./soon.ts";
import { wrapping } from "./wrapping.ts";
import "./editor.css";

/** Marks a change that came from the document, and so need not go back to it. */
const fromDocument = Annotation.define<boolean>();

const wording = new Compartment();

const aids = signal<(() => Extension) | undefined>(undefined);

async function fetchAids(): Promise<void> {
  aids.value ??= (await load(() => import("./aids.ts")))?.aids;
}

function words(name: string): Extension {
  return [
    placeholder(t("editor-placeholder")),
    aids.value?.() ?? [],
    EditorView.contentAttributes.of({ "aria-label": t("editor-label", { name }), tabindex: "0" }),
  ];
}

function extensions(name: string): Extension {
  return [
    breakpointGutter(name),
    history(),
    drawSelection(),
    // The spaces that copying from a web page or a PDF leaves behind look like ordinary ones.
    highlightSpecialChars({ addSpecialChars: /\u00a0|\u200c|\u200d|\u2060/ }),
    indentOnInput(),
    bracketMatching(),
    wording.of([]),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    cuda(),
    marks,
    problemMarks,
    wrapping,
    EditorView.updateListener.of((update) => {
      if (!update.docChanged) return;
      const isTyped = !update.transactions.some((one) => one.annotation(fromDocument));
      batch(() => {
        moveBreakpoints(name, update);
        if (isTyped) setText(name, update.state.doc.toString(), true);
      });
    }),
  ];
}

/** The least change that turns one text into the other, which leaves the cursor and the marks where they are. */
function difference(before: string, after: string): ChangeSpec {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** Another object whenever the editor has been given another text or state. */
const shownFile = signal<File | undefined>(undefined);

/** Keeps the editor showing the open file. */
function followDocument(editor: EditorView): () => void {
  const states = new Map<string, EditorState>();
  let shown: string | undefined;
  let worded: string | undefined;
  return effect(() => {
    const file = openFile.value;
    if (!file) return;
    const key = `${edition.value} ${file.name}`;
    if (key !== shown) {
      if (shown?.startsWith(`${edition.value} `)) states.set(shown, editor.state);
      else states.clear();
      editor.setState(states.get(key) ?? EditorState.create({ doc: file.text, extensions: extensions(file.name) }));
      editor.scrollDOM.scrollTop = 0;
      if (isBlank.peek()) queueMicrotask(() => editor.focus());
      shown = key;
    }
    const label = `${key} ${Boolean(aids.value)} ${t("editor-label", { name: file.name })}`;
    if (label !== worded) editor.dispatch({ effects: wording.reconfigure(words(file.name)) });
    worded = label;
    const text = editor.state.doc.toString();
    if (text !== file.text)
      editor.dispatch({ changes: difference(text, file.text), annotations: fromDocument.of(true) });
    shownFile.value = { ...file };
  });
}

/** An effect for each, since a step changes only the marks. */
function followRun(editor: EditorView): () => void {
  const stops = [showMarks, showBreakpoints, showProblems].map((show) =>
    effect(() => void (shownFile.value && show(editor, shownFile.value))),
  );
  return () => {
    for (const stop of stops) stop();
  };
}

/** Brings the current line into sight when the user moves to it, but never because of a rerun while typing. */
function followStep(editor: EditorView): () => void {
  let followed: string | undefined;
  let followedText: string | undefined;
  return effect(() => {
    const step = currentStep.value;
    untracked(() => {
      const { launch, selection, tab } = view.value;
      const choice = JSON.stringify([edition.value, launch, selection, tab, tab === "debugger" && step]);
      const isRerun = step !== undefined && followedText !== openFile.value?.text;
      if (step) followedText = openFile.value?.text;
      if (!step || choice === followed) return;
      followed = choice;
      // F8 runs to a breakpoint from inside the editor.
      if (editor.hasFocus && (tab !== "debugger" || isRerun)) return;
      if (step.file !== openFile.value?.name) look({ file: step.file });
      // The file may just have changed, and the editor changes with it only after this effect.
      queueMicrotask(() => {
        const [from] = offsets(editor.state.doc, step);
        void dispatchSoon(editor, EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 }));
      });
    });
  });
}

function followReveals(editor: EditorView): () => void {
  return effect(() => {
    const range = revealed.value;
    if (!range) return;
    requestAnimationFrame(() => {
      const [anchor, head] = offsets(editor.state.doc, range);
      editor.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      editor.focus();
    });
  });
}

export function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const editor = new EditorView({ parent: holder.current ?? undefined, extensions: EditorView.editable.of(false) });
    const stops = [followDocument, followRun, followStep, followReveals].map((follow) => follow(editor));
    return () => {
      for (const stop of stops) stop();
      editor.destroy();
    };
  }, []);
  return <div class="editor" ref={holder} onPointerEnter={fetchAids} onFocusIn={fetchAids} />;
}
