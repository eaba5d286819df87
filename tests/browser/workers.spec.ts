// Each worker can fail to arrive, die, or run out of memory. The page says so, and starts another.
import {
  button,
  code,
  expect,
  openTab,
  output,
  paste,
  patchWorker,
  picture,
  retype,
  start,
  test,
} from "./playground.ts";

test("a worker that dies is replaced, and the text is kept", async ({ page }) => {
  await start(page);
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("the worker dies");
    });
  });
  await expect(page.getByRole("alert")).toContainText("Your code is safe");
  await retype(page, "out[i] =", "2 * in[i];", "3;");
  await expect(output(page)).toContainText("out = [3, 3");
});

test("an engine that runs out of memory is replaced, and the text is kept", async ({ page }) => {
  await patchWorker(
    page,
    "worker",
    `const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...all) => {
      const made = await instantiate(...all);
      self.memory ??= made.instance.exports.memory;
      return made;
    };`,
  );
  await start(page);
  // Takes every page that a module may have, without touching one.
  await page.workers()[0].evaluate("memory.grow(65536 - memory.buffer.byteLength / 65536)");
  const size = "(32 << 20)";
  await paste(
    page,
    `#include <stdio.h>\nint main() {\n  char* a = (char*)malloc(${size});\n  memset(a, 7, ${size});\n  printf("%d!", a[9]);\n}`,
  );
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await expect(code(page)).toContainText("memset(a, 7");
  await button(page, "Try again").click();
  await expect(output(page)).toContainText("7!");
});

for (const file of ["worker.js", "*.wasm.xz"]) {
  test(`the page says so when ${file} does not arrive, and can be typed in meanwhile`, async ({ page, context }) => {
    await context.route(`**/${file}`, (route) => route.abort());
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await retype(page, "out[i] =", "2 * in[i];", "3;");
    await context.unrouteAll();
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await expect(output(page)).toContainText("out = [3, 3");
  });
}

test("the workers of a pinned run, a comparison and a challenge can each be tried again", async ({ page, context }) => {
  const failsOnce = () => context.route("**/*worker.js", (route) => route.abort(), { times: 1 });
  await start(page);
  await failsOnce();
  await button(page, "Pin this run").click();
  await expect(page.getByRole("alert")).toContainText("The pinned run could not be replayed");
  await button(page, "Try again").click();
  await expect(page.locator(".side.pinned")).toContainText("768 threads");
  await button(page, "Unpin").click();

  await openTab(page, "Profile");
  await failsOnce();
  await button(page, "Compare GPUs").click();
  await expect(page.getByText("The comparison broke down")).toBeVisible();
  await button(page, "Compare GPUs").click();
  await expect(page.locator(".compare-gpus .time").first()).toBeVisible();

  await failsOnce();
  await page.goto("./#challenge=add");
  await expect(page.getByRole("alert")).toContainText("The check could not be run");
  await button(page, "Try again").click();
  await expect(page.locator(".goals .missed").first()).toBeVisible();
  await expect(picture(page)).toBeVisible();
});
