// What the benchmarks of the whole page share: a browser on dist/, links to programs, and watching the engine's worker.
import fs from "node:fs";
import path from "node:path";
import { deflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import serve from "./serve.mjs";

export async function withBrowser(use) {
  const stopServing = await serve();
  const browser = await chromium.launch(launchOptions);
  try {
    await use(browser);
  } finally {
    await browser.close();
    await stopServing();
  }
}

/** The fragment of a link to a file of tests/bench. */
export function linkTo(file, view) {
  const text = fs.readFileSync(new URL(`../../tests/bench/${file}`, import.meta.url), "utf8");
  const document = { files: [{ name: path.basename(file), text }], view };
  return `#v1=${deflateRawSync(JSON.stringify(document)).toString("base64url")}`;
}

/** Runs in the browser before the page does. A reply is announced once the page has handled it. */
function watchWorkers() {
  const announce = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));
  window.Worker = class extends Worker {
    postMessage(message) {
      announce("request", { message, time: performance.now() });
      super.postMessage(message);
    }
    set onmessage(handle) {
      super.onmessage = (event) => {
        const time = performance.now();
        handle?.(event);
        announce("reply", { message: event.data, time });
      };
    }
  };
  /** The next request or reply that fits, with its time. */
  window.next = (type, fits) =>
    new Promise((resolve) => {
      addEventListener(type, function listener({ detail }) {
        if (!fits(detail.message)) return;
        removeEventListener(type, listener);
        resolve(detail);
      });
    });
  /** The time at which what the page has been told is rendered and laid out. */
  window.laidOut = async () => {
    const channel = new MessageChannel();
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(undefined);
    });
    channel.port1.close();
    document.body.getBoundingClientRect();
    return performance.now();
  };
}

/** Runs in the worker before its own code does. */
function exposeMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...all) => {
    const made = await instantiate(...all);
    self.memory ??= made.instance.exports.memory;
    return made;
  };
}

export async function open(browser, fragment = "", prepare = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(watchWorkers);
  await page.addInitScript(prepare);
  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${exposeMemory})();\n${await response.text()}` });
  });
  await page.goto(process.env.WARPGLASS_URL + fragment);
  return page;
}

/** Waits for the run's end and its picture, and then for what loads in the background. */
export async function settle(page) {
  await page.getByText("Exit code 0").or(page.getByText("out = [")).first().waitFor({ state: "attached" });
  await page.locator(".line-note.badge").first().waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  await page.waitForTimeout(1000);
}

/** The engine's memory never shrinks, so this is its peak. */
export function engineBytes(page) {
  return page.workers().at(-1).evaluate("memory.buffer.byteLength");
}

/** "median (slowest)" */
export function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return `${sorted[sorted.length >> 1].toFixed(0)} (${sorted.at(-1).toFixed(0)})`;
}

export function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printTable(title, [head, ...rows]) {
  console.log(`\n${title}\n`);
  for (const row of [head, head.map(() => "---"), ...rows]) printRow(row);
}
