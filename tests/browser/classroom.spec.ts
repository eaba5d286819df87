import type { Page } from "@playwright/test";
import {
  button,
  choose,
  code,
  expect,
  expectAccessible,
  field,
  output,
  paste,
  picture,
  share,
  start,
  test,
} from "./playground.ts";

const step = (page: Page) => page.getByRole("slider", { name: "Step" });

test.describe("a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("gets verdicts and compiler messages in Chinese, until the reader chooses English", async ({ page }) => {
    await start(page);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await expect(page.locator(".verdict h2")).toContainText("线程");
    await paste(page, "__global__ void k(int* a) { a[0] = missing; }");
    await expect(page.locator(".banner")).toContainText("missing 没有声明");
    await button(page, "EN").click();
    await expect(page.locator(".banner")).toContainText("missing is not declared");
    await page.reload();
    await expect(page.getByRole("tab", { name: "Threads" })).toBeVisible();
  });
});

test("presenting shows one picture at a time on a small projector, and follows a clicker", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await start(page);
  await button(page, "Present").click();
  await expect(page.locator(".stage-controls")).toContainText("1/3");
  await expect(button(page, "Share")).toBeHidden();
  await expect(page.locator(".formulas")).toBeHidden();
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".formulas")).toBeVisible();
  await expect(page.locator(".threads")).toBeHidden();
  const before = Number(await step(page).inputValue());
  await code(page).focus();
  await page.keyboard.press("PageUp");
  await expect(step(page)).toHaveValue(String(before - 1));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(1024);
  await page.keyboard.press("Escape");
  await expect(page.locator(".threads")).toBeVisible();
  await expect(button(page, "Present")).toBeFocused();
});

test("a presenter takes a lesson through, and calls up its text and the output", async ({ page }) => {
  const lesson = page.getByRole("complementary");
  await page.goto("./#lesson=first-kernel");
  await button(page, "Share").click();
  await button(page, "Link to this lesson instead").click();
  await expect(field(page, "Link")).toHaveValue(/\/#lesson=first-kernel$/);
  await page.keyboard.press("Escape");
  await button(page, "Present").click();
  await expect(button(page, "Share")).toBeHidden();
  await button(page, "None").click();
  await expect(page.locator(".problem")).toBeVisible();
  await expect(lesson).toBeHidden();
  await button(page, "Output").click();
  await expect(output(page)).toContainText("CPU is done");
  await button(page, "Lesson").click();
  await button(page, "Next part").click();
  await expect(lesson.getByText("Part 2 of 3")).toBeVisible();
});

test("a link becomes a QR code unless it is too long for one", async ({ page }) => {
  await start(page);
  await choose(page, "Share", "QR code");
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await page.keyboard.press("Escape");
  const noise = Array.from({ length: 900 }, (_, at) => Math.imul(at + 1, 0x9e3779b1).toString(36)).join("");
  await paste(page, `// ${noise}\n__global__ void k(int* a) { a[0] = 1; }`);
  await choose(page, "Share", "QR code");
  await expect(page.getByText("a QR code holds at most 2,953")).toBeVisible();
});

test("the snippet embeds a bare page that steps, and saves nothing", async ({ page }) => {
  await start(page);
  await choose(page, "Share", "Embed");
  const snippet = await field(page, "HTML for the frame").inputValue();
  await page.route("**/notes.html", (route) => route.fulfill({ contentType: "text/html", body: snippet }));
  await page.goto("./notes.html");
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".verdict h2")).toContainText("threads");
  await expect(frame.getByRole("banner")).toHaveCount(0);
  await frame.locator(".cm-content").pressSequentially("// a note\n");
  await frame.getByRole("tab", { name: "Memory" }).click();
  await expect(frame.locator(".verdict h2")).toContainText("sectors");
  await expect(frame.getByRole("link", { name: "Open in Warpglass" })).toHaveAttribute("href", /\/#v1=/);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")))).toEqual([]);
});

test("the released embed parameter still opens", async ({ page }) => {
  await start(page);
  const { hash } = new URL(await share(page));
  await start(page, `./?embed=picture${hash}`);
  await expect(code(page)).toBeHidden();
  await start(page, `./?embed=code${hash}`);
  await expect(code(page)).toBeVisible();
});

test("on a phone the launch and the output are sheets under the picture", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await start(page);
  await expect(output(page)).toBeHidden();
  await button(page, "Output").click();
  await expect(output(page)).toBeVisible();
  await expect(picture(page)).toBeVisible();
  await button(page, /^scale, block \(3, 2\), warp 1/).click();
  await page.getByRole("combobox", { name: "Warp" }).selectOption("0");
  await expect(button(page, /warp 0/)).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`no tab has an accessibility fault in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await start(page);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expectAccessible(page);
    await paste(
      page,
      `__global__ void k(float* a) {
        __shared__ float s[128];
        int t = threadIdx.x;
        if (t % 2) s[2 * t % 128] = a[4 * t];
        a[t] = s[t];
      }`,
    );
    await expect(page.getByRole("tab", { name: /Problems \d/ })).toBeVisible();
    await expectAccessible(page, ".source, .pane-bar");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(page.locator(".pane-body h2").first()).toBeAttached();
      await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      await expectAccessible(page, ".pane");
    }
  });
}

test("on a phone a lesson asks beside the code, and answers with the picture", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto("./#lesson=banks");
  await expect(code(page)).toBeVisible();
  await page.getByRole("complementary").getByText("32", { exact: true }).click();
  await expect(picture(page)).toBeVisible();
  await expect(code(page)).toBeHidden();
});
