import {
  button,
  choose,
  code,
  expect,
  link,
  openTab,
  output,
  paste,
  picture,
  retype,
  start,
  test,
} from "./playground.ts";

test("an error is underlined, and the last picture stays until it is mended", async ({ page }) => {
  await start(page);
  await retype(page, "int i = row", "col;", "/* 列😀 */ column;");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("column");
  await expect(page.locator('.picture-holder[aria-busy="true"]')).toContainText("768 threads");

  await button(page, "Show the problem").click();
  await expect(page.locator(".problem")).toContainText("scale.cu:7");
  await page.locator(".problem .excerpt").first().click();
  await expect(code(page)).toBeFocused();
  await page.keyboard.type("col");
  await expect(page.getByText("No problems were found.")).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a missing guard is reported at its line", async ({ page }) => {
  await start(page);
  await paste(page, "__global__ void fill(int* out, int n) {\n  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;\n}");
  await expect(page.locator(".banner")).toContainText(/scale.cu:2.*out/);
  await expect(picture(page)).toBeVisible();
});

test("text pasted from a word processor is repaired with one click", async ({ page }) => {
  await start(page);
  await paste(page, "#include <stdio.h>\r\nint main() {\r\n  printf(\u201chello\u201d);\r\n}");
  await expect(page.getByText("Does not compile", { exact: true })).toBeVisible();
  await openTab(page, "Problems");
  await button(page, /^Fix/).first().click();
  await expect(output(page)).toContainText("hello");
});

test("an endless loop can be stopped and looked at, and the next edit runs", async ({ page }) => {
  await start(page);
  await paste(
    page,
    "__global__ void spin(int* out) {\n  int n = 0;\n  while (n != 1 && blockIdx.x == 3)\n    n += 2;\n  out[blockIdx.x] = n;\n}",
  );
  await expect(page.locator(".banner")).toContainText("Running spin: 3 of 8 blocks done");
  await button(page, "Stop").click();
  await expect(page.locator(".banner")).toContainText("Stopped in spin");
  await expect(output(page)).toContainText("3 of 8 elements written");
  await expect(picture(page)).toBeVisible();

  await button(page, "Continue").click();
  await expect(button(page, "Stop")).toBeVisible();
  await retype(page, "while", "3)", "9)");
  await expect(output(page)).toContainText("8 of 8 elements written");
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("a program that is too large is made smaller, and its constants are controls", async ({ page }) => {
  await start(page);
  await paste(
    page,
    '#include <stdio.h>\n#define N 400000000\nint main() {\n  float* a;\n  cudaMalloc(&a, sizeof(float) * N);\n  printf("%d!", N);\n}',
  );
  await button(page, "Set N to 1,048,576").click();
  await expect(output(page)).toContainText("1048576!");
  await page.getByRole("slider", { name: "N" }).press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(code(page)).toContainText("#define N 262144");
  await expect(output(page)).toContainText("262144!");
});

test("a film that is started during the run waits for it", async ({ page }) => {
  const text = `__global__ void add(int* a) { a[threadIdx.x] += 1; }
    int main() {
      int* a;
      cudaMalloc(&a, 128);
      cudaMemset(a, 0, 128);
      for (int i = 0; i < 3; i++) add<<<1, 32>>>(a);
      cudaDeviceSynchronize();
      for (unsigned n = 0; n != 1; n += 2) {}
    }`;
  await page.goto(
    link({ files: [{ name: "a.cu", text }], view: { tab: "debugger", debugger: { array: { name: "a" } } } }),
  );
  await page.locator(".film").getByRole("button").click();
  await expect(page.getByText("It starts when the program has ended.")).toBeVisible();
  await page.locator(".banner").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".film input")).toHaveValue("2");
});

test("a blank program is no error, and a pasted one does not wear the last one's picture", async ({ page }) => {
  await start(page);
  await paste(page, "__global__ void other(int* a) { a[0] = missing; }");
  await expect(page.getByText("The picture appears once the code compiles.")).toBeVisible();
  await expect(output(page)).toHaveCount(0);

  await choose(page, "Drafts", "Start a blank program");
  await expect(page.getByRole("tabpanel")).toContainText("There is nothing to run yet.");
  await expect(page.locator(".wrong")).toHaveCount(0);
  await expect(code(page)).toBeFocused();
  await page.keyboard.insertText("__global__ void k(int* a) { a[0] = 7; }");
  await expect(output(page)).toContainText("a = [7");
});
