import fs from "node:fs";
import type { Page } from "@playwright/test";
import {
  badge,
  button,
  choose,
  code,
  download,
  expect,
  expectAccessible,
  field,
  frozen,
  frozenPath,
  output,
  paste,
  picture,
  retype,
  start,
  test,
} from "./playground.ts";

const read = (path: string) => fs.readFileSync(path, "utf8");
const panel = (page: Page) => page.getByRole("complementary");
const goals = (page: Page, state: string) => panel(page).locator(`.goals[aria-busy="false"] > .${state}`);
const solved = (page: Page) => panel(page).locator(".outcome.met");
const ADD = read(`${__dirname}/../../web/content/challenges/01-add/solution.cu`);

async function upload(page: Page, name: string, file: string | { name: string; mimeType: string; buffer: Buffer }) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, name).click();
  await (await chooser).setFiles(file);
}

for (const [locale, words] of Object.entries({
  "en-GB": { lesson: /Bank conflicts/, why: "a whole column lies in one bank", result: "padding", hint: "256 threads" },
  "zh-CN": { lesson: /存储体冲突/, why: "一整列都落在同一个存储体里", result: "填充", hint: "线程只有 256 个" },
})) {
  test.describe(locale, () => {
    test.use({ locale, colorScheme: locale === "zh-CN" ? "dark" : "light" });
    const footer = (page: Page) => panel(page).locator("footer button");

    test("a lesson shows nothing of its run before the guess, and follows the change", async ({ page }) => {
      await start(page);
      await page.getByRole("banner").locator(".bar-button").nth(1).click();
      await page.getByRole("button", { name: words.lesson }).click();
      await expect(code(page)).toContainText("tile[32][32]");
      await page.locator(".cm-line", { hasText: "tile[32][32]" }).click();
      await page.keyboard.type(" ");
      await expect(panel(page).locator(".option")).toHaveCount(3);
      await expect(page.locator(".gpu-picker")).toContainText("H100");
      await expectAccessible(page, ".course");
      await expect(page.locator(".picture-holder, .line-note, .panel.output, .option.met, .explanation")).toHaveCount(
        0,
      );

      await panel(page).locator(".option").first().click();
      await expect(panel(page).locator(".option.met")).toContainText("32");
      await expect(panel(page)).toContainText(words.why);
      await expect(picture(page)).toBeVisible();
      await expect(badge(page, "v = tile[x][y]")).toHaveAttribute("data-text", /32/);

      await footer(page).last().click();
      await expect(goals(page, "missed")).toContainText("32");
      await retype(page, "__shared__", "2];", "3];");
      await expect(goals(page, "met")).toHaveCount(2);
      await expect(panel(page)).toContainText(words.result);
      await expect(page.locator(".picture-holder")).toHaveCount(2);
      await expectAccessible(page, ".course");

      await footer(page).last().click();
      await page.reload();
      await expect(code(page)).toContainText("s[7]");
      await footer(page).last().click();
      await expect(page.locator(".source")).toContainText("transpose.cu");
      await page.getByRole("banner").locator(".bar-button").nth(1).click();
      await expect(page.locator(".contents li:has(.done)")).toHaveText([words.lesson]);
      await expectAccessible(page, ".contents");
    });

    test("a challenge refuses a kernel without a guard, takes a right one, and keeps it", async ({ page }) => {
      await page.goto("./#challenge=add");
      await expect(goals(page, "missed")).toHaveCount(2);
      await footer(page).nth(1).click();
      await expect(panel(page)).toContainText(words.hint);

      await paste(page, ADD.replace("i < n", "i < 10000"));
      await expect(panel(page).locator(".outcome")).toContainText("N = 1");
      await panel(page).locator(".outcome button").click();
      await expect(page.locator(".pane-tabs .count.error")).toBeVisible();

      await paste(page, ADD);
      await expect(solved(page)).toBeVisible();
      await page.reload();
      await expect(code(page)).toContainText("i += threads");
      await expect(solved(page)).toBeVisible();
    });
  });
}

test("a lesson is fetched only when it is opened, in a language that can be chosen for good", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  const content = () => fetched.flatMap((url) => url.match(/(lesson-|challenge-|gallery|contents)[a-z]*/)?.[0] ?? []);
  await start(page);
  expect(content()).toEqual([]);
  await button(page, "中文").click();
  await button(page, "课程").click();
  await page
    .getByRole("button", { name: /分块矩阵乘法/ })
    .first()
    .click();
  await expect(panel(page)).toContainText("时间花在哪里");
  expect(content().filter((name) => /-[a-z]/.test(name))).toEqual(["lesson-tiling"]);
  await page.reload();
  await expect(panel(page)).toContainText("时间花在哪里");
  await page.goto("./#lesson=none");
  await expect(page.getByRole("alert")).toContainText("none");
});

