// Highlights and indents CUDA C++. Tokens are enough for both, and a grammar of C++ is ten times the download.
import {
  HighlightStyle,
  StreamLanguage,
  type StreamParser,
  type StringStream,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import type { EditorState, Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const style = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.number, tags.string, tags.atom], class: "code-literal" },
  { tag: tags.comment, class: "code-comment" },
]);

export function isProse(state: EditorState, at: number, side: -1 | 1): boolean {
  return /comment|string/.test(syntaxTree(state).resolveInner(at, side).name);
}

const BLOCK_WORDS = "do else for if switch while";
const KEYWORDS = `${BLOCK_WORDS} alignas alignof auto bool break case catch char class const const_cast constexpr
  continue decltype default delete double enum explicit extern float friend goto inline int long mutable namespace new
  noexcept operator private protected public reinterpret_cast return short signed size_t sizeof static static_assert
  static_cast struct template this throw try typedef typename union unsigned using virtual void volatile
  __constant__ __device__ __forceinline__ __global__ __host__ __launch_bounds__ __managed__ __restrict__ __shared__
  __syncthreads __syncwarp dim3`;

function wordSet(words: string): Record<string, boolean> {
  return Object.fromEntries(words.split(/\s+/).map((word) => [word, true]));
}

interface State {
  /** Whether the rest of the line belongs to a directive, which is no statement and indents nothing. */
  inDirective?: boolean;
}

const statements = clike({
  name: "cuda",
  keywords: wordSet(KEYWORDS),
  blockKeywords: wordSet(BLOCK_WORDS),
  atoms: wordSet("true false nullptr NULL"),
  number: /^\.?\d(?:[eEpP][-+]|'(?=\w)|[\w.])*/,
  hooks: {
    // The line after `template <...>` goes on with the same statement, but is not set in.
    indent: (_: State, { info, indented }: { info: string; indented: number }) => info === "template" && indented,
    "<": (stream: StringStream) => Boolean(stream.match("<<")) && "keyword",
    ">": (stream: StringStream) => Boolean(stream.match(/^>>(?=\s*\()/)) && "keyword",
  },
}) as StreamParser<State>;

const language = StreamLanguage.define<State>({
  ...statements,
  token(stream, state) {
    if (stream.sol()) state.inDirective = false;
    if (!state.inDirective && stream.match(/^#\s*\w*/)) {
      state.inDirective = true;
      return "meta";
    }
    if (!state.inDirective) return statements.token(stream, state);
    if (/include\s*$/.test(stream.string.slice(0, stream.pos)) && stream.match(/^<[^>]*>/)) return "string";
    // A comment may go on below, so the real state must see it.
    return statements.token(stream, stream.match("/*", false) ? state : (statements.startState?.(0) ?? state));
  },
});

export function cuda(): Extension {
  return [language, syntaxHighlighting(style)];
}
