// The examples, each with a picture of its own run.
import shelves from "content:gallery";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Example, Shelf } from "../course/content.ts";
import { language, languageTag } from "../i18n/language.ts";
import { t } from "../i18n/words.tsx";
import { origin } from "../state/document.ts";
import { openExample } from "./examples.ts";
import { Thumbnail } from "./thumbnail.tsx";
import "./gallery.css";

/** Every word must occur in the example's words, in any language, or in its code. */
function matching(shelf: Shelf, search: string): Example[] {
  const wanted = search.toLowerCase().split(/\s+/);
  return shelf.examples.filter(({ words, document }) => {
    const all = [shelf.words, words].flatMap((translated) => Object.values(translated).flatMap(Object.values));
    const text = [...all, ...document.files.flatMap(Object.values)].join(" ").toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
}

export function Gallery({ close }: { close(): void }): JSX.Element {
  const [search, setSearch] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // On a phone, the keyboard would cover the gallery.
    if (matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, []);
  const from = origin.value;
  const card = (example: Example): JSX.Element => {
    const { title, about } = example.words[language.value];
    const choose = (): void => {
      openExample(example);
      close();
    };
    return (
      <li key={example.id}>
        <button type="button" aria-current={from.kind === "example" && from.id === example.id} onClick={choose}>
          <Thumbnail example={example} />
          <span>{title}</span>
          <span class="quiet">{about}</span>
        </button>
      </li>
    );
  };
  const found = shelves.map((shelf) => ({ ...shelf, examples: matching(shelf, search) }));
  const count = found.reduce((sum, shelf) => sum + shelf.examples.length, 0);
  return (
    <div class="gallery">
      <header>
        <input
          ref={field}
          type="search"
          aria-label={t("gallery-search")}
          placeholder={t("gallery-search")}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <p class="quiet" role="status">
          {t("gallery-count", { count })}
        </p>
      </header>
      <div class="shelves" lang={languageTag.value}>
        {found
          .filter((shelf) => shelf.examples.length > 0)
          .map(({ words, examples }) => (
            <section key={words.en.title}>
              <h2>{words[language.value].title}</h2>
              <ul>{examples.map(card)}</ul>
            </section>
          ))}
      </div>
    </div>
  );
}
