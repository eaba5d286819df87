// For `cargo xtask bench`: times programs in the page's own worker. Each line of stdin is a program's text and a mode
// as JSON, and is answered by a line of JSON.
import fs from "node:fs";
import readline from "node:readline";
import { dist } from "./serve.mjs";
import { withBrowser } from "./visit.mjs";

/** Runs in the browser. */
function startWorker() {
  return new Promise((resolve, reject) => {
    window.engine = new Worker("worker.js", { type: "module" });
    window.runs = 0;
    window.engine.onmessage = ({ data }) => (data.type === "loaded" ? resolve() : reject(new Error(data.type)));
    window.engine.onerror = () => reject(new Error("the worker did not start"));
  });
}

/** Runs in the browser. */
function time({ text, mode }) {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    window.engine.onmessage = ({ data }) => {
      if (data.type === "died") return reject(new Error("the engine died"));
      if (data.type !== "report" || data.report.state.kind === "running") return;
      const seconds = (performance.now() - start) / 1000;
      resolve({ seconds, stdout: data.report.output.map((printed) => printed.text).join("") });
    };
    const document = { files: [{ name: "bench.cu", text }] };
    window.engine.postMessage({ type: "run", run: ++window.runs, document, mode });
  });
}

await withBrowser(async (browser) => {
  const page = await browser.newPage();
  // The folder's listing stands in for the page, which would run and draw an example meanwhile.
  const assets = fs.readdirSync(dist).find((name) => name.startsWith("assets-"));
  await page.goto(`${process.env.WARPGLASS_URL}${assets}/`);
  await page.evaluate(startWorker);
  console.log(JSON.stringify({ version: browser.version() }));
  for await (const line of readline.createInterface(process.stdin)) {
    console.log(JSON.stringify(await page.evaluate(time, JSON.parse(line))));
  }
});
