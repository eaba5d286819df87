// The course's places in the page. What fills them is loaded when it is first needed.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { t } from "../i18n/words.tsx";
import { edition, program } from "../state/document.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { activity } from "./activity.ts";
import "./pane.css";

const LessonPanel = onDemand(async () => (await import("./lesson.tsx")).LessonPanel);
const ChallengePanel = onDemand(async () => (await import("./task.tsx")).ChallengePanel);
const ExercisePanel = onDemand(async () => (await import("./task.tsx")).ExercisePanel);
const AuthorPanel = onDemand(async () => (await import("./author.tsx")).AuthorPanel);

export const hasCourse = computed<boolean>(() => Boolean(activity.value ?? program.value.exercise));

function panel(): JSX.Element | undefined {
  const [now, { exercise, authoring }] = [activity.value, program.value];
  if (now?.kind === "lesson") return <LessonPanel key={`${edition.value} ${now.part}`} {...now} />;
  if (now) return <ChallengePanel key={edition.value} challenge={now.challenge} />;
  if (!exercise) return undefined;
  return authoring ? (
    <AuthorPanel key={edition.value} exercise={exercise} />
  ) : (
    <ExercisePanel key={edition.value} exercise={exercise} />
  );
}

export function CoursePanel(): JSX.Element | undefined {
  const content = panel();
  return (
    content && (
      <aside class={`course ${activity.value?.kind ?? ""}`} aria-label={t("course-panel")}>
        {content}
      </aside>
    )
  );
}

/** Stands in for the picture until the learner has guessed. */
export function Veil(): JSX.Element {
  return (
    <section class="pane veil" role="tabpanel" aria-label={t("lesson-predict")}>
      <p class="empty">{t("lesson-veil")}</p>
    </section>
  );
}
