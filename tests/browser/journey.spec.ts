import {
  badge,
  button,
  code,
  expect,
  field,
  openTab,
  output,
  paste,
  picture,
  retype,
  share,
  start,
  test,
} from "./playground.ts";

const PROGRAM = `#include <cstdio>
#include <cstdlib>
#define STEP 1

__global__ void number(int* cells) {
  cells[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x;
}

__global__ void pick(const int* cells, int* picked, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int v = cells[i * STEP];
  if (i % 4 == 0)
    v = -v;
  picked[i] = v;
}

int main() {
  int *cells, *picked, n = 96, sum = 0;
  cudaMalloc(&cells, 1024 * sizeof(int));
  cudaMallocManaged(&picked, n * sizeof(int));
  number<<<16, 64>>>(cells);
  pick<<<2, 64>>>(cells, picked, n);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) sum += picked[i];
  printf("sum %d\\n", sum);
}
`;

function sum(step: number) {
  return Array.from({ length: 96 }, (_, i) => ((i * step) % 64) * (i % 4 ? 1 : -1)).reduce((a, b) => a + b);
}

test("a pasted program is read in three views, edited, and shared", async ({ page, browser }) => {
  await start(page);
  await paste(page, PROGRAM);
  await expect(output(page)).toContainText(`sum ${sum(1)}`);

  await page.getByRole("combobox", { name: "Launch" }).selectOption("2. pick");
  await expect(picture(page).getByRole("heading").first()).toContainText(/128 threads.*96.*32/);

  await openTab(page, "Divergence");
  await badge(page, "v = -v").click();
  await expect(picture(page).getByRole("heading").first()).toContainText("8 of 32 lanes");

  await badge(page, "cells[i * STEP]").click();
  await expect(page.getByRole("tab", { name: "Memory" })).toHaveAttribute("aria-selected", "true");
  await expect(picture(page).getByRole("heading").first()).toContainText("4 sectors");

  await page.getByRole("combobox", { name: "Lane" }).selectOption("11");
  await retype(page, "#define STEP", "1", "8");
  await expect(output(page)).toContainText(`sum ${sum(8)}`);
  await expect(picture(page).getByRole("heading").first()).toContainText("32 sectors");
  await expect(badge(page, "cells[i * STEP]")).toHaveAttribute("data-text", /^32 sectors/);
  await expect(picture(page)).toContainText("lane 11 reads");

  const visitor = await (await browser.newContext()).newPage();
  await start(visitor, await share(page));
  for (const part of [picture, output, (at) => at.locator(".transport")]) {
    await expect(part(visitor)).toHaveText(await part(page).textContent());
  }
  await expect(visitor.locator(".current-access")).toHaveText("cells[i * STEP]");
  await visitor.context().close();
});

test("the page opens on an example that has run, and its launch can be changed and shared", async ({
  page,
  browser,
}) => {
  await start(page);
  await expect(output(page)).toContainText("out = [0, 2, 4, 6, 8, ..., 1272, 1274]");
  await expect(output(page)).toContainText("638 of 638 elements written, each once");
  await expect(badge(page, "int col")).toHaveAttribute("data-text", "col = 25");

  await page.getByRole("slider", { name: "Grid x" }).press("ArrowLeft");
  await expect(output(page)).toContainText("528 of 638");
  await page.getByRole("combobox", { name: "Contents of in" }).selectOption("ones");
  await field(page, "H").fill("10");
  await expect(output(page)).toContainText("out = [2, 2, 2");
  await expect(output(page)).toContainText("240 of 290");

  const visitor = await (await browser.newContext()).newPage();
  await start(visitor, await share(page));
  await expect(output(visitor)).toContainText("240 of 290");
  await visitor.context().close();

  await button(page, "Show main()").click();
  await button(page, "Add it to scale.cu and edit it").click();
  await expect(output(page)).toContainText("Exit code 0");
  await expect(code(page)).toContainText("int main()");
});

test("the transport steps, plays and follows the keys", async ({ page }) => {
  await start(page);
  const line = page.locator(".cm-line.current-line");
  await expect(page.getByText("Step 5 of 5")).toBeVisible();
  await button(page, "Step back").click();
  await expect(line).toContainText("int i = row * W + col");
  await page.keyboard.press(",");
  await page.keyboard.press(",");
  await page.keyboard.press(".");
  await expect(line).toContainText("if (col < W");

  await openTab(page, "Divergence");
  await expect(page.getByText("Step 3 of 5")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(line).toContainText("out[i] =");
  await expect(button(page, "Play")).toBeVisible();

  await button(page, "Block (3, 2)").click();
  await field(page, "blockIdx.x").fill("0");
  await expect(badge(page, "int col")).toHaveAttribute("data-text", "col = 1");
});

test("long output scrolls to its end, with every line in its place", async ({ page }) => {
  await start(page);
  await paste(page, '#include <cstdio>\nint main() { for (int i = 1; i <= 20000; i++) printf("%d\\n", i); }');
  const printed = output(page).locator("pre");
  await expect(printed).toContainText("19999\n20000");
  expect(await printed.textContent()).toBe(Array.from({ length: 20000 }, (_, at) => `${at + 1}\n`).join(""));
  const lines = await printed.evaluate((box) => box.scrollHeight / Number.parseFloat(getComputedStyle(box).lineHeight));
  expect(lines).toBeCloseTo(20000, -1);
});
