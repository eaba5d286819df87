// The GPU picker, the comparison of GPUs, and pinned runs.
import type { Page } from "@playwright/test";
import {
  badge,
  button,
  choose,
  expect,
  field,
  openTab,
  output,
  paste,
  picture,
  share,
  start,
  test,
} from "./playground.ts";

const copy = (index: string, extra = "") => `#include <cstdio>
__global__ void copy(const float* in, float* out) {
  int t = threadIdx.x;${extra}
  out[t] = in[${index}];
}
int main() {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  float* data;
  cudaMalloc(&data, 1 << 16);
  cudaMemset(data, 0, 1 << 16);
  copy<<<1, 64>>>(data, data + 8192);
  cudaFree(data);
  printf("%s has %d SMs\\n", gpu.name, gpu.multiProcessorCount);
}`;

const picker = /^GPU model/;
const side = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function run(page: Page, text: string) {
  await start(page);
  await paste(page, text);
  await expect(output(page)).toContainText("H100 80GB HBM3 has 132 SMs");
}

test("the chosen GPU changes the run and the pictures, and stays in links and drafts", async ({ page }) => {
  await run(page, copy("t + 1"));
  await choose(page, picker, /^GTX 280/);
  await expect(badge(page, "out[t]")).toHaveAttribute("data-text", "224 B/request");
  await openTab(page, "Memory");
  await expect(picture(page)).toContainText("The load moves 224 bytes in 3 transactions");
  await expect(picture(page)).toContainText("half-warp 1");

  await button(page, picker).click();
  await field(page, "Number of SMs").fill("0");
  await expect(field(page, "Number of SMs")).toHaveAttribute("aria-invalid", "true");
  await field(page, "Number of SMs").fill("2");
  await expect(output(page)).toContainText("GeForce GTX 280 has 2 SMs");
  await page.keyboard.press("Escape");
  const link = await share(page);
  await page.reload();
  await expect(button(page, picker)).toContainText("GTX 280, 2 SMs");

  await choose(page, picker, /^MI210/);
  await expect(output(page)).toContainText("MI210 has 104 SMs");
  await expect(picture(page).locator(".global-request").first().locator("[data-lane]")).toHaveCount(64);
  await page.goto(link);
  await expect(output(page)).toContainText("GeForce GTX 280 has 2 SMs");
});

test("a comparison gives each GPU's costs or its reason, and can be stopped", async ({ page }) => {
  await run(page, copy("t + 1", " t = __shfl_sync(0xffffffff, t, t);"));
  await choose(page, picker, "Compare GPUs");
  const comparison = side(page, "Compare GPUs");
  await expect(comparison).toContainText("copy runs on 6 of the 9 GPUs");
  await expect(comparison.getByRole("table")).toBeInViewport();
  await expect(comparison.getByRole("row", { name: /GTX 580/ })).toContainText("does not support warp shuffles");
  await expect(comparison.getByRole("row", { name: /^T4/ })).toContainText("576 B");
  await button(page, "T4").click();
  await expect(output(page)).toContainText("Tesla T4 has 40 SMs");
  await expect(comparison.getByRole("row")).toHaveCount(10);

  // It waits for ever on any GPU older than the T4.
  await paste(page, copy("t").replace("float* data;", "while (gpu.major < 7) cudaGetDeviceProperties(&gpu, 0);\n$&"));
  await expect(comparison.getByRole("row")).toHaveCount(0);
  await button(page, "Compare GPUs").click();
  await expect(comparison.getByRole("row", { name: /^T4/ })).toContainText("512 B");
  await comparison.getByRole("button", { name: "Stop" }).click();
  await expect(comparison).toContainText("The comparison was stopped.");
  await expect(comparison.getByRole("row", { name: /^A100/ })).toContainText("not run");
});

test("a pinned run stays beside the edited one in every tab", async ({ page }) => {
  await run(page, copy("t * 64"));
  await button(page, "Pin this run").click();
  await paste(page, copy("t", "\n  // Neighbours read neighbours.\n  if (t == 63) out[9000] = 0;"));
  await expect(badge(page, "out[t]")).toHaveAttribute("data-text", "4 sectors/request · was 32");
  const [pinned, current] = [side(page, "Pinned"), side(page, "Current")];

  await openTab(page, "Memory");
  await expect(pinned).toContainText("The load touches 32 sectors");
  await pinned.locator('[data-lane="9"]').first().click();
  await badge(page, "out[t]").click();
  await expect(pinned).toContainText("lane 9 reads in[");
  await expect(current).toContainText("lane 9 writes out[");
  for (const tab of ["Threads", "Divergence", "Profile"]) {
    await openTab(page, tab);
    await expect(picture(page)).toHaveCount(2);
  }
  for (const tab of ["Debugger", "My GPU"]) {
    await openTab(page, tab);
    await expect(page.getByText("This tab shows only the current run.")).toBeVisible();
  }
  await openTab(page, "Problems");
  await expect(pinned).toContainText("No problems were found.");
  await expect(current).toContainText("out[9000]");

  await button(page, "Go back to it").click();
  await expect(badge(page, "out[t]")).toHaveAttribute("data-text", "32 sectors/request");
  await button(page, "Unpin").click();
  await expect(pinned).toHaveCount(0);
});
