import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { File } from "warpglass-wasm";
import { t } from "../i18n/words.tsx";
import { look, openFile, program } from "../state/document.ts";
import { Icon } from "../ui/icons.tsx";
import { Popover } from "../ui/popover.tsx";
import { FileChooser } from "./drop.tsx";
import { addFiles, closeFile, isFreeName, renameFile } from "./files.ts";
import "./files.css";

function NameField({ name, done }: { name: string; done(): void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(0, name.search(/\.[^.]*$|$/));
  }, [name]);
  const finish = (): void => {
    const wanted = field.current?.value.trim() ?? "";
    if (isFreeName(wanted)) renameFile(name, wanted);
    done();
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === "Escape" && field.current) field.current.value = name;
    if (key === "Enter" || key === "Escape") field.current?.blur();
  };
  return (
    <input
      ref={field}
      class="field"
      size={16}
      aria-label={t("files-name")}
      defaultValue={name}
      onBlur={finish}
      onKeyDown={onKeyDown}
    />
  );
}

function unusedName(): string {
  let number = 1;
  while (!isFreeName(`file${number}.cuh`)) number++;
  return `file${number}.cuh`;
}

export function FileTabs(): JSX.Element {
  const [renaming, setRenaming] = useState<string>();
  const strip = useRef<HTMLDivElement>(null);
  const { files } = program.value;
  const current = openFile.value?.name;
  useEffect(
    () => strip.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }),
    [current],
  );
  const tab = (file: File): JSX.Element => {
    const { name } = file;
    if (name === renaming) return <NameField key={name} name={name} done={() => setRenaming(undefined)} />;
    return (
      <span key={name} class="tab" aria-current={name === current}>
        <button
          type="button"
          title={name === current ? t("files-rename") : undefined}
          onClick={() => (name === current ? setRenaming(name) : look({ file: name }))}
        >
          {name}
        </button>
        {name === current && files.length > 1 && (
          <button type="button" class="close" aria-label={t("files-close", { name })} onClick={() => closeFile(file)}>
            <Icon name="cross" />
          </button>
        )}
      </span>
    );
  };
  const create = (close: () => void): void => {
    const name = unusedName();
    close();
    addFiles([{ name, text: "" }]);
    setRenaming(name);
  };
  return (
    <>
      <div class="file-tabs" ref={strip}>
        {files.map(tab)}
      </div>
      <Popover
        class="icon-button add-file"
        label={
          <span role="img" aria-label={t("files-add")}>
            <Icon name="plus" />
          </span>
        }
      >
        {(close) => (
          <>
            <div class="menu">
              <button type="button" class="menu-item" onClick={() => create(close)}>
                {t("files-new")}
              </button>
              <FileChooser done={close} />
            </div>
            <p class="menu-note quiet">{t("files-drop-hint")}</p>
          </>
        )}
      </Popover>
    </>
  );
}
