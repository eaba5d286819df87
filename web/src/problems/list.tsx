// The Problems tab. Of the problems that have a picture, one is open at a time.
import type { JSX } from "preact";
import type { Report, Severity, ShownProblem } from "warpglass-wasm";
import { goToSighting } from "../debugger/state.ts";
import { addFiles } from "../files/files.ts";
import { hasPart, t, Words } from "../i18n/words.tsx";
import type { Program } from "../state/document.ts";
import type { About } from "../state/run.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { classes } from "../views/parts.tsx";
import { AnotherOrder } from "./another-order.tsx";
import { Excerpt, isLive, RepairButton } from "./parts.tsx";
import { Picture } from "./pictures.tsx";
import { chosenProblem, offeredRepair } from "./state.ts";
import "./problems.css";

const ICONS: Record<Severity, IconName> = { error: "cross", warning: "warning", note: "note" };
const RANKS: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

interface Props {
  problem: ShownProblem;
  of: Program;
  warpWidth: number;
}

function Details({ problem, of, warpWidth }: Props): JSX.Element {
  const { message, ranges, missingFile, picture } = problem;
  return (
    <>
      {hasPart(message, "why") && (
        <p class="why">
          <Words of={message} part="why" />
        </p>
      )}
      {picture ? (
        <div class="picture">
          <Picture picture={picture} of={of} warpWidth={warpWidth} />
        </div>
      ) : (
        ranges.map((range, at) => <Excerpt key={at} range={range} of={of} />)
      )}
      {hasPart(message, "fix") && (
        <p>
          <Words of={message} part="fix" />
        </p>
      )}
      {missingFile && (
        <button type="button" class="button" onClick={() => addFiles([{ name: missingFile, text: "" }])}>
          <Words code="problem-add-file" args={{ name: missingFile }} />
        </button>
      )}
    </>
  );
}

function Problem({ onOpen, ...props }: Props & { onOpen: (() => void) | undefined }): JSX.Element {
  const { severity, kind, message, ranges, hits, picture, sighting } = props.problem;
  const repair = offeredRepair(props.problem);
  const [place] = ranges;
  return (
    <li class={classes("problem", severity, picture && !onOpen && "open")}>
      <header>
        <h3>
          <Icon name={ICONS[severity]} />
          {t("problem-heading", { severity, kind })}
        </h3>
        <span class="quiet">{picture && place && `${place.file}:${place.line}`}</span>
        <span class="quiet">{hits > 1 && t("problem-times", { count: hits })}</span>
        <span class="actions">
          {repair && <RepairButton repair={repair} of={props.of} />}
          {sighting && (
            <button type="button" class="button" disabled={!isLive(props.of)} onClick={() => goToSighting(sighting)}>
              {t("problem-go")}
            </button>
          )}
        </span>
      </header>
      <p class="what">
        <Words of={message} />
      </p>
      {onOpen ? (
        <button type="button" class="text-button" onClick={onOpen}>
          {t("problem-open")}
        </button>
      ) : (
        <Details {...props} />
      )}
    </li>
  );
}

export function ProblemList({ report, program }: About<{ report: Report }>): JSX.Element {
  const { problems, state, warpWidth } = report;
  const sorted = [...problems.entries()].sort(([, one], [, other]) => RANKS[one.severity] - RANKS[other.severity]);
  const pictured = sorted.filter(([, { picture }]) => picture).map(([at]) => at);
  const open = pictured.find((at) => at === chosenProblem.value) ?? pictured[0];
  const count = problems.length;
  const isLone = count === 1 && open !== undefined;
  return (
    <div class="problems">
      <h2 class={classes(isLone && "unseen")}>
        {t(state.kind === "notCompiled" ? "problems-not-compiled" : "problems-found", { count })}
      </h2>
      {count === 0 && <p>{t("problems-checked")}</p>}
      {report.plan && problems.some(({ kind }) => kind === "out-of-bounds") && <p>{t("problems-generated")}</p>}
      <ul class={classes(isLone && "lone")}>
        {sorted.map(([at, problem]) => (
          <Problem
            key={at}
            problem={problem}
            of={program}
            warpWidth={warpWidth}
            onOpen={problem.picture && at !== open ? () => (chosenProblem.value = at) : undefined}
          />
        ))}
      </ul>
      {report.launchCount > 0 && <AnotherOrder report={report} of={program} />}
    </div>
  );
}
