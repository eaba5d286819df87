// What the page and its worker say to each other.
import type { DebugAnswer, DebugQuestion, Document, Inspection, LinkResult, Question, Report } from "warpglass-wasm";

/** A scene is what the user selected, and a preview what the pointer rests on. Only the latest of each is answered. */
export type Purpose = "scene" | "preview";

/** What the debugger asks, the most urgent first. A request without a question withdraws the last. */
export const ERRANDS = ["moment", "film", "writer"] as const;
export type Errand = (typeof ERRANDS)[number];

export type LinkRequest = { encode: Document } | { decode: string };

export type Request =
  | { type: "run"; run: number; document: Document }
  | { type: "pause"; paused: boolean }
  | { type: "inspect"; purpose: Purpose; ticket: number; question: Question }
  | { type: "debug"; errand: Errand; ticket: number; question?: DebugQuestion | undefined }
  | { type: "link"; ticket: number; request: LinkRequest };

export type Reply =
  | { type: "report"; run: number; report: Report; paused: boolean }
  | { type: "inspection"; purpose: Purpose; ticket: number; inspection: Inspection }
  | { type: "debug"; errand: Errand; ticket: number; answer: DebugAnswer }
  | { type: "link"; ticket: number; result: LinkResult };

/** What every worker says of itself. */
export type Lifecycle = { type: "loaded" } | { type: "died" };
