// While presenting: shows one of the tab's pictures, and listens to a clicker.
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n/words.tsx";
import { view } from "../state/document.ts";
import { move } from "../transport/steps.ts";
import { Icon, IconButton } from "../ui/icons.tsx";
import { picturesIn } from "../views/outline.ts";
import { clamp } from "../views/parts.tsx";
import { isPresenting } from "./state.ts";
import "./present.css";

const OFFSTAGE = "data-offstage";

/** Until the presenter turns to another, the picture of the selected step shows. */
const wanted = signal<number | undefined>(undefined);
const selected = signal(0);
const count = signal(0);

function shown(): number {
  return clamp(wanted.value ?? selected.value, 0, count.value - 1);
}

function turn(way: number): void {
  wanted.value = clamp(shown() + way, 0, count.value - 1);
}

function leave(): void {
  isPresenting.value = false;
}

/** A pinned run has a holder of its own, in which the same picture shows. */
function arrange(): void {
  const sides = [...document.querySelectorAll(".pane-body :is(.picture-holder, .problems)")].map(picturesIn);
  count.value = Math.max(0, ...sides.map((pictures) => pictures.length));
  selected.value = Math.max(0, sides.at(-1)?.findIndex((picture) => picture.matches(".chosen")) ?? 0);
  for (const pictures of sides) {
    const onStage = Math.min(shown(), pictures.length - 1);
    pictures.forEach((picture, at) => void picture.toggleAttribute(OFFSTAGE, at !== onStage));
  }
}

function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const usesArrows =
    target instanceof Element && target.closest("input, select, textarea, .cm-editor, [role=application]");
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
  if (key === "Escape") leave();
  else if (key === "PageDown" || key === "PageUp") move(key === "PageDown" ? 1 : -1, undefined);
  else if (!usesArrows && (key === "ArrowDown" || key === "ArrowUp")) turn(key === "ArrowDown" ? 1 : -1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function takeStage(): () => void {
  document.documentElement.dataset.mode = "present";
  const changes = new MutationObserver(arrange);
  changes.observe(document.querySelector("main") ?? document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["class"],
  });
  // Captured, so that a clicker works while the editor has the focus.
  addEventListener("keydown", onKey, { capture: true });
  const stopArranging = effect(() => {
    void wanted.value;
    queueMicrotask(arrange);
  });
  return () => {
    stopArranging();
    changes.disconnect();
    removeEventListener("keydown", onKey, { capture: true });
    delete document.documentElement.dataset.mode;
    for (const picture of document.querySelectorAll(`[${OFFSTAGE}]`)) picture.removeAttribute(OFFSTAGE);
    document.getElementById("present")?.focus();
  };
}

export function Stage(): JSX.Element {
  useEffect(takeStage, []);
  useEffect(() => {
    wanted.value = undefined;
  }, [view.value.tab]);
  const turner = (way: number, code: string): JSX.Element => (
    <button
      type="button"
      class={`icon-button ${code}`}
      aria-label={t(code)}
      title={t(code)}
      aria-disabled={shown() + way < 0 || shown() + way >= count.value}
      onClick={() => turn(way)}
    >
      <Icon name="chevron" />
    </button>
  );
  return (
    <div class="stage-controls">
      {count.value > 1 && (
        <>
          {turner(-1, "present-previous")}
          <span role="status" aria-label={t("present-count", { number: shown() + 1, count: count.value })}>
            {shown() + 1}/{count.value}
          </span>
          {turner(1, "present-next")}
        </>
      )}
      <IconButton icon="cross" label={t("present-leave")} hasTip onClick={leave} />
    </div>
  );
}
