// Drafts and links: nothing that was typed is lost, and what an earlier release wrote still opens.
import {
  button,
  choose,
  code,
  expect,
  field,
  frozen,
  output,
  paste,
  picture,
  retype,
  start,
  test,
} from "./playground.ts";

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

test("two tabs that edit one draft each keep their own text, and both add to the progress", async ({
  page,
  context,
}) => {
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

  await page.goto("./#lesson=next");
  await other.goto("./#lesson=banks");
  for (const tab of [page, other]) await button(tab, "Next part").click();
  const { lessons } = JSON.parse(await page.evaluate(() => localStorage.getItem("warpglass.progress")));
  expect(lessons).toEqual({ next: { part: 1 }, banks: { part: 1 } });
});

/** Leaves no room for one more character. */
function fillStorage() {
  let filler = "";
  for (let size = 1 << 23; size > 0; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

test("with full storage a draft, progress and an exercise outlast a reload, and are stored once there is room", async ({
  page,
}) => {
  const warnings: string[] = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await start(page);
  await page.evaluate((draft) => localStorage.setItem("warpglass.draft.old", draft), frozen("draft-v1.json"));
  await page.evaluate(fillStorage);
  await edit(page, "5");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await page.goto("./#lesson=next");
  await button(page, "Next part").click();
  await expect(page.getByRole("alert")).toContainText("progress cannot be saved");
  await choose(page, "Lessons", "Write an exercise");
  await paste(page, " ");
  await field(page, "Title").fill("Half written");

  await page.reload();
  expect(warnings).toEqual(["beforeunload"]);
  await expect(field(page, "Title")).toHaveValue("Half written");
  await choose(page, "Drafts", /^scale.cu scale.*Not saved/);
  await expect(output(page)).toContainText("out = [5,");

  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.goto("./#lesson=next");
  await expect(page.getByText("Part 2 of")).toBeVisible();
  await button(page, "Drafts").click();
  for (const _ of ["ask", "confirm"]) await button(page, "Delete this draft").last().click();
  await expect(page.getByText("Not saved:")).toHaveCount(0);
  const stored = await page.evaluate(() => Object.values(localStorage).join());
  for (const work of ["out[i] = 5;", "Half written", '"next":{"part":1}']) expect(stored).toContain(work);
  await page.reload();
  expect(warnings).toHaveLength(1);
});

test("with blocked storage the work stays in the tab, which asks before it is closed", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await start(page);
  await edit(page, "5");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await choose(page, "Examples", /^Reduction/);
  await choose(page, "Drafts", /^scale.cu scale/);
  await expect(output(page)).toContainText("out = [5,");
  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asking).accept();
});

test("the frozen draft opens, beside entries that are damaged or newer", async ({ page }) => {
  await page.addInitScript((draft) => {
    localStorage.setItem("warpglass.draft.old", draft);
    localStorage.setItem("warpglass.draft.damaged", '{"version": 1, "document": {"files": 3');
    localStorage.setItem("warpglass.draft.newer", '{"version": 2}');
  }, frozen("draft-v1.json"));
  await start(page);
  await expect(output(page)).toContainText("out = [7, 7, 7]");
  await expect(page.getByRole("combobox", { name: "Lane" })).toHaveValue("2");
  await button(page, "Drafts").click();
  await expect(page.getByText("1 more draft was saved by a newer Warpglass")).toBeVisible();
});

test("the frozen link opens at its step", async ({ page }) => {
  await start(page, `./${frozen("link-v1.txt")}`);
  await expect(output(page)).toContainText("out = [0, 8, 16, 24, 32, ..., 1504, 1512]");
  await expect(picture(page)).toContainText("lane 3 reads in[792]");
  await expect(page.locator(".current-access")).toHaveText("in[i * STRIDE]");
});

test("a link that was cut short says so, and leaves the draft open", async ({ page }) => {
  await start(page);
  await edit(page, "6");
  await page.goto(`./${frozen("link-v1.txt").slice(0, 200)}`);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await button(page, "Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(output(page)).toContainText("out = [6,");
});

test("a link that the engine did not arrive for opens on a reload", async ({ page, context }) => {
  await context.route("**/worker.js", (route) => route.abort(), { times: 1 });
  await page.goto(`./${frozen("link-v1.txt")}`);
  await expect(page.getByRole("alert")).toContainText("The link could not be opened");
  await page.reload();
  await expect(output(page)).toContainText("out = [0, 8, 16");
});
