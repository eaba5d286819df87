// The archive in an ordinary Firefox. Playwright needs a build of its own, so Puppeteer drives it, over WebDriver BiDi.
import { launch, type Page } from "puppeteer-core";
import { test as withHost } from "./host.ts";
import { expect, frozen } from "./playground.ts";

const test = withHost.extend<{ firefox: Page }>({
  firefox: async ({ viewport }, use) => {
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      defaultViewport: viewport,
      timeout: 0,
      // These keep the browser from calling home.
      extraPrefsFirefox: { "network.dns.disabled": true, "network.captive-portal-service.enabled": false },
    });
    const faults: unknown[] = [];
    const page = await browser.newPage();
    await use(page.on("pageerror", (error) => faults.push(error)));
    await browser.close();
    expect(faults).toEqual([]);
  },
});

const OUTPUT = '[aria-label="Output"]';

test("the page runs, is edited, keeps the draft, opens a link and shows every tab", async ({ firefox, host }) => {
  const textOf = (selector: string) =>
    firefox.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
  const sees = (selector: string, words: string) => expect.poll(() => textOf(selector)).toContain(words);
  const click = (selector: string, words: string) => firefox.locator(`${selector}::-p-text(${words})`).click();

  await firefox.goto(host.url);
  await sees(OUTPUT, "out = [0, 2, 4, 6, 8, ..., 1272, 1274]");
  await click(".cm-line", "out[i] =");
  await firefox.keyboard.press("End");
  await firefox.keyboard.type(" out[i] = 41;");
  await sees(OUTPUT, "out = [41,");
  await firefox.reload();
  await sees(OUTPUT, "out = [41,");

  await firefox.goto(host.url + frozen("link-v1.txt"));
  await sees('[role="tabpanel"]', "lane 3 reads in[792]");
  for (const [tab, words] of [
    ["Threads", "threads"],
    ["Divergence", "lanes"],
    ["Profile", "estimate"],
    ["Debugger", "Variables"],
    ["Problems", "No problems"],
    ["My GPU", "WebGPU"],
  ]) {
    await click('[role="tab"]', tab);
    await sees(`[role="tabpanel"][aria-label="${tab}"]`, words);
  }
  await firefox.goto(`${host.url}#lesson=banks`);
  await sees("aside", "Bank conflicts");
  await click("button", "中文");
  await sees("body", "线程");
  expect(host.missing).toEqual([]);
});
