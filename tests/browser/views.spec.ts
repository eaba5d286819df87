import { button, expect, openTab, paste, picture, start, test } from "./playground.ts";

const PROGRAM = `__global__ void flip(float* out, int n) {
  __shared__ float tile[16][32];
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  tile[threadIdx.x][threadIdx.y] = x;
  if (x % 4 == 0)
    y = n - 1 - y;
  out[x * n + y] = x;
}
int main() {
  float* out;
  cudaMalloc(&out, 32 * 32 * sizeof(float));
  flip<<<dim3(2, 8), dim3(16, 4)>>>(out, 32);
  cudaDeviceSynchronize();
}`;

test.beforeEach(async ({ page }) => {
  await start(page);
  await paste(page, PROGRAM);
  await expect(picture(page)).toContainText("1,024 threads cover the 1,024 elements of out, one each.");
});

test("hover previews a thread, a click selects it, and the arrow keys move it", async ({ page }) => {
  const grid = page.locator(".grid-cells");
  const corner = { position: { x: 2, y: 2 } };
  await grid.hover(corner);
  await expect(picture(page)).toContainText("Thread (0, 0) of block (0, 0) works out");
  await page.mouse.move(0, 0);
  await expect(picture(page)).toContainText("Thread (5, 0) of block (1, 1) works out");

  await grid.click(corner);
  await page.mouse.move(0, 0);
  for (const key of ["Right", "Down", "Down", "Down", "Down"]) await page.keyboard.press(`Arrow${key}`);
  await expect(picture(page)).toContainText("Thread (1, 0) of block (0, 1) works out");
  await expect(picture(page)).toContainText("It writes 1 to out[36].");
});

test("Memory switches between the spaces and takes a row length", async ({ page }) => {
  await openTab(page, "Memory");
  await button(page, "Shared").click();
  await expect(picture(page)).toContainText("The store takes 16 passes where 1 would do");
  await button(page, "Global").click();
  await expect(picture(page)).toContainText("32 × 32");
  await page.getByRole("spinbutton", { name: "Row length" }).fill("64");
  await page.keyboard.press("Enter");
  await expect(picture(page)).toContainText("16 × 64");
});

test("a row of Divergence selects its step, for one warp or the whole block", async ({ page }) => {
  await openTab(page, "Divergence");
  await page.locator(".timeline").getByText("y = n - 1 - y").click();
  await expect(picture(page)).toContainText("Only 8 of 32 lanes run line 7 now.");
  await button(page, "Whole block").click();
  await expect(picture(page)).toContainText("2 of 2 warps run line 7 with some lanes masked off.");
  await button(page, "This warp").click();
  await page.locator(".timeline").press("ArrowUp");
  await expect(picture(page)).toContainText("The test on line 6 splits the warp: it is true for 8 lanes");
});

test("Divergence draws the rows in view, follows the step, and shows the others on scrolling", async ({ page }) => {
  const lines = Array.from({ length: 80 }, (_, at) => `  sum += ${at} * t;`).join("\n");
  await paste(page, `__global__ void add(int* a) {\n  int t = threadIdx.x, sum = 0;\n${lines}\n  a[t] = sum;\n}`);
  await openTab(page, "Divergence");
  const row = (text: string) => page.locator("[data-row]", { hasText: text });
  await expect(row("a[t] = sum")).toHaveClass(/current/);
  await expect(row("a[t] = sum")).toBeInViewport();
  await expect(row("sum += 1 * t")).toHaveCount(0);

  await page.locator(".timeline").hover();
  await page.mouse.wheel(0, -5000);
  await row("sum += 1 * t").getByText("sum").click();
  await page.locator(".lane-values tbody [data-lane='9']").first().click();
  await expect(picture(page)).toContainText("lane 9 sets sum to 9.");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(row("a[t] = sum")).toBeInViewport();
});
