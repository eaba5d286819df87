import { signal } from "@preact/signals";
import type { Message } from "warpglass-wasm";
import type { Arguments } from "../i18n/words.tsx";

export type Sentence = { of: Message } | { code: string; args?: Arguments };

/** A sentence across the top of the page, until it is dismissed. */
export const notice = signal<Sentence | undefined>(undefined);
