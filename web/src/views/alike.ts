// A step changes little of what the engine says. The rest keeps its identity, so that it need not be rendered again.
import type { Answer, Scene } from "warpglass-wasm";

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

/** Changes `next` so that each of its parts that equals the same part of `old` is that part. */
export function keepAlike<T>(old: unknown, next: T): T {
  if (old === next || !isPlain(old) || !isPlain(next) || Array.isArray(old) !== Array.isArray(next)) return next;
  const [parts, keys] = [next as Record<string, unknown>, Object.keys(next)];
  let isAlike = keys.length === Object.keys(old).length;
  for (const key of keys) {
    parts[key] = keepAlike(old[key], parts[key]);
    isAlike &&= key in old && parts[key] === old[key];
  }
  return isAlike ? (old as T) : next;
}

/** The digests of a scene's large parts, which the engine then leaves out of the next. */
export function digestsOf({ trace, picture }: Scene): string[] {
  return picture.tab === "threads" ? [trace.digest, picture.view.grid.digest] : [trace.digest];
}

/** `old` is the answer whose digests the question named. */
export function completed(old: Answer | undefined, next: Answer): Answer {
  if (!old) return next;
  const [before, { trace, picture }] = [old.scene, next.scene];
  if (trace.digest === before.trace.digest) trace.steps = before.trace.steps;
  if (picture.tab === "threads" && before.picture.tab === "threads") {
    const { digest, cells, threads } = before.picture.view.grid;
    if (picture.view.grid.digest === digest) Object.assign(picture.view.grid, { cells, threads });
  }
  return keepAlike(old, next);
}
