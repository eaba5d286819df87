import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n/words.tsx";
import { open, origin } from "../state/document.ts";
import { Icon } from "../ui/icons.tsx";
import { Popover } from "../ui/popover.tsx";
import { type Draft, deleteDraft, flush, listDrafts, openDraft } from "./store.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The kernels' names, which tell drafts apart better than their files' do. */
function summary({ document }: Draft): string {
  const kernels = document.files.flatMap((file) => [...file.text.matchAll(/__global__\s+void\s+(\w+)/g)]);
  return kernels.map((found) => found[1]).join(", ");
}

function DraftList({ close }: { close(): void }): JSX.Element {
  const [drafts, setDrafts] = useState(() => {
    flush();
    return listDrafts();
  });
  const [doomed, setDoomed] = useState<string>();
  const from = origin.value;
  const startBlank = (): void => {
    open({ files: [{ name: "main.cu", text: "" }] }, { kind: "draft" });
    close();
  };
  const row = (draft: Draft): JSX.Element => {
    const isOpen = from.kind === "draft" && from.id === draft.id;
    const choose = (): void => {
      openDraft(draft);
      close();
    };
    const remove = (): void => {
      if (doomed === draft.id) deleteDraft(draft.id);
      setDoomed(draft.id);
      setDrafts(listDrafts());
    };
    return (
      <li key={draft.id}>
        <button type="button" class="menu-item" aria-current={isOpen} onClick={choose}>
          <span>
            {draft.document.files[0]?.name} <code class="quiet">{summary(draft)}</code>
          </span>
          <span class="quiet">{WHEN.format(draft.saved)}</span>
        </button>
        {!isOpen && (
          <button type="button" class="icon-button" aria-label={t("drafts-delete")} onClick={remove}>
            {doomed === draft.id ? <span class="danger">{t("drafts-delete-sure")}</span> : <Icon name="cross" />}
          </button>
        )}
      </li>
    );
  };
  return (
    <>
      <ul class="menu">
        <li>
          <button type="button" class="menu-item" onClick={startBlank}>
            {t("drafts-new")}
          </button>
        </li>
        {drafts.map(row)}
      </ul>
      <p class="menu-note quiet">{t("drafts-note")}</p>
    </>
  );
}

export function DraftsMenu(): JSX.Element {
  return (
    <Popover label={t("drafts")} class="bar-button" chevron>
      {(close) => <DraftList close={close} />}
    </Popover>
  );
}
