import { nextRelease, test } from "./host.ts";
import { button, choose, code, expect, paste, picture, start } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

test("after one visit the page works with its server gone, and a new release waits to be accepted", async ({
  page,
  host,
}) => {
  await start(page, host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devTools = await page.context().newCDPSession(page);
  expect((await devTools.send("Page.getAppManifest")).errors).toEqual([]);

  await paste(page, "__global__ void kept(int* a) { a[threadIdx.x] = 1; }");
  await page.evaluate(() => document.body.setAttribute("data-first-load", ""));
  host.files = nextRelease(host.files);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText("A new version of Warpglass is ready.")).toBeVisible();
  await expect(page.locator("body[data-first-load]")).toBeAttached();
  await button(page, "Reload now").click();
  await expect(page.locator("body[data-first-load]")).not.toBeAttached();
  await expect(code(page)).toContainText("kept");
  host.stop();
  await devTools.send("Network.clearBrowserCache");
  await page.reload();
  await expect(picture(page)).toBeVisible();
  await choose(page, "Lessons", /Bank conflicts/);
  await expect(page.getByRole("complementary")).toContainText("Bank conflicts");
  await button(page, "中文").click();
  await expect(page.getByRole("tab", { name: "线程" })).toBeVisible();
});
