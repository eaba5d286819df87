// Retakes docs/screenshot.png from dist/: `CHROMIUM=/path node web/harness/screenshot.mjs`.
import path from "node:path";
import { open, withBrowser } from "./visit.mjs";

await withBrowser(async (browser) => {
  const page = await open(browser);
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: /^Transpose, naive/ }).click();
  await page.locator('.picture-holder[aria-busy="false"] .global-request').first().waitFor();
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(import.meta.dirname, "../../docs/screenshot.png"), animations: "disabled" });
});
