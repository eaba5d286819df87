// What the page and its worker say to each other.
import type { Document, Inspection, LinkResult, Question, Report } from "warpglass-wasm";

/** A scene is what the user selected, and a preview what the pointer rests on. Only the latest of each is answered. */
export type Purpose = "scene" | "preview";

export type LinkRequest = { encode: Document } | { decode: string };

export type Request =
  | { type: "run"; run: number; document: Document }
  | { type: "pause"; paused: boolean }
  | { type: "inspect"; purpose: Purpose; ticket: number; question: Question }
  | { type: "link"; ticket: number; request: LinkRequest };

export type Reply =
  | { type: "report"; run: number; report: Report; paused: boolean }
  | { type: "inspection"; purpose: Purpose; ticket: number; inspection: Inspection }
  | { type: "link"; ticket: number; result: LinkResult }
  | { type: "loaded" }
  | { type: "died" };
