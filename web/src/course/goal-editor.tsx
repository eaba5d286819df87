// The goals of an exercise that is being written.
import type { JSX } from "preact";
import type { Goal, Measure } from "warpglass-wasm";
import { t } from "../i18n/words.tsx";
import { Choice, TextField } from "../ui/fields.tsx";
import { IconButton } from "../ui/icons.tsx";

/** Whether each takes a text. */
const MEASURES: Record<Measure, boolean> = {
  globalLoadRequests: false,
  globalStoreRequests: false,
  globalLoads: false,
  globalStores: false,
  globalAtomics: false,
  globalLoadSectors: false,
  globalStoreSectors: false,
  loadSectorsPerRequest: false,
  storeSectorsPerRequest: false,
  wastedSectors: false,
  bankConflicts: false,
  passesPerRequest: false,
  divergentBranches: false,
  lanesAtWork: false,
  statements: false,
  constantRequests: false,
  addressesPerConstantRequest: false,
  textureRequests: false,
  launches: false,
  blocks: false,
  warps: false,
  threadsPerBlock: false,
  registers: false,
  localSectors: false,
  occupancy: false,
  leastOccupancy: false,
  differentResults: false,
  printed: true,
  prints: true,
  mentions: true,
  problems: true,
  warpWidth: false,
  sms: false,
};

/** These tell of the exercise's own settings, or are checked anyway. */
const FOR_LESSONS: Measure[] = ["problems", "warpWidth", "sms"];

function GoalFields({ goal, onChange }: { goal: Goal; onChange(goal: Goal | undefined): void }): JSX.Element {
  const offered = (Object.keys(MEASURES) as Measure[]).filter((it) => it === goal.measure || !FOR_LESSONS.includes(it));
  const set = (changes: Partial<Goal>): boolean => {
    onChange({ ...goal, ...changes });
    return true;
  };
  const limit = (side: "atLeast" | "atMost"): JSX.Element => (
    <span class="inline">
      {t(`author-${side}`)}
      <TextField
        class="number"
        label={t(`author-${side}`)}
        value={String(goal[side] ?? "")}
        onText={(text) => Number.isFinite(Number(text)) && set({ [side]: text.trim() ? Number(text) : undefined })}
      />
    </span>
  );
  return (
    <li class="inline">
      <Choice
        label={t("author-measure")}
        value={goal.measure}
        options={offered.map((measure): [Measure, string] => [measure, t("goal-measure", { measure, of: "…" })])}
        onChange={(measure) => set({ measure, of: undefined, label: undefined })}
      />
      <IconButton icon="cross" label={t("author-remove-goal")} onClick={() => onChange(undefined)} />
      {MEASURES[goal.measure] && (
        <TextField
          label={t("author-goal-text")}
          placeholder={t("author-goal-text")}
          value={goal.of ?? ""}
          onText={(of) => set({ of })}
        />
      )}
      {limit("atLeast")}
      {limit("atMost")}
      <label class="inline">
        <input
          type="checkbox"
          checked={goal.everyCase}
          onChange={({ currentTarget }) => set({ everyCase: currentTarget.checked })}
        />
        {t("author-every-case")}
      </label>
    </li>
  );
}

export function GoalEditor({ goals, onChange }: { goals: Goal[]; onChange(goals: Goal[]): void }): JSX.Element {
  return (
    <>
      <ul class="goal-fields">
        {goals.map((goal, at) => (
          <GoalFields
            key={at}
            goal={goal}
            onChange={(to) => onChange(to ? goals.with(at, to) : goals.toSpliced(at, 1))}
          />
        ))}
      </ul>
      <button type="button" class="text-button" onClick={() => onChange([...goals, { measure: "globalLoadRequests" }])}>
        {t("author-add-goal")}
      </button>
    </>
  );
}