test("a run that a lesson pinned goes with the lesson", async ({ page }) => {
  await page.goto("./#lesson=banks");
  for (const name of ["Next part", "Hint"]) await button(page, name).click();
  await expect(goals(page, "missed")).toHaveCount(1);
  await button(page, "Make the change for me").click();
  await expect(page.locator(".side.pinned")).toBeVisible();
  await button(page, "Close this panel").click();
  await expect(button(page, "Pin this run")).toBeVisible();
});

test("progress is imported from the frozen file, added to, and exported", async ({ page }) => {
  await page.goto("./#lesson=next");
  for (const name of ["Next part", "Next part", "Next part", "Finish"]) await button(page, name).click();
  await button(page, "Lessons").click();
  for (const [text, why] of [
    ["[", "not a progress file"],
    ['{"version":2,"lessons":{},"challenges":{}}', "made by a newer Warpglass"],
    ['{"version":1,"lessons":{"a":null},"challenges":{}}', "not a progress file"],
  ]) {
    await upload(page, "Import progress…", { name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
    await expect(page.getByText(why)).toBeVisible();
  }
  await upload(page, "Import progress…", frozenPath("progress-v1.json"));
  await expect(page.getByText("3 of 37 done")).toBeVisible();
  const expected = JSON.parse(frozen("progress-v1.json"));
  expected.lessons.next = { done: true, part: 0 };
  expect(JSON.parse(read(await download(page, "Export progress")))).toEqual(expected);
  await page.getByRole("button", { name: /Add two vectors/ }).click();
  await expect(code(page)).toContainText("我的解答");
  await choose(page, "Lessons", /Bank conflicts/);
  await expect(panel(page)).toContainText("Part 2 of 3");
});

test("progress that a later release stored is not written over", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("warpglass.progress", '{"version":2}'));
  await page.goto("./#lesson=banks");
  await expect(page.getByRole("alert")).toContainText("saved by a newer Warpglass");
  expect(await page.evaluate(() => localStorage.getItem("warpglass.progress"))).toBe('{"version":2}');
});

test("the frozen exercise link opens with its text as text, and a student's work survives a reload", async ({
  page,
}) => {
  await page.goto(`./${frozen("link-v1-exercise.txt")}`);
  await expect(panel(page)).toContainText("<b>Markup</b> stays text.");
  await expect(panel(page).locator("strong")).toHaveText("last");
  await expect(goals(page, "missed")).toHaveText([/0 of 128 right/, /Global reads: from 1 to 256/]);
  await paste(page, JSON.parse(frozen("exercise-v1.json")).solution[0].text);
  await expect(solved(page)).toBeVisible();
  await page.reload();
  await expect(solved(page)).toBeVisible();
});

test("a teacher writes an exercise, and hands it out as a link and as a file", async ({ page }) => {
  const solution =
    "__global__ void twice(const int* a, int* b, int n) {\n  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) b[i] = 2 * a[i];\n}\n";
  await start(page);
  await paste(page, solution);
  await choose(page, "Lessons", "Write an exercise");
  await expect(panel(page)).toContainText("The reference solution is not secret.");
  await field(page, "Title").fill("Twice");
  await field(page, "Text").fill("Double `a`.");
  await field(page, "Sizes to try, one on each line").fill("n = 64\nm=33");
  await expect(panel(page)).toContainText("has no parameter m");
  await field(page, "Sizes to try, one on each line").fill("n = 64\nn=33");
  await button(page, "Add a goal").click();
  await field(page, "at most").fill("2");
  await button(page, "Copy link").click();
  await expect(page.getByText("The starter is still the solution.")).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Starter").click();
  await paste(page, solution.replace("2 * a[i]", "0"));
  await expect(goals(page, "met")).toHaveCount(5);
  await expectAccessible(page, ".course");
  await page.reload();
  await button(page, "Reference solution").click();
  await expect(code(page)).toContainText("2 * a[i]");

  const file = await download(page, "Save file");
  await button(page, "Copy link").click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(code(page)).toContainText("b[i] = 0");
  await expect(panel(page).getByRole("heading", { name: "Twice" })).toBeVisible();
  await paste(page, solution.replace("2 * a[i]", "a[i] + a[i]"));
  await expect(goals(page, "missed")).toHaveText([/Global load requests: at most 2.*4/]);
  await paste(page, solution);
  await expect(solved(page)).toBeVisible();
  await expect(output(page)).toContainText("64 of 64");

  await button(page, "Close this panel").click();
  await button(page, "Lessons").click();
  await upload(page, "Open an exercise…", file);
  await expect(panel(page)).toContainText("Double a.");
  await expect(code(page)).toContainText("b[i] = 0");
});
