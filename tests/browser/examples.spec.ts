import { button, code, expect, openTab, start, test } from "./playground.ts";

test("the gallery opens every example on a picture, and every sentence is in the catalogue", async ({ page }) => {
  test.slow();
  // No film plays, which would only take time.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await start(page);
  const cards = page.locator(".gallery li button");
  await button(page, "Examples").click();
  await expect(cards.nth(24)).toBeAttached();
  await expect(cards.locator("canvas.drawn").first()).toBeVisible();
  // Nor is another thumbnail drawn: content.spec.ts looks at them all.
  await page.addStyleTag({ content: ".gallery canvas { display: none }" });
  const count = await cards.count();
  for (let at = 0; at < count; at++) {
    await cards.nth(at).click();
    await expect(page.getByText("Runs as you type")).toBeVisible();
    await expect(page.getByRole("tabpanel").getByRole("heading").first()).toBeVisible();
    // A code without a sentence is shown as it is, and so is an argument without a value.
    await expect(page.locator("body")).not.toContainText(/\{\$|\b(example|launch|output|step|picker|tab)-[a-z]/);
    await button(page, "Examples").click();
  }
});

test("the gallery finds examples by their words in either language, and by their code", async ({ page }) => {
  await start(page);
  await button(page, "Examples").click();
  const cards = page.locator(".gallery li button");
  for (const [search, titles] of [
    ["CONFLICT transpose", [/^Transpose, tiled/]],
    ["直方图", [/^Histogram/]],
    ["no such thing anywhere", []],
    ["tex3D", [/^Volume rendering/]],
  ]) {
    await page.getByRole("searchbox").fill(search);
    await expect(cards).toHaveText(titles);
  }
  await cards.click();
  // Its image plays by itself, to the last launch.
  await expect(page.locator(".film input")).toHaveValue("7", { timeout: 100_000 });
  await page.reload();
  await expect(page.getByRole("banner")).toContainText("Volume rendering");
});

test("on a phone the code is a tab, and nothing is wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await start(page);
  await expect(code(page)).toBeHidden();
  await openTab(page, "Code");
  await expect(code(page)).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
