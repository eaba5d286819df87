import type { JSX } from "preact";
import { t } from "../i18n/words.tsx";
import { origin } from "../state/document.ts";
import { Popover } from "../ui/popover.tsx";
import { EXAMPLES, type Example, openExample } from "./examples.ts";

export function ExamplesMenu(): JSX.Element {
  const from = origin.value;
  const item = (example: Example, close: () => void): JSX.Element => {
    const choose = (): void => {
      openExample(example);
      close();
    };
    return (
      <li key={example.id}>
        <button
          type="button"
          class="menu-item"
          aria-current={from.kind === "example" && from.id === example.id}
          onClick={choose}
        >
          <span>{t(`example-${example.id}`)}</span>
          <span class="quiet">{t(`example-${example.id}-about`)}</span>
        </button>
      </li>
    );
  };
  return (
    <Popover label={t("examples")} class="bar-button" chevron>
      {(close) => <ul class="menu">{EXAMPLES.map((example) => item(example, close))}</ul>}
    </Popover>
  );
}
