// The debugger's arrays: which one, how it is drawn, who wrote an element, and its course across launches.
import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ArrayChoice, ArrayLook, ArrayView, Moment } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { outcome, stage } from "../../state/run.ts";
import { speed } from "../../transport/steps.ts";
import { Choice, NumberField } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icons.tsx";
import { classes, Note } from "../../views/parts.tsx";
import {
  adjust,
  askFrame,
  askWriter,
  cell,
  closeFilm,
  film,
  isFilmOver,
  isFilmPlaying,
  settings,
  standAt,
  working,
  writer,
} from "../state.ts";
import { ArrayPicture } from "./picture.tsx";

const LOOKS: ArrayLook[] = ["table", "heat", "grey", "rgb", "rgba"];
const FRAME_MS = 150;
const LONGEST_ROW = 1 << 22;

export function chooseArray(name: string | undefined): void {
  batch(() => {
    closeFilm();
    adjust({ array: name === undefined ? undefined : { name } });
    cell.value = undefined;
    writer.value = undefined;
  });
}

/** Any choice about an array also keeps it in view from step to step. */
function refine({ name }: ArrayView, changes: Partial<ArrayChoice>): void {
  const choice = settings.value.array;
  adjust({ array: { ...(choice?.name === name && choice), name, ...changes } });
  if (film.value) askFrame(film.value.launch);
}

function Tools({ array }: { array: ArrayView }): JSX.Element {
  const isColour = (look: ArrayLook): boolean => look.startsWith("rgb");
  const setLook = (look: ArrayLook): void =>
    batch(() => {
      // A pixel of a colour image can be several elements.
      if (isColour(look) || isColour(array.look)) cell.value = writer.value = undefined;
      refine(array, { look });
    });
  return (
    <div class="inline array-tools">
      <fieldset class="segmented" aria-label={t("debug-look")}>
        {LOOKS.map((look) => (
          <button key={look} type="button" aria-pressed={array.look === look} onClick={() => setLook(look)}>
            {t(`debug-look-${look}`)}
          </button>
        ))}
      </fieldset>
      {array.members.length > 0 && (
        <Choice
          class="small"
          label={t("debug-member")}
          value={array.member}
          options={array.members.map((member) => [member, member])}
          onChange={(member) => refine(array, { member })}
        />
      )}
      <span class="quiet">{t("debug-row-length")}</span>
      <NumberField
        label={t("debug-row-length")}
        value={array.rowLength}
        least={1}
        most={LONGEST_ROW}
        onChange={(rowLength) => refine(array, { rowLength })}
      />
    </div>
  );
}

function Film({ array }: { array: ArrayView }): JSX.Element | null {
  const launches = outcome.value?.report.launchCount ?? 0;
  const [shown, isPlaying] = [film.value, isFilmPlaying.value];
  // A film that started during the run would stop at the launch that is under way.
  const isWaiting = isPlaying && (!stage.value || stage.value === "running");
  useEffect(() => {
    if (!isPlaying || isWaiting) return undefined;
    const timer = setTimeout(() => askFrame(shown ? shown.launch + 1 : 0), shown ? FRAME_MS / speed.value : 0);
    return () => clearTimeout(timer);
  }, [isPlaying, isWaiting, shown]);
  if (!array.isGlobal || launches === 0) return null;
  const toggle = (): void =>
    batch(() => {
      refine(array, {});
      if (!isPlaying && isFilmOver.value) askFrame(0);
      isFilmPlaying.value = !isPlaying;
    });
  return (
    <div class="inline film">
      <button type="button" class="button" onClick={toggle}>
        <Icon name={isPlaying ? "pause" : "play"} />
        {t(isPlaying ? "debug-film-pause" : "debug-film-play", { launches })}
      </button>
      {shown && launches > 1 && (
        <input
          type="range"
          class="slider"
          style={{ "--done": `${(100 * shown.launch) / (launches - 1)}%` }}
          aria-label={t("debug-film-launch")}
          max={launches - 1}
          value={shown.launch}
          onInput={({ currentTarget }) => {
            isFilmPlaying.value = false;
            askFrame(currentTarget.valueAsNumber);
          }}
        />
      )}
      {shown && (
        <>
          <span>
            <Words code="debug-film-frame" args={{ launch: shown.launch + 1, kernel: shown.kernel }} />
          </span>
          <button type="button" class="button" onClick={closeFilm}>
            {t("debug-film-close")}
          </button>
        </>
      )}
      {!shown && isFilmOver.value && <span class="quiet">{t("debug-film-empty")}</span>}
      {isWaiting && <span class="quiet">{t("debug-film-waiting")}</span>}
      <Note of={working.value.film} />
    </div>
  );
}

function Element({ array, onPick }: { array: ArrayView; onPick(cell: number): void }): JSX.Element {
  const [chosen, found, progress] = [array.chosen, writer.value, working.value.writer];
  const [spot, said] = [found?.spot, found?.text ?? progress];
  return (
    <div class="inline element" role="status">
      <span class="quiet">{t("debug-cell")}</span>
      <NumberField label={t("debug-cell")} value={cell.value ?? 0} least={0} most={array.cells - 1} onChange={onPick} />
      {chosen && <code>{`${chosen.name} = ${chosen.value ?? "?"}`}</code>}
      {!film.value && (
        <span class={classes(!found && "quiet")}>{said ? <Words of={said} /> : !chosen && t("debug-writer-hint")}</span>
      )}
      {chosen && !said && !film.value && (
        <button type="button" class="button" onClick={askWriter}>
          {t("debug-writer-ask")}
        </button>
      )}
      {spot && !film.value && (
        <button type="button" class="button" onClick={() => standAt(spot)}>
          {t("debug-writer-go")}
        </button>
      )}
    </div>
  );
}

export function Arrays({ shown }: { shown: Moment }): JSX.Element {
  const array = film.value?.array ?? shown.array;
  const chosen = settings.value.array?.name;
  const box = useRef<HTMLDivElement>(null);
  const isPlaying = isFilmPlaying.value;
  useEffect(() => {
    if (isPlaying) box.current?.scrollIntoView({ block: "nearest" });
  }, [isPlaying]);
  if (!array) return <p class="quiet">{t("debug-no-arrays")}</p>;
  const pick = (index: number): void => {
    batch(() => {
      cell.value = index;
      refine(array, {});
    });
    if (!film.value) askWriter();
  };
  const isListed = shown.arrays.some(({ name }) => name === array.name);
  return (
    <div class="arrays" ref={box}>
      <fieldset class="array-names" aria-label={t("debug-arrays")}>
        {[
          ...shown.arrays,
          ...(isListed ? [] : [{ name: array.name, space: undefined, isRead: false, isWritten: false }]),
        ].map(({ name, space, isRead, isWritten }) => (
          <button
            key={name}
            type="button"
            class={classes("button", name === array.name && "shown")}
            aria-pressed={name === chosen}
            title={t(name === chosen ? "debug-array-follow" : "debug-array-keep")}
            onClick={() => chooseArray(name === chosen ? undefined : name)}
          >
            {(isRead || isWritten) && <span class={classes("cell", isWritten ? "strong" : "working")} />}
            <code>{name}</code>
            {space && <span class="quiet">{say(space)}</span>}
          </button>
        ))}
      </fieldset>
      <Tools array={array} />
      <div class="inline">
        <p class="quiet">
          <Words of={array.summary} />
        </p>
        <Film array={array} />
      </div>
      <ArrayPicture array={array} chosen={chosen === array.name ? cell.value : undefined} onPick={pick} />
      <Note of={array.note} />
      <Element array={array} onPick={pick} />
    </div>
  );
}
