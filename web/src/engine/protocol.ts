// What the page and its worker say to each other.
import type {
  DebugAnswer,
  DebugQuestion,
  Document,
  Inspection,
  LinkResult,
  Mode,
  Question,
  Report,
} from "warpglass-wasm";

/** A scene is what the user selected, and a preview what the pointer rests on. Only the latest of each is answered. */
export type Purpose = "scene" | "preview";

/** What the debugger asks, the most urgent first. A request without a question withdraws the last. */
export const ERRANDS = ["moment", "film", "writer", "values"] as const;
export type Errand = (typeof ERRANDS)[number];

export type LinkRequest = { encode: Document } | { decode: string };

/** The name of a worker that starts with the engine's first part, and fetches the rest when told to "complete". */
export const EARLY_START = "early";

export type Request =
  /** Only the benchmark sets `mode`. */
  | { type: "run"; run: number; document: Document; mode?: Mode }
  | { type: "complete" }
  | { type: "pause"; paused: boolean }
  | { type: "inspect"; purpose: Purpose; ticket: number; question: Question }
  | { type: "debug"; errand: Errand; ticket: number; question?: DebugQuestion | undefined }
  | { type: "link"; ticket: number; request: LinkRequest };

export type Reply =
  | { type: "report"; run: number; report: Report; paused: boolean }
  | { type: "inspection"; purpose: Purpose; ticket: number; inspection: Inspection }
  | { type: "debug"; errand: Errand; ticket: number; answer: DebugAnswer }
  | { type: "link"; ticket: number; result: LinkResult }
  /** The worker needed the rest of the engine before that came, and is of no more use. */
  | { type: "incomplete" };

/** What every worker says of itself. */
export type Lifecycle = { type: "loaded" } | { type: "died" };
