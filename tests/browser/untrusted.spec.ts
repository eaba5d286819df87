// Whatever comes from a link stays text, and the page's policy stands behind that.
import fs from "node:fs";
import type { Page } from "@playwright/test";
import {
  button,
  choose,
  download,
  expect,
  field,
  frozen,
  link,
  openTab,
  output,
  picture,
  start,
  test,
} from "./playground.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const NAME = `"><script>alert(1)</script>${MARKUP}.cu`;
const PROGRAM = `#include <stdio.h>
#warning ${MARKUP}
__global__ void k(int* a) {
  int b = 3;
  if (threadIdx.x <b&&b> 1) a[threadIdx.x] = 1; // ${MARKUP}
}
int main() {
  int* a;
  cudaMalloc(&a, 128);
  k<<<1, 32>>>(a);
  puts("${MARKUP}");
}`;

const expectNoMarkup = (page: Page) => expect(page.locator("body :is(img[src], b, script, iframe)")).toHaveCount(0);

test("source, output, file names and watches from a link stay text, in the page and in what it hands out", async ({
  page,
}) => {
  await start(
    page,
    link({ files: [{ name: NAME, text: PROGRAM }], arguments: [MARKUP], view: { debugger: { watches: [MARKUP] } } }),
  );
  await expect(output(page)).toContainText(MARKUP);
  await expect(page.locator(".file-tabs")).toHaveText(NAME);
  for (const [tab, text] of [
    ["Problems", MARKUP],
    ["Debugger", MARKUP],
    ["Divergence", "<b&&b>"],
  ]) {
    await openTab(page, tab);
    await expect(page.getByRole("tabpanel")).toContainText(text);
    await expectNoMarkup(page);
  }

  await expect(picture(page)).toBeVisible();
  await button(page, "Download").click();
  const png = fs.readFileSync(await download(page, "Save as PNG"));
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1600);
  const svg = fs.readFileSync(await download(page, "Save as SVG"), "utf8");
  expect(/@font-face[^}]*url\("data:/.test(svg), "the fonts are inside it").toBe(true);
  const found = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    const count = (selector: string) => svg.querySelectorAll(selector).length;
    return [
      count("parsererror, script, img, b"),
      count("switch > image"),
      svg.documentElement.textContent.includes("<b&&b>"),
    ];
  }, svg);
  expect(found).toEqual([0, 1, true]);
  await expectNoMarkup(page);
  await page.keyboard.press("Escape");

  await choose(page, "Share", "Embed");
  expect(await field(page, "HTML for the frame").inputValue()).toMatch(
    /^<iframe src="http:[\w/.:]+\?embed=code#v1=[\w-]+"( \w+="\w+")+><\/iframe>$/,
  );
  await button(page, "QR code").click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expectNoMarkup(page);
});

test("an exercise's words stay text, in its panel, the top bar and the drafts", async ({ page }) => {
  const words = { title: MARKUP, text: `[a](javascript:alert(1)) **${MARKUP}**\n- \`${MARKUP}\``, hints: [MARKUP] };
  const exercise = {
    ...JSON.parse(frozen("exercise-v1.json")),
    ...words,
    goals: [{ measure: "mentions", of: MARKUP, atLeast: 1 }],
  };
  await page.goto(link({ files: exercise.starter, exercise }));
  await button(page, "Hint").click();
  for (const part of [".top-bar .title", ".course h2", ".intro strong", ".intro code", ".hint", ".goals"])
    await expect(page.locator(part)).toContainText(MARKUP);
  await button(page, "Start over").click();
  await button(page, "Drafts").click();
  await expect(page.locator(".popover:popover-open")).toContainText(MARKUP);
  await expect(page.locator("body a")).toHaveCount(0);
  await expectNoMarkup(page);
});

test("markup that did get into the page would not run, and would fail any test", async ({ page, faults }) => {
  await start(page);
  await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", `<img src="data:," onerror="document.title = 'ran'">`);
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  await expect.poll(() => faults).toHaveLength(2);
  await expect(page).toHaveTitle("Warpglass");
  faults.length = 0;
});
