import type { Page } from "@playwright/test";
import { button, code, expect, field, openTab, output, paste, picture, share, start, test } from "./playground.ts";

const PROGRAM = `#include <stdio.h>
__device__ int twice(int x) {
  return 2 * x;
}
__global__ void mix(int* a, int by) {
  __shared__ int s[64];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  s[t] = twice(a[i]);
  __syncthreads();
  a[i] = s[63 - t] + by;
}
int main() {
  int host[192], *a;
  for (int i = 0; i < 192; i++) host[i] = i;
  cudaMalloc(&a, 200 * sizeof(int));
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  for (int by = 1; by <= 3; by++) mix<<<3, 64>>>(a, by);
  cudaMemcpy(host, a, sizeof host, cudaMemcpyDeviceToHost);
  printf("first %d", host[0]);
  cudaFree(a);
}`;

const verdict = (page: Page) => picture(page).locator(".verdict h2");
const currentLine = (page: Page) => page.locator(".cm-line.current-line");
const lineNumber = (page: Page, line: number) =>
  page.locator(".cm-lineNumbers .cm-gutterElement:visible", { hasText: new RegExp(`^${line}$`) });
const variable = (page: Page, name: string) =>
  page.locator(".variables tbody tr", { has: page.locator("code").getByText(name, { exact: true }) });
const ownValue = (page: Page, name: string) => variable(page, name).locator("td.own, td.alike");
const thread = (page: Page) => page.locator(".transport .pickers .chosen");

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test.beforeEach(async ({ page }) => {
  await start(page);
  await paste(page, PROGRAM);
  await expect(output(page)).toContainText("first 515");
  await openTab(page, "Debugger");
  await expect(verdict(page)).toHaveText("Warp 0 has run line 10 with all 32 lanes.");
  await expect(thread(page)).toHaveText(["1. mix", "1", "0", "5"]);
});

test("the keys step through the host, into a launch and a call, by warps to a barrier, and back", async ({ page }) => {
  await button(page, "Host").click();
  await expect(verdict(page)).toHaveText("The host has run line 14 of main.");
  await press(page, ".");
  await expect(ownValue(page, "host")).toHaveText("{0, 1, ?, ?, …}");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(currentLine(page)).toContainText("mix<<<");
  await press(page, "i", "i", "i");
  await expect(currentLine(page)).toContainText("return 2 * x");
  await expect(page.getByRole("list", { name: "Call stack" }).getByRole("button")).toHaveText([
    "mix, line 8",
    "twice, line 3",
  ]);
  await expect(variable(page, "x").locator("td")).toHaveCount(32);
  await press(page, "u", "w");
  await expect(picture(page)).toContainText("1 of 2 warps has reached the barrier on line 9");
  await press(page, "w");
  await expect(picture(page)).toContainText("All 2 warps have reached the barrier on line 9");
  await press(page, "Shift+W", "Shift+O", "Shift+O", "Shift+O");
  await expect(verdict(page)).toHaveText("Warp 0 has run line 7 with all 32 lanes.");

  await page.getByRole("combobox", { name: "Speed of play" }).selectOption("30×");
  await button(page, "Play").click();
  await expect(page.getByText("There is no such step after this one.")).toBeVisible();
  await expect(currentLine(page)).toContainText("cudaFree");
});

test("a breakpoint stops where its condition holds, both ways, and travels in a link", async ({ page }) => {
  await lineNumber(page, 10).click({ modifiers: ["Shift"] });
  await expect(field(page, "Condition: Line 10")).toBeFocused();
  await page.keyboard.type("i == 170 && by > 1");
  await field(page, "Add a watch").fill("s[63 - t] + by");
  await press(page, "Enter", "F8", "F8");
  await expect(thread(page)).toHaveText(["3. mix", "2", "1", "10"]);
  await expect(ownValue(page, "s[63 - t] + by")).toHaveText("1203");
  await button(page, "Run back to a breakpoint").click();
  await expect(thread(page)).toHaveText(["2. mix", "2", "1", "10"]);

  await code(page).focus();
  await press(page, "ControlOrMeta+Home", "Enter");
  await expect(lineNumber(page, 11)).toHaveClass(/breakpoint conditional/);
  await press(page, "Backspace");
  await expect(ownValue(page, "s[63 - t] + by")).toHaveText("684");

  const address = await share(page);
  await page.goto("about:blank");
  await start(page, address);
  await expect(ownValue(page, "s[63 - t] + by")).toHaveText("684");
  await expect(field(page, "Condition: Line 10")).toHaveValue("i == 170 && by > 1");
  await lineNumber(page, 10).click();
  await expect(button(page, "Run to a breakpoint")).toBeHidden();
});

test("an element leads to its writer, whether a thread, a copy or the host", async ({ page }) => {
  const element = (index: number) => page.locator(`[data-cell="${index}"]`);
  const said = page.locator(".debugger .element");
  await expect(element(69)).toHaveClass(/strong/);
  await element(199).click();
  await expect(said).toContainText("Nothing has written a[199]");
  await element(40).click();
  await expect(said).toContainText("Thread 40 of block 0 wrote a[40], on line 10 in launch 1 (mix).");
  await button(page, "Go to that step").click();
  await expect(thread(page)).toHaveText(["1. mix", "0", "1", "8"]);
  await expect(element(40)).toHaveClass(/strong/);

  await element(140).click();
  await press(page, "ArrowRight");
  await expect(said).toContainText("The host wrote a[141] on line 16: cudaMemcpy(");
  await button(page, "Go to that step").click();
  await expect(currentLine(page)).toContainText("cudaMemcpyHostToDevice");
  await page.getByRole("group", { name: "Arrays" }).getByRole("button", { name: "host host" }).click();
  await expect(element(141)).toHaveClass(/working/);
  await element(141).click();
  await button(page, "Go to that step").click();
  await expect(ownValue(page, "i")).toHaveText("141");
});

test("a wide table scrolls to the element that is chosen, and the variables to the lane", async ({ page }) => {
  await page.setViewportSize({ width: 1100, height: 900 });
  await field(page, "Row length").fill("32");
  await field(page, "Element").fill("95");
  await expect(page.locator('[data-cell="95"]')).toBeInViewport({ ratio: 1 });
  await page.getByRole("combobox", { name: "Lane" }).selectOption("31");
  await expect(ownValue(page, "t")).toHaveText("31");
  await expect(ownValue(page, "t")).toBeInViewport({ ratio: 0.9 });
});

test("an image plays across the launches", async ({ page }) => {
  await button(page, "Grey").click();
  await expect(page.locator(".array-map canvas")).toBeVisible();
  await expect(picture(page)).toContainText("Never written");
  await button(page, "Play across launches").click();
  await expect(picture(page)).toContainText("After launch 3 (mix)");
  await field(page, "Element").fill("0");
  await expect(page.locator(".debugger .element")).toContainText("a[0] = 515");
  await button(page, "Back to this step").click();
  await expect(page.locator(".debugger .element")).toContainText("a[0] = 127");
});

test("Divergence shows the whole block's warps reaching a barrier", async ({ page }) => {
  await press(page, ",");
  await expect(currentLine(page)).toContainText("__syncthreads");
  await openTab(page, "Divergence");
  await button(page, "Whole block").click();
  await expect(picture(page)).toContainText("1 of 2 warps has reached the barrier on line 9");
  await button(page, "Warp 1: yet to start").click();
  await expect(page.getByRole("button", { name: "Warp 0: waits on line 9" })).toHaveAttribute("aria-current", "false");
});
