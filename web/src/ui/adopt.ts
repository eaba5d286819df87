// Style sheets that load on demand. web/styles.mjs writes the calls.

const sheets: CSSStyleSheet[] = [];

/** Of two rules that are equally specific, that of the higher rank wins, whichever loaded first. */
export function adopt(css: string, rank: number): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  sheets[rank] = sheet;
  const others = document.adoptedStyleSheets.filter((other) => !sheets.includes(other));
  document.adoptedStyleSheets = [...others, ...sheets.filter(Boolean)];
}
