import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CoursePanel, hasCourse, Veil } from "../course/slots.tsx";
import { Editor } from "../editor/editor.tsx";
import { DropZone } from "../files/drop.tsx";
import { FileTabs } from "../files/tabs.tsx";
import { t, Words } from "../i18n/words.tsx";
import { Output } from "../launch/output.tsx";
import { LaunchPanel } from "../launch/panel.tsx";
import { Update } from "../offline/update.tsx";
import { isPresenting } from "../present/state.ts";
import { embed } from "../share/embed.ts";
import { isBlank, revealed } from "../state/document.ts";
import { notice } from "../state/notice.ts";
import { isHeld } from "../state/run.ts";
import { Transport } from "../transport/bar.tsx";
import { Icon, IconButton } from "../ui/icons.tsx";
import { openSheet, type Sheet, SheetButtons } from "../ui/sheets.tsx";
import { codeShare, Divider } from "./divider.tsx";
import { Pane, PaneTabs } from "./pane.tsx";
import { RunStatus } from "./status.tsx";
import { TopBar } from "./top-bar.tsx";
import "./layout.css";
import "./widths.css";

/** On a phone the code is one more tab. */
const showsCode = signal(false);

function Notice(): JSX.Element | null {
  if (!notice.value) return null;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notice" role="alert">
      <Icon name="warning" />
      <p>
        <Words {...notice.value} />
      </p>
      <IconButton icon="cross" label={t("dismiss")} onClick={dismiss} />
    </div>
  );
}

export function App(): JSX.Element {
  const place = revealed.value;
  useEffect(() => {
    if (place) showsCode.value = true;
  }, [place]);
  // A lesson's question is about the code, and its answer is in the picture.
  useEffect(() => {
    showsCode.value = isHeld.value;
  }, [isHeld.value]);
  useEffect(() => {
    if (isBlank.value) showsCode.value = true;
  }, [isBlank.value]);
  useEffect(() => {
    openSheet.value = hasCourse.value && (isHeld.value || !isPresenting.value) ? "course" : undefined;
  }, [hasCourse.value, isHeld.value, isPresenting.value]);
  const course: Sheet[] = hasCourse.value ? ["course"] : [];
  return (
    <div class="app" data-embed={embed} data-held={isHeld.value} data-sheet={openSheet.value}>
      {!embed && <TopBar />}
      <Update />
      <Notice />
      <div class="workspace">
        <CoursePanel />
        <main
          class={showsCode.value ? "shows-code" : undefined}
          style={{ "--chosen-width": codeShare.value && `${codeShare.value}%` }}
        >
          <section class="source" aria-label={t("tab-code")}>
            <div class="tab-row">
              <FileTabs />
              {!isHeld.value && !isBlank.value && <RunStatus />}
              {isPresenting.value && !isHeld.value && <SheetButtons sheets={[...course, "output"]} />}
            </div>
            <Editor />
            <div class="panels">
              <LaunchPanel />
              <Output />
            </div>
          </section>
          <Divider />
          <PaneTabs showsCode={showsCode} />
          {isHeld.value ? <Veil /> : <Pane />}
        </main>
      </div>
      {!embed && !isPresenting.value && (
        <SheetButtons sheets={isHeld.value ? course : [...course, "launch", "output"]} />
      )}
      <Transport />
      <DropZone />
    </div>
  );
}
