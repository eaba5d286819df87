import type { ComponentChildren, CSSProperties, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Icon } from "./icons.tsx";
import "./ui.css";

const GAP = 6;
const MARGIN = 8;

interface Props {
  label: ComponentChildren;
  class: string;
  chevron?: boolean;
  disabled?: boolean;
  /** Mounted afresh at each opening. */
  children(close: () => void): ComponentChildren;
}

/** A button with a card that opens beside it. The browser closes it on Escape and on a click elsewhere. */
export function Popover({ label, class: look, chevron, disabled, children }: Props): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const card = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<CSSProperties>();
  const toggle = (event: { newState: string }): void => {
    const box = button.current?.getBoundingClientRect();
    if (!box || event.newState !== "open") return void setPlace(undefined);
    const fitsBelow = box.top < innerHeight / 2;
    const room = (fitsBelow ? innerHeight - box.bottom : box.top) - GAP - MARGIN;
    const across = box.left < innerWidth / 2 ? "left" : "right";
    const inset = across === "left" ? box.left : innerWidth - box.right;
    setPlace({
      ...(fitsBelow ? { top: `${box.bottom + GAP}px` } : { bottom: `${innerHeight - box.top + GAP}px` }),
      [across]: `clamp(${MARGIN}px, 100vw - var(--popover-width) - ${MARGIN}px, ${inset}px)`,
      maxHeight: `${room}px`,
    });
  };
  return (
    <>
      <button type="button" ref={button} class={look} popovertarget={id} disabled={disabled}>
        {label}
        {chevron && <Icon name="chevron" />}
      </button>
      <div id={id} ref={card} class="popover" popover="auto" style={place} onBeforeToggle={toggle}>
        {place && children(() => card.current?.hidePopover())}
      </div>
    </>
  );
}
