// Variables and watches, with a column for each lane.
import type { JSX } from "preact";
import type { Moment, VariableRow } from "warpglass-wasm";
import { say, t, Words } from "../i18n/words.tsx";
import { select } from "../state/run.ts";
import { Icon } from "../ui/icons.tsx";
import { memo } from "../ui/memo.tsx";
import { LaneCells, type Lanes, LaneTable } from "../views/lane-table.tsx";
import { classes, textWidth } from "../views/parts.tsx";
import { chooseArray } from "./array/panel.tsx";
import { adjust, opened, settings } from "./state.ts";
import "./variables.css";

/** In pixels, as in variables.css. */
const NAMES = 200;

function differs({ values }: VariableRow): boolean {
  return values.length > 1 && values.some((value) => value !== undefined);
}

function removeWatch(text: string): void {
  adjust({ watches: settings.value.watches?.filter((other) => other !== text) });
}

const Row = memo(({ row, isWatch, lanes, own }: Lanes & { row: VariableRow; isWatch: boolean }) => {
  const isOpened = opened.value.includes(row.path);
  const toggle = (): void => {
    opened.value = isOpened ? opened.value.filter((path) => path !== row.path) : [...opened.value, row.path];
  };
  const { array, remark } = row;
  return (
    <tr class={classes(row.isChanged && "changed")}>
      <th scope="row">
        <span class="name" style={{ "--level": row.level }} title={row.typeName}>
          {row.hasParts ? (
            <button type="button" class="opener" aria-expanded={isOpened} onClick={toggle}>
              <Icon name="chevron" />
              <code>{row.name}</code>
            </button>
          ) : (
            <code>{row.name}</code>
          )}
          <span class="type">{row.typeName}</span>
          {row.isChanged && (
            <span class="changed-mark" role="img" title={t("debug-changed")} aria-label={t("debug-changed")} />
          )}
          {array && (
            <button
              type="button"
              class="tool"
              title={t("debug-show-array", { name: row.name })}
              aria-label={t("debug-show-array", { name: row.name })}
              onClick={() => chooseArray(array)}
            >
              <Icon name="grid" />
            </button>
          )}
          {isWatch && row.level === 0 && (
            <button
              type="button"
              class="tool"
              aria-label={t("debug-watch-remove", { text: row.name })}
              onClick={() => removeWatch(row.name)}
            >
              <Icon name="cross" />
            </button>
          )}
        </span>
      </th>
      {differs(row) ? (
        <LaneCells values={row.values} lanes={lanes} own={own} />
      ) : (
        <td colSpan={lanes.length} class="alike">
          <span class={classes(row.values[0] === "?" && "blank")}>
            {row.values[0] ?? <span class="remark">{remark ? <Words of={remark} /> : "–"}</span>}
          </span>
        </td>
      )}
    </tr>
  );
});

export function NewWatch(): JSX.Element {
  const add = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget).get("watch")).trim();
    const watches = settings.value.watches ?? [];
    if (text && !watches.includes(text)) adjust({ watches: [...watches, text] });
    event.currentTarget.reset();
  };
  return (
    <form class="new-watch" onSubmit={add}>
      <input
        name="watch"
        class="field"
        aria-label={t("debug-watch-add")}
        placeholder={t("debug-watch-hint")}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
      />
    </form>
  );
}

export function Variables({ shown: { spot, lanes, watches, variables } }: { shown: Moment }): JSX.Element {
  const thread = spot.kind === "thread" ? spot.at.selection : undefined;
  const rows = [...watches, ...variables];
  const alike = rows.flatMap((row) => (differs(row) ? [] : [row.values[0] ?? (row.remark && say(row.remark))]));
  const body = (own: VariableRow[], isWatch: boolean): JSX.Element[] =>
    own.map((row) => <Row key={row.path} row={row} isWatch={isWatch} lanes={lanes} own={thread?.lane} />);
  return (
    <LaneTable
      class="variables"
      label={t("debug-variables")}
      names={NAMES}
      lanes={lanes}
      own={thread?.lane}
      values={rows.filter(differs).map((row) => row.values)}
      widest={textWidth(alike)}
      onPick={(lane) => thread && select({ ...thread, lane })}
    >
      <tbody class="watches">{body(watches, true)}</tbody>
      <tbody>{body(variables, false)}</tbody>
    </LaneTable>
  );
}
