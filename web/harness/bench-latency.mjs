// For `cargo xtask bench`: how long the page keeps its user waiting.
import { engineBytes, linkTo, open, printTable, settle, summary, withBrowser } from "./visit.mjs";

const EDITS = 21;
const INTERRUPTIONS = 15;
const TABS = ["threads", "memory", "divergence", "profile", "debugger", "problems"];

/** Runs in the browser: from the end of the pause in typing until the picture is laid out. */
async function timeRedraw() {
  const start = await next("request", ({ type }) => type === "run");
  await next("reply", ({ inspection }) => inspection?.kind === "ready");
  return (await laidOut()) - start.time;
}

/** Runs in the browser: from a request until the first report after it. */
async function timeReport(wanted) {
  const start = await next("request", ({ type }) => type === wanted);
  const answers = ({ type, run, paused }) =>
    type === "report" && (wanted === "run" ? run === start.message.run : paused);
  return (await next("reply", answers)).time - start.time;
}

/** Runs in the browser, which reports only tasks of over 50 ms. */
function noteLongTasks() {
  window.longTasks = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)));
  observer.observe({ type: "longtask" });
}

async function timed(page, action, measure, argument) {
  await page.evaluate(`void (window.measured = (${measure})(${JSON.stringify(argument)}))`);
  await action();
  return page.evaluate("measured");
}

async function goToEnd(page) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+End");
}

async function redraws(browser, fragment) {
  const page = await open(browser, fragment);
  await settle(page);
  await goToEnd(page);
  const times = [];
  while (times.length < EDITS) times.push(await timed(page, () => page.keyboard.type(" "), timeRedraw));
  await page.close();
  return summary(times);
}

async function interruptions(browser) {
  const page = await open(browser);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const [stops, edits] = [[], []];
  for (let turn = 0; turn < INTERRUPTIONS; turn++) {
    // Each turn has a link of its own, and stops the run at another point.
    await page.goto(process.env.WARPGLASS_URL + linkTo("page/long_run.cu", { launch: turn }));
    await page.waitForTimeout(1000 + 37 * turn);
    stops.push(await timed(page, () => press("Stop"), timeReport, "pause"));
    await press("Continue");
    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+a");
    edits.push(await timed(page, () => page.keyboard.insertText("int main() {}"), timeReport, "run"));
  }
  await page.close();
  return [stops, edits].map(summary);
}

/** Over a rerun, which leaves out the loading of the page. */
async function longestTask(browser, file, tab) {
  const page = await open(browser, linkTo(file, { tab }));
  await settle(page);
  await goToEnd(page);
  await page.evaluate(noteLongTasks);
  await timed(page, () => page.keyboard.type(" "), timeReport, "run");
  await settle(page);
  const tasks = await page.evaluate("longTasks");
  await page.close();
  return tasks.length > 0 ? Math.max(...tasks) : "none";
}

async function largeVectors(browser) {
  const start = performance.now();
  const page = await open(browser, linkTo("page/large_vectors.cu"));
  await page.getByText("0 wrong").waitFor();
  const seconds = (performance.now() - start) / 1000;
  await settle(page);
  const mebibytes = (await engineBytes(page)) / 2 ** 20;
  await page.close();
  return `${seconds.toFixed(1)} s until it prints; with its picture, the engine holds ${mebibytes.toFixed(0)} MiB`;
}

await withBrowser(async (browser) => {
  const [stop, edit] = await interruptions(browser);
  printTable(`Waiting in Chromium ${browser.version()}, in ms: the median, with the slowest in brackets`, [
    ["from", "to", "time"],
    ["an edit of the opening example", "its picture", await redraws(browser)],
    ["an edit of `clusters.cu`", "its picture", await redraws(browser, linkTo("page/clusters.cu"))],
    ["Stop, in `long_run.cu`", "the engine's report", stop],
    ["an edit that empties `long_run.cu`", "the new run's end", edit],
  ]);
  const rows = [];
  for (const file of ["steps/million_threads.cu", "page/busy_output.cu"]) {
    rows.push([file]);
    for (const tab of TABS) rows.at(-1).push(await longestTask(browser, file, tab));
  }
  printTable("The main thread's longest task during a run, in ms, if any was over 50", [["program", ...TABS], ...rows]);
  console.log(`\nlarge_vectors.cu, with 384 MiB of arrays: ${await largeVectors(browser)}`);
});
