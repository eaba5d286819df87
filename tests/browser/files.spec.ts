import fs from "node:fs";
import { button, choose, code, download, expect, field, openTab, output, paste, start, test } from "./playground.ts";

const MAIN =
  '#include <stdio.h>\n#include "../common/twice.h"\nint main(int argc, char** argv) {\n  printf("%d %s", TWICE(argc), argv[argc - 1]);\n}\n';
const HEADER = "#define TWICE(x) (2 * (x))\n";

test("a missing header becomes a tab, and arguments reach the program", async ({ page }) => {
  await start(page);
  await paste(page, MAIN);
  await openTab(page, "Problems");
  await button(page, "Add a tab for twice.h").click();
  await paste(page, HEADER);
  await expect(output(page)).toContainText("2 ./scale");
  await field(page, "Command-line arguments").fill('one "two words"');
  await expect(output(page)).toContainText("6 two words");

  await button(page, "Close twice.h").click();
  await expect(button(page, "Add a tab for twice.h")).toBeVisible();
  await choose(page, "Add a file", "New file");
  await field(page, "File name").fill("twice.h");
  await page.keyboard.press("Enter");
  await paste(page, HEADER);
  await expect(page.getByText("No problems were found.")).toBeVisible();
});

test("a dropped folder opens as a project, as people save it, and downloads again", async ({ page }, info) => {
  const folder = info.outputPath("course");
  const files = {
    "one/a.cu": `\uFEFF// 线程\r\n${MAIN.replaceAll("\n", "\r\n")}`,
    "one/b.cu": '#include <stdio.h>\nint main() { puts("the other"); }',
    "common/twice.h": HEADER,
    "notes.pdf": "",
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(`${folder}/${name}`.replace(/[^/]*$/, ""), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, text);
  }
  await start(page);
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(page.locator(".file-tabs .tab")).toHaveText(["one/a.cu", "one/b.cu", "common/twice.h"]);
  await expect(output(page)).toContainText("2 ./a");

  await button(page, "one/b.cu").click();
  await button(page, "Run this one").click();
  await expect(output(page)).toContainText("the other");
  await button(page, "Download").click();
  await expect(page.getByText(/^nvcc .* one\/b.cu/)).toBeVisible();
  expect(fs.readFileSync(await download(page, "Save b.zip"), "latin1")).toMatch(/^PK.*common\/twice.h/s);
});

test("a lone kernel downloads with its main()", async ({ page }) => {
  await start(page);
  await button(page, "Download").click();
  expect(fs.readFileSync(await download(page, "Save scale.cu"), "utf8")).toMatch(
    /void scale.*int main.*scale<<<grid, block>>>/s,
  );
});

test("built-ins are completed and explained, and typed code is indented, coloured and searched", async ({ page }) => {
  await start(page);
  // They are fetched when the pointer first comes to the editor.
  await expect(async () => {
    for (const x of [90, 30])
      await page.locator(".cm-line", { hasText: "__global__" }).hover({ position: { x, y: 10 } });
    await expect(page.locator(".cm-tooltip")).toContainText("Marks a kernel", { timeout: 1500 });
  }).toPass();
  await code(page).press("ControlOrMeta+End");
  await page.keyboard.type("syncth");
  await expect(page.locator(".cm-completionInfo")).toContainText("every thread of the block");
  await page.getByRole("option", { name: "__syncthreads" }).click();
  await expect(page.locator(".cm-line").last()).toHaveText("__syncthreads");

  await code(page).press("ControlOrMeta+a");
  await page.keyboard.type(
    "#include <stdio.h>\n#define N 4\ntemplate <class T>\nvoid f(T x) {\nif (x)\nk<<<N, 1.5f>>>(); // int\nx++;",
  );
  await expect
    .poll(() => page.locator(".cm-line").allTextContents())
    .toEqual([
      "#include <stdio.h>",
      "#define N 4",
      "template <class T>",
      "void f(T x) {",
      "  if (x)",
      "    k<<<N, 1.5f>>>(); // int",
      "  x++;",
      "}",
    ]);
  await expect(page.locator(".code-keyword")).toHaveText([
    "#include",
    "#define",
    "template",
    "class",
    "void",
    "if",
    "<<<",
    ">>>",
  ]);
  await expect(page.locator(".code-literal")).toHaveText(["<stdio.h>", "4", "1.5f"]);
  await page.keyboard.press("ControlOrMeta+f");
  await expect(field(page, "Find")).toBeFocused();
});

test("the code is given more room by dragging its edge and by folding the panels", async ({ page }) => {
  const size = () => page.locator(".editor").boundingBox();
  await start(page);
  const before = await size();
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(800, 400);
  await page.mouse.up();
  await button(page, "Fold or unfold Launch").click();
  await expect(field(page, "Grid x")).toBeHidden();
  expect((await size()).height).toBeGreaterThan(before.height + 50);
  await page.reload();
  expect(Math.abs((await size()).width - 800)).toBeLessThan(3);
  await page.getByRole("separator").press("Enter");
  await expect.poll(async () => (await size()).width).toBe(before.width);
});
