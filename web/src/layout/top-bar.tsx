import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { heading } from "../course/activity.ts";
import { GpuPicker } from "../gpus/picker.tsx";
import { language } from "../i18n/language.ts";
import { LanguageSwitch } from "../i18n/switch.tsx";
import { t } from "../i18n/words.tsx";
import { isPresenting } from "../present/state.ts";
import { edition, origin, program } from "../state/document.ts";
import { isDark, toggleTheme } from "../theme/theme.ts";
import { Icon, IconButton } from "../ui/icons.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { Popover } from "../ui/popover.tsx";

const Gallery = onDemand(async () => (await import("../examples/gallery.tsx")).Gallery);
const Contents = onDemand(async () => (await import("../course/contents.tsx")).Contents);
const DraftList = onDemand(async () => (await import("../drafts/list.tsx")).DraftList);
const DownloadCard = onDemand(async () => (await import("../files/download.tsx")).DownloadCard);
const ShareCard = onDemand(async () => (await import("../share/card.tsx")).ShareCard);

const MENUS = { examples: Gallery, lessons: Contents, drafts: DraftList };

function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 20 20" aria-hidden="true">
      {["idle", "idle", "idle", "text", "text", "accent", "idle", "idle", "idle"].map((colour, at) => (
        <rect
          key={at}
          x={(at % 3) * 7}
          y={Math.floor(at / 3) * 7}
          width="6"
          height="6"
          rx="1.5"
          fill={`var(--${colour})`}
        />
      ))}
    </svg>
  );
}

function title(): string {
  const from = origin.value;
  if (program.value.files.length === 0) return "";
  return heading.value ?? (from.kind === "example" ? from.words[language.value].title : t(`origin-${from.kind}`));
}

function present(): void {
  isPresenting.value = true;
}

export function TopBar(): JSX.Element {
  const theme = t(isDark.value ? "theme-light" : "theme-dark");
  // A phone has room for the GPU and Share, and a second row for the rest.
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(false), [edition.value]);
  return (
    <header class={isOpen ? "top-bar open" : "top-bar"}>
      <nav>
        <h1>
          <Logo />
          <span>{t("product-name")}</span>
        </h1>
        <div class="more">
          {Object.entries(MENUS).map(([name, Menu]) => (
            <Popover key={name} label={t(name)} class="bar-button" chevron>
              {(close) => <Menu close={close} />}
            </Popover>
          ))}
        </div>
      </nav>
      <p class="title">{title()}</p>
      <div class="actions">
        <GpuPicker />
        <div class="more">
          <LanguageSwitch />
          <IconButton icon="theme" label={theme} hasTip onClick={toggleTheme} />
          <Popover label={t("download")} class="button">
            {() => <DownloadCard />}
          </Popover>
          <button type="button" id="present" class="button off-phone" aria-label={t("present")} onClick={present}>
            <Icon name="screen" />
            <span>{t("present")}</span>
          </button>
        </div>
        <Popover label={t("share")} class="button primary" disabled={program.value.files.length === 0}>
          {() => <ShareCard />}
        </Popover>
        <button
          type="button"
          class="icon-button on-phone"
          aria-label={t("top-bar-menu")}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="menu" />
        </button>
      </div>
    </header>
  );
}
