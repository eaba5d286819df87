/** Storage throws where it is full or blocked. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Tells whether the browser took it. */
export function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

const HELD = "held ";

/** Work that could not be stored. It lasts as long as the tab does, and through a reload unless storage is blocked. */
const holding = new Map<string, string>(
  (attempt(() => Object.entries(sessionStorage)) ?? []).flatMap(([key, text]) =>
    key.startsWith(HELD) ? [[key.slice(HELD.length), text]] : [],
  ),
);

export const held: ReadonlyMap<string, string> = holding;

export function hold(key: string, text: string): void {
  holding.set(key, text);
  attempt(() => sessionStorage.setItem(HELD + key, text));
}

export function release(key: string): void {
  holding.delete(key);
  attempt(() => sessionStorage.removeItem(HELD + key));
}
