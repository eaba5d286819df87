// For `cargo xtask bench`: times single steps in the page, from the key until the engine answers, and until that is laid out.
import { linkTo, open, printTable, settle, summary, withBrowser } from "./visit.mjs";

/** Steps each way. */
const STEPS = 40;

/** A program in tests/bench/steps, and where in it to start. */
const CASES = [
  { name: "million_threads", launch: 1, block: [4000, 0, 0], warp: 3, line: 9, visit: 2 },
  { name: "full_block", launch: 0, block: [7, 7, 0], warp: 17, line: 15, visit: 125 },
  { name: "long_block", launch: 0, block: [0, 0, 0], warp: 2, line: 9, visit: 900 },
  { name: "long_block", launch: 0, block: [0, 0, 0], warp: 2, line: 9, visit: 90000, tabs: ["debugger"] },
];
const TABS = ["debugger", "threads", "memory", "divergence"];

/** Runs in the browser. */
async function time(keys) {
  const [answered, shown] = [[], []];
  for (const key of keys) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    const reply = next("reply", ({ answer, inspection }) => answer?.kind === "moment" || inspection?.kind === "ready");
    const silence = new Promise((_, reject) => setTimeout(reject, 60_000, new Error("A step was never answered")));
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    answered.push((await Promise.race([reply, silence])).time - start);
    shown.push((await laidOut()) - start);
  }
  return [answered, shown];
}

async function timeSteps(browser, { name, launch, block, warp, line, visit }, tab) {
  const selection = { block, warp, lane: 5, step: { file: `${name}.cu`, line, visit } };
  const page = await open(browser, linkTo(`steps/${name}.cu`, { tab, launch, selection }));
  await settle(page);
  // A run that was long enough to be shown before its end is replayed once more.
  await page.locator(".banner").waitFor({ state: "detached" });
  await page.locator('.picture-holder[aria-busy="false"]').waitFor();
  const both = await page.evaluate(time, [...".".repeat(STEPS), ...",".repeat(STEPS)]);
  await page.close();
  return both.map(summary).join(" / ");
}

await withBrowser(async (browser) => {
  const rows = [];
  for (const { tabs = TABS, ...start } of CASES) {
    rows.push([start.name, start.visit]);
    for (const tab of TABS) rows.at(-1).push(tabs.includes(tab) ? await timeSteps(browser, start, tab) : "");
  }
  const title = `One step in Chromium ${browser.version()}, in ms: answered / laid out`;
  printTable(`${title}. Each is the median of ${2 * STEPS}, with the slowest in brackets`, [
    ["program", "visit", ...TABS],
    ...rows,
  ]);
});
