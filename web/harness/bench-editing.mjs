// For `cargo xtask bench --on editing`: the page's memory over an hour's worth of edits, at one a second.
import { engineBytes, open, printRow, printTable, settle, withBrowser } from "./visit.mjs";

const EDITS = 3600;
const SAMPLES = 6;
/** Typed a letter at a time and then deleted, so that some edits compile and most do not. */
const STATEMENT = "out[i] += x;";
const TABS = ["Threads", "Memory", "Divergence", "Profile", "Debugger", "Problems"];

/** Runs in the browser: the page no longer waits for a pause in typing. */
function hurry() {
  const wait = window.setTimeout;
  window.setTimeout = (action, delay, ...rest) => wait(action, delay === 250 ? 0 : delay, ...rest);
}

async function edit(page, action) {
  await page.evaluate(`void (window.reported = next("reply", ({ type }) => type === "report").then(laidOut))`);
  await action();
  await page.evaluate("reported");
}

async function typeAndDelete(page, tab) {
  await page.getByRole("tab", { name: tab }).click();
  await page.locator(".cm-line", { hasText: "out[i] =" }).click({ position: { x: 10, y: 8 } });
  await page.keyboard.press("End");
  for (const letter of STATEMENT) await edit(page, () => page.keyboard.insertText(letter));
  for (const _ of STATEMENT) await edit(page, () => page.keyboard.press("Backspace"));
}

async function measure(page, devTools) {
  await page.getByRole("tab", { name: TABS[0] }).click();
  await settle(page);
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devTools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
  const megabytes = [usedSize, await engineBytes(page)].map((bytes) => (bytes / 1e6).toFixed(1));
  return [...megabytes, nodes, jsEventListeners];
}

await withBrowser(async (browser) => {
  const page = await open(browser, "", hurry);
  const devTools = await page.context().newCDPSession(page);
  await settle(page);
  const head = ["edits", "JavaScript heap, MB", "engine, MB", "DOM nodes", "listeners"];
  printTable(`The page's memory in Chromium ${browser.version()}, after collecting garbage`, [head]);
  for (let turn = 0, edits = 0; edits < EDITS; turn++) {
    await typeAndDelete(page, TABS[turn % TABS.length]);
    edits += 2 * STATEMENT.length;
    if (edits % (EDITS / SAMPLES) === 0) printRow([edits, ...(await measure(page, devTools))]);
  }
});
