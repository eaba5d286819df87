import AxeBuilder from "@axe-core/playwright";
import { button, code, expect, openTab, picture, start, test } from "./playground.ts";

test("every example runs without problems, and every sentence is in the catalogue", async ({ page }) => {
  await start(page);
  const items = page.locator(".popover:popover-open .menu-item");
  await button(page, "Examples").click();
  await expect(items.nth(7)).toBeVisible();
  const count = await items.count();
  for (let at = 0; at < count; at++) {
    await items.nth(at).click();
    for (const tab of ["Threads", "Memory", "Divergence"]) {
      await openTab(page, tab);
      await expect(picture(page).getByRole("heading").first()).toBeVisible();
      // A code without a sentence is shown as it is, and so is an argument without a value.
      await expect(page.locator("body")).not.toContainText(/\{\$|\b(example|launch|output|step|picker|tab)-[a-z]/);
    }
    await openTab(page, "Problems");
    await expect(page.getByText("No problems were found.")).toBeVisible();
    await button(page, "Examples").click();
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the ${colorScheme} page passes an accessibility check`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await start(page);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  });
}

test("on a phone the code is a tab, and nothing is wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await start(page);
  await expect(code(page)).toBeHidden();
  await openTab(page, "Code");
  await expect(code(page)).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
