import type { Page } from "@playwright/test";
import { button, code, expect, openTab, paste, start, test } from "./playground.ts";

const REVERSE = `__global__ void reverse(int* a) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = a[t] + 1;
  a[t] = s[63 - t];
}`;

async function check(page: Page, text: string) {
  await start(page);
  await paste(page, text);
  await openTab(page, "Problems");
}

const card = (page: Page, text: string) => page.locator(".line-card", { hasText: text });

test("a race leads from its entry to the step of each access", async ({ page }) => {
  await check(page, REVERSE);
  await expect(page.locator(".problem")).toContainText("Thread 31 can read s[32] before thread 32 has written it.");
  await expect(page.locator(".problem")).toContainText("All 64 elements of s race");
  await expect(page.locator(".problem-note").first()).toHaveAttribute("data-text", "race: write");

  await card(page, "reads s[32]").click();
  await expect(page.getByRole("tab", { name: "Debugger" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByText("Thread 31 of block 0 read s[32] and wrote a[31].")).toBeVisible();
  await expect(page.locator(".cm-line.current-line")).toContainText("a[t] = s[63 - t];");

  await openTab(page, "Problems");
  await card(page, "to s[32]").click();
  await expect(page.getByText("Thread 32 of block 0 read a[32] and wrote s[32].")).toBeVisible();
});

test("a race shows the value that is written, and what the read gets in either order", async ({ page }) => {
  const results = page.locator(".race-order .result");
  await check(page, REVERSE.replace("a[t] + 1", "t + 100"));
  await expect(card(page, "writes 132 to s[32]")).toBeVisible();
  await expect(results).toHaveText(["The read gets ?not written yet", "The read gets 132right, by luck"]);

  await paste(
    page,
    REVERSE.replace("s[t] = a[t] + 1;", "s[t] = t;").replace(
      "a[t] = s[63 - t]",
      "__syncthreads();\n  a[t] = s[63 - t];\n  s[t] = -1",
    ),
  );
  await expect(card(page, "writes -1 to s[")).toBeVisible();
  await expect(results.filter({ hasText: "already overwritten" })).toContainText("The read gets -1");
  await expect(results.filter({ hasText: "by luck" })).toContainText(/The read gets 3[12]/);
});

test("another order changes a race's output, and no longer does once it is fixed", async ({ page }) => {
  await check(page, REVERSE);
  await expect(page.locator(".problem")).toContainText("data race");
  await button(page, "Run in another order").click();
  await expect(page.getByText("The output changed")).toBeVisible();

  await button(page, "Add __syncthreads()").click();
  await expect(code(page)).toContainText("s[t] = a[t] + 1;  __syncthreads();  a[t]");
  await expect(page.getByText("No problems were found.")).toBeVisible();
  await button(page, "Run in another order").click();
  await expect(page.getByText("The output stayed the same")).toBeVisible();
});

test("each problem opens its picture, and a missing wait leads to the host's step", async ({ page }) => {
  await check(
    page,
    `#include <cstdio>
__global__ void fill(int* out, int n) {
  int sum;
  if (threadIdx.x < n) __syncthreads();
  out[threadIdx.x] = sum + 1;
}
int main() {
  int* out;
  cudaMallocManaged(&out, 60 * sizeof(int));
  fill<<<1, 64>>>(out, 50);
  printf("%d", out[3]);
  cudaFree(out);
}`,
  );
  const open = async (heading: string) => {
    const problem = page.locator(".problem", { hasText: heading });
    await expect(problem).toBeVisible();
    const closed = problem.getByRole("button", { name: "Show why" });
    if (await closed.isVisible()) await closed.click();
    return problem;
  };
  await expect((await open("out of bounds")).locator(".slot.chosen")).toHaveText("60");
  await expect(await open("uninitialised value")).toContainText("starts without a value");
  const barrier = await open("divergent barrier");
  await expect(barrier.locator(".block-cells .strong")).toHaveCount(50);
  await expect(barrier.locator(".block-cells .faulted").first()).toBeVisible();
  await expect(await open("missing wait")).toContainText("queued on line 10");
  await card(page, "reads out").click();
  await expect(page.locator(".cm-line.current-line")).toContainText("printf");
});
