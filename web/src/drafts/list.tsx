import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { language } from "../i18n/language.ts";
import { t } from "../i18n/words.tsx";
import { open, origin } from "../state/document.ts";
import { Icon } from "../ui/icons.tsx";
import { countNewer, type Draft, deleteDraft, flush, listDrafts, openDraft } from "./store.ts";

/** The kernels' names, which tell drafts apart better than their files' do. */
function summary({ document }: Draft): string {
  const kernels = document.files.flatMap((file) => [...file.text.matchAll(/__global__\s+void\s+(\w+)/g)]);
  return kernels.map((found) => found[1]).join(", ");
}

export function DraftList({ close }: { close(): void }): JSX.Element {
  const [drafts, setDrafts] = useState(() => {
    flush();
    return listDrafts();
  });
  const [doomed, setDoomed] = useState<string>();
  const when = new Intl.DateTimeFormat(language.value === "en" ? undefined : language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const newer = countNewer();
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
            {draft.document.exercise?.title || draft.document.files[0]?.name}{" "}
            <code class="quiet">{summary(draft)}</code>
          </span>
          {draft.isHeld ? (
            <span class="danger">{t("drafts-held")}</span>
          ) : (
            <span class="quiet">{when.format(draft.saved)}</span>
          )}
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
      {newer > 0 && <p class="menu-note">{t("drafts-newer", { count: newer })}</p>}
      <p class="menu-note quiet">{t("drafts-note")}</p>
    </>
  );
}
