// The Threads tab: the grid, the selected block, and how the selected thread finds its element.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BracketPart, ElementStrip, Formula, ThreadsView } from "warpglass-wasm";
import { say, t, Words } from "../../i18n/words.tsx";
import { type Controls, classes, Note, Verdict } from "../parts.tsx";
import { Block } from "./block.tsx";
import { Grid } from "./grid.tsx";
import "./threads.css";

export function ThreadsPicture({ view, controls }: { view: ThreadsView; controls: Controls }): JSX.Element {
  const [lit, setLit] = useState<BracketPart | undefined>(undefined);
  return (
    <>
      <Verdict of={view} />
      <div class="threads">
        <Grid map={view.grid} label={`${say(view.verdict)} ${say(view.formulaTitle)}`} lit={lit} controls={controls} />
        <Block panel={view.block} map={view.grid} controls={controls} />
      </div>
      <section>
        <h3>
          <Words of={view.formulaTitle} />
        </h3>
        <div class="formulas">
          {view.formulas.map((formula, index) => (
            <FormulaTerms key={index} formula={formula} onLight={setLit} />
          ))}
        </div>
      </section>
      <section>
        <div class="split-line">
          <h3>
            <Words of={view.elementTitle} />
          </h3>
          <Note of={view.element?.note} />
        </div>
        {view.element && <Elements strip={view.element} />}
      </section>
    </>
  );
}

function FormulaTerms(props: { formula: Formula; onLight(part: BracketPart | undefined): void }): JSX.Element {
  const { formula, onLight } = props;
  return (
    <p class="formula">
      {formula.terms.map((term, index) =>
        term.value === undefined ? (
          <span key={index} class="operator">
            {term.code}
          </span>
        ) : (
          <span
            key={index}
            class={classes("term", term.bracket && "lights")}
            onPointerEnter={() => onLight(term.bracket)}
            onPointerLeave={() => onLight(undefined)}
          >
            <code>{term.code === term.value ? "" : term.code}</code>
            <span>{term.value}</span>
          </span>
        ),
      )}
      {formula.terms.length > 0 && <span class="operator">=</span>}
      <span class="term result">
        <code>{formula.name ?? t("view-index")}</code>
        <span>{formula.value}</span>
      </span>
    </p>
  );
}

function Elements({ strip }: { strip: ElementStrip }): JSX.Element {
  return (
    <ol class="elements">
      {strip.cells.map(({ index, value, written, selected }) => {
        const outside = selected ? "faulted" : "idle";
        const state = value === undefined ? outside : written ? "working" : "absent";
        const meaning = value === undefined ? "outside" : written ? "written" : "unwritten";
        return (
          <li key={index} class={classes(selected && "own")} title={t(`view-element-${meaning}`)}>
            <code class={`cell ${state}`}>{value}</code>
            <code class="tick">{index}</code>
          </li>
        );
      })}
    </ol>
  );
}
