import type { JSX } from "preact";

const FILLED = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  back: "M3.5 3h2v10h-2zM12.5 3v10L6 8z",
  forward: "M10.5 3h2v10h-2zM3.5 3v10L10 8z",
  "last-break": "M3.5 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM14 3v10L7.5 8z",
  "next-break": "M12.5 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM2 3v10l6.5-5z",
  grid: "M3 3h4.5v4.5H3zm5.5 0H13v4.5H8.5zM3 8.5h4.5V13H3zm5.5 0H13V13H8.5z",
  warning: "M8 2.5l6 11H2z",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zm0 1.3v9.4a4.7 4.7 0 010-9.4z",
};

const STROKED = {
  chevron: "M4.5 6.5L8 10l3.5-3.5",
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4.5 4.5l7 7m0-7l-7 7",
  plus: "M8 3.5v9M3.5 8h9",
  screen: "M2.5 3h11v7.5h-11zM8 10.5V13m-2.5 0h5",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  note: "M8 7.5v4M8 4.5v.2",
};

export type IconName = keyof typeof FILLED | keyof typeof STROKED;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={name in FILLED ? "icon" : "icon stroked"} viewBox="0 0 16 16" aria-hidden="true">
      <path d={{ ...FILLED, ...STROKED }[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  /** Whether the label also shows under the pointer. */
  hasTip?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, hasTip, onClick }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={hasTip ? label : undefined} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
