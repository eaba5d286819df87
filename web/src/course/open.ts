// Opens lessons, challenges and exercises.
import { challenges, lessons } from "content:contents";
import first from "content:first";
import type { Document, Exercise } from "warpglass-wasm";
import { program } from "../state/document.ts";
import { notice } from "../state/notice.ts";
import { load } from "../ui/load.ts";
import { begin } from "./activity.ts";
import type { Challenge, Entry, Lesson } from "./content.ts";
import { ask } from "./engine.ts";
import { progress, record } from "./progress.ts";

export function openPart(lesson: Lesson, part: number, guesses: Record<number, number> = {}): void {
  // A page with nothing to run keeps the open program beside it, if there is one.
  const fallback = program.peek().files.length === 0 ? first.document : undefined;
  begin({ kind: "lesson", lesson, part, guesses }, lesson.parts[part]?.document ?? fallback);
  record("lessons", lesson.id, { part });
}

export async function openLesson(entry: Entry<Lesson>): Promise<boolean> {
  const lesson = (await load(entry.load))?.default;
  const part = progress.peek().lessons[entry.id]?.part ?? 0;
  if (lesson) openPart(lesson, part in lesson.parts ? part : 0);
  return Boolean(lesson);
}

export function startingPoint({ starter, fixed = [], launch, cases }: Exercise): Document {
  const numbers = cases?.[0]?.values ?? [];
  const others = launch?.arguments?.filter(({ name }) => numbers.every((number) => number.name !== name)) ?? [];
  return {
    files: [...starter, ...fixed],
    launch: { ...launch, arguments: [...others, ...numbers] },
    gpu: cases?.[0]?.gpu,
  };
}

export function showChallenge(challenge: Challenge, code?: string): void {
  const { exercise, view } = challenge;
  const starter = exercise.starter.map(({ name, text }) => ({ name, text: code ?? text }));
  begin({ kind: "challenge", challenge }, { ...startingPoint({ ...exercise, starter }), view });
}

export async function openChallenge(entry: Entry<Challenge>): Promise<boolean> {
  const challenge = (await load(entry.load))?.default;
  if (challenge) showChallenge(challenge, progress.peek().challenges[entry.id]?.code);
  return Boolean(challenge);
}

export async function openNamed(kind: string, id: string): Promise<boolean> {
  const lesson = kind === "lesson" && lessons.find((entry) => entry.id === id);
  const challenge = kind === "challenge" && challenges.find((entry) => entry.id === id);
  if (lesson) return openLesson(lesson);
  if (challenge) return openChallenge(challenge);
  notice.value = { code: "course-no-such", args: { name: id.slice(0, 40) } };
  return false;
}

/** The course in its order: each challenge comes after its lesson. */
export const ROUTE = lessons.flatMap((lesson) => [
  { kind: "lesson" as const, entry: lesson },
  ...challenges.filter(({ after }) => after === lesson.id).map((entry) => ({ kind: "challenge" as const, entry })),
]);

export type Stop = (typeof ROUTE)[number];

export function stopAfter(kind: Stop["kind"], id: string): Stop | undefined {
  return ROUTE[ROUTE.findIndex((stop) => stop.kind === kind && stop.entry.id === id) + 1];
}

export function openStop({ kind, entry }: Stop): void {
  void openNamed(kind, entry.id);
}

/** Says why not if the text is no exercise. */
export async function readExercise(text: string): Promise<Exercise | undefined> {
  const reply = await ask({ read: text });
  notice.value =
    reply?.kind === "exercise"
      ? undefined
      : reply?.kind === "refused"
        ? { of: reply.value }
        : { code: "course-engine-failed" };
  return reply?.kind === "exercise" ? reply.value : undefined;
}
