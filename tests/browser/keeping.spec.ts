// Drafts and links: nothing that was typed is lost, and what an earlier release wrote still opens.
import fs from "node:fs";
import zlib from "node:zlib";
import { button, choose, code, expect, output, paste, picture, retype, start, test } from "./playground.ts";

const frozen = (name: string) => fs.readFileSync(`${test.info().project.testDir}/../frozen/${name}`, "utf8").trim();
const link = (document: object) => `./#v1=${zlib.deflateRawSync(JSON.stringify(document)).toString("base64url")}`;

async function edit(page, value: string, old = "2 * in[i];") {
  await retype(page, "out[i] =", old, `${value};`);
  await expect(output(page)).toContainText(`out = [${value},`);
}

test("a draft survives a reload, an example, a link and a paste over it", async ({ page }) => {
  await start(page);
  await edit(page, "41");
  await page.reload();
  await expect(output(page)).toContainText("out = [41,");

  const leave = [
    () => choose(page, "Examples", /^Reduction/),
    () => page.goto(`./${frozen("link-v1.txt")}`),
    () => paste(page, "__global__ void other() {}"),
  ];
  for (const away of leave) {
    await away();
    await expect(code(page)).not.toContainText("scale");
    await code(page).press("Enter");
    await page.reload();
    await expect(code(page)).toContainText("__global__");
    await choose(page, "Drafts", /^scale.cu scale/);
    await expect(output(page)).toContainText("out = [41,");
  }
});

test("two tabs that edit one draft each keep their own text", async ({ page, context }) => {
  await start(page);
  await edit(page, "1");
  await page.reload();
  const other = await context.newPage();
  await start(other);
  await edit(other, "2", "1;");
  await edit(page, "3", "1;");
  await other.reload();
  await page.reload();
  await expect(output(other)).toContainText("out = [2,");
  await expect(output(page)).toContainText("out = [3,");
});

test("full storage is reported, and the page goes on", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await start(page);
  await edit(page, "5");
  await expect(page.getByRole("alert")).toContainText("not being saved");
});

test("the frozen draft opens, beside entries that are damaged", async ({ page }) => {
  await page.addInitScript((draft) => {
    localStorage.setItem("warpglass.draft.old", draft);
    localStorage.setItem("warpglass.draft.damaged", '{"version": 1, "document": {"files": 3');
  }, frozen("draft-v1.json"));
  await start(page);
  await expect(output(page)).toContainText("out = [7, 7, 7]");
  await expect(page.getByRole("combobox", { name: "Lane" })).toHaveValue("2");
});

test("the frozen link opens at its step", async ({ page }) => {
  await start(page, `./${frozen("link-v1.txt")}`);
  await expect(output(page)).toContainText("out = [0, 8, 16, 24, 32, ..., 1504, 1512]");
  await expect(picture(page)).toContainText("lane 3 reads in[792]");
  await expect(page.locator(".current-access")).toHaveText("in[i * STRIDE]");
});

test("a link that was cut short says so, and the page still opens", async ({ page }) => {
  await start(page, `./${frozen("link-v1.txt").slice(0, 200)}`);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("markup in a link stays text", async ({ page }) => {
  const markup = "<img src=x><b>bold</b>";
  await page.goto(
    link({
      files: [
        { name: `${markup}.cu`, text: `#include <stdio.h>\n#warning ${markup}\nint main() { puts("${markup}"); }` },
      ],
      view: { tab: "problems" },
    }),
  );
  await expect(output(page)).toContainText(markup);
  await expect(page.locator(".problem")).toContainText(markup);
  await expect(page.locator("img[src], b")).toHaveCount(0);
});
