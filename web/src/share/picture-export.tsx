// Saves one of the open tab's pictures, or all of them, as an image.
import { createContext, destroyContext, domToForeignObjectSvg, domToPng } from "modern-screenshot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { saveAs } from "../files/save.ts";
import { t } from "../i18n/words.tsx";
import { view } from "../state/document.ts";
import { notice } from "../state/notice.ts";
import { picturesIn, titleOf } from "../views/outline.ts";
import "./share.css";

const SVG = "http://www.w3.org/2000/svg";
const XHTML = "http://www.w3.org/1999/xhtml";
const MARGIN = 16;
const SCALE = 2;

type Format = "png" | "svg";

/** Browsers draw the picture itself, sharp at any size. Programs that know no HTML draw the PNG in its place. */
function withFallback(drawing: SVGElement, png: string, size: Record<string, number>): string {
  const element = (name: string, attributes: Record<string, string | number>): SVGElement => {
    const made = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    return made;
  };
  const [choice, html] = [element("switch", {}), drawing.querySelector("foreignObject")];
  html?.setAttribute("requiredExtensions", XHTML);
  html?.replaceWith(choice);
  choice.append(html ?? "", element("image", { ...size, href: png }));
  return new XMLSerializer().serializeToString(drawing);
}

async function render(picture: HTMLElement, format: Format): Promise<BlobPart> {
  const size = { width: picture.scrollWidth + 2 * MARGIN, height: picture.scrollHeight + 2 * MARGIN };
  const context = await createContext(picture, {
    ...size,
    scale: SCALE,
    // A box that scrolls may hold only the part that is in view.
    features: { restoreScrollPosition: true },
    onCloneEachNode: (clone) => {
      if (clone instanceof HTMLElement && clone.style.scrollbarWidth === "thin") clone.style.scrollbarWidth = "none";
    },
    backgroundColor: getComputedStyle(document.body).backgroundColor,
    style: { boxSizing: "border-box", margin: "0", padding: `${MARGIN}px`, border: "0", overflow: "visible" },
    filter: (node) => !(node instanceof Element && node.matches(".tab-tools, .zoom-buttons")),
    onCloneNode: (clone) => {
      // The library takes this for a drawing's default and leaves it out, which would cut the rings at its edge.
      for (const drawing of (clone as Element).querySelectorAll("svg")) drawing.style.overflow ||= "visible";
      // Each cell is given the width that it has now, which a limit that only shaped the table would undo.
      for (const cell of (clone as Element).querySelectorAll("td"))
        cell.style.maxWidth = cell.style.maxInlineSize = "none";
      // Patterns are defined once for a whole tab.
      for (const patterns of document.querySelectorAll(".pane-body .patterns")) {
        const copy = clone.appendChild(patterns.cloneNode(true)) as SVGElement;
        copy.style.cssText = "position: absolute; width: 0; height: 0";
        const originals = patterns.querySelectorAll("[fill]");
        copy.querySelectorAll("[fill]").forEach((shape, at) => {
          shape.setAttribute("fill", getComputedStyle(originals[at] ?? shape).fill);
        });
      }
    },
  });
  try {
    const png = await domToPng(context);
    if (format === "svg") return withFallback(await domToForeignObjectSvg(context), png, size);
    return Uint8Array.from(atob(png.slice(png.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  } finally {
    destroyContext(context);
  }
}

export function PictureExport(): JSX.Element | null {
  const [chosen, setChosen] = useState(0);
  const whole = document.querySelector<HTMLElement>(".pane-body > *");
  if (!whole?.querySelector(".picture, .problem")) return null;
  const pictures = [whole, ...picturesIn(whole)];
  const save = async (format: Format): Promise<void> => {
    try {
      saveAs(`warpglass-${view.value.tab ?? "threads"}.${format}`, await render(pictures[chosen] ?? whole, format));
    } catch {
      notice.value = { code: "export-failed" };
    }
  };
  return (
    <div class="picture-export">
      <strong>{t("export-title")}</strong>
      <select
        class="field"
        aria-label={t("export-which")}
        value={chosen}
        onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}
      >
        {pictures.map((picture, at) => (
          <option key={at} value={at}>
            {at === 0 ? t("export-whole") : titleOf(picture)}
          </option>
        ))}
      </select>
      <div class="inline">
        {(["png", "svg"] as const).map((format) => (
          <button key={format} type="button" class="button" onClick={() => save(format)}>
            {t("export-as", { format: format.toUpperCase() })}
          </button>
        ))}
      </div>
    </div>
  );
}
