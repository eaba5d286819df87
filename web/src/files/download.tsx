import { strToU8, zipSync } from "fflate";
import type { JSX } from "preact";
import type { File } from "warpglass-wasm";
import { t, Words } from "../i18n/words.tsx";
import { program } from "../state/document.ts";
import { outcome } from "../state/run.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { withMain } from "./files.ts";
import { saveAs } from "./save.ts";

const PictureExport = onDemand(async () => (await import("../share/picture-export.tsx")).PictureExport);

/** A name from a link must not lead out of the folder that the archive is unpacked in. */
function confined(path: string): string {
  return path
    .split(/[/\\:]/)
    .filter((part) => !/^\.*$/.test(part))
    .join("/");
}

function save(name: string, files: File[]): void {
  const entries = files.map((file) => [confined(file.name), strToU8(file.text)]);
  saveAs(name, files.length === 1 ? (files[0]?.text ?? "") : Uint8Array.from(zipSync(Object.fromEntries(entries))));
}

export function DownloadCard(): JSX.Element {
  const report = outcome.value?.report;
  const { files } = program.value;
  const first = (report?.mainFile ?? files[0]?.name ?? "").replace(/.*[/\\]/, "");
  const name = files.length === 1 ? first : `${first.replace(/\.[^.]*$/, "")}.zip`;
  return (
    <div class="card">
      <button type="button" class="button" onClick={() => save(name, report ? withMain(files, report) : files)}>
        <Words code="download-save" args={{ name }} />
      </button>
      {report?.plan?.main && (
        <p class="quiet">
          <Words code="download-with-main" />
        </p>
      )}
      {report && (
        <>
          <p>{t("download-build")}</p>
          <pre>{report.commands}</pre>
        </>
      )}
      <PictureExport />
    </div>
  );
}
