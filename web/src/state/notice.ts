import { signal } from "@preact/signals";

/** A sentence across the top of the page, until it is dismissed. */
export const notice = signal<string | undefined>(undefined);
