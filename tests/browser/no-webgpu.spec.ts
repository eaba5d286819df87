import { button, expect, openTab, patchWorker, picture, start, test } from "./playground.ts";

test("without WebGPU the maps are drawn, a run falls back, and the WGSL can still be read", async ({ page }) => {
  const remove = "delete Object.getPrototypeOf(navigator).gpu;";
  await page.addInitScript(remove);
  await patchWorker(page, "gpu-worker", remove);
  await start(page);
  await expect(picture(page).locator(".cell-map canvas")).toHaveAttribute("data-painter", "2d");
  await openTab(page, "Profile");
  await expect(page.locator(".measured-card")).toContainText("This browser has no WebGPU");
  await openTab(page, "My GPU");
  await button(page, "Show the WGSL").click();
  await expect(page.locator(".shader")).toContainText("@compute");
  await button(page, "Run on my GPU").click();
  await expect(page.locator(".my-gpu .remark")).toContainText("the simulator ran the kernels");
  await expect(page.locator(".my-gpu .printed")).toContainText("out = [");
});
