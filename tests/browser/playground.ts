// What a visitor does, as steps that the tests share.
import fs from "node:fs";
import zlib from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Fails any test in which a page throws, breaks its Content-Security-Policy, or reaches for another host. */
export const test = base.extend<{ faults: string[] }>({
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
      context.on(
        "request",
        (request) => /^http(?!:\/\/127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export const frozenPath = (name: string) => `${__dirname}/../frozen/${name}`;
export const frozen = (name: string) => fs.readFileSync(frozenPath(name), "utf8").trim();
export const link = (document: object) =>
  `./#v1=${zlib.deflateRawSync(JSON.stringify(document)).toString("base64url")}`;

export const code = (page: Page) => page.locator(".cm-content");
export const output = (page: Page) => page.getByRole("region", { name: "Output" });
export const picture = (page: Page) => page.locator('.picture-holder[aria-busy="false"]');
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const badge = (page: Page, line: string) => page.locator(".cm-line", { hasText: line }).locator(".line-note");

export async function start(page: Page, address = "./") {
  await page.goto(address);
  await expect(picture(page)).toBeVisible();
}

export async function paste(page: Page, text: string) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await code(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/** Types over the end of the line that holds `line`. */
export async function retype(page: Page, line: string, old: string, replacement: string) {
  await page.locator(".cm-line", { hasText: line }).click({ position: { x: 10, y: 8 } });
  await page.keyboard.press("End");
  for (const _ of old) await page.keyboard.press("Backspace");
  await page.keyboard.type(replacement);
}

export async function openTab(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
}

export async function choose(page: Page, menu: string | RegExp, item: string | RegExp) {
  await button(page, menu).click();
  await page.locator(".popover:popover-open").getByRole("button", { name: item }).first().click();
}

export async function share(page: Page) {
  await button(page, "Share").click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  await page.keyboard.press("Escape");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Gives the path of the file that the button saves. */
export async function download(page: Page, name: string) {
  const saved = page.waitForEvent("download");
  await button(page, name).click();
  return (await saved).path();
}

export async function expectAccessible(page: Page, part = "html") {
  // The legacy mode spares a second page for each check, and only leaves out frames of other origins.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .include(part)
    .analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
}

/** Runs some code in a worker before its own, to stand for another browser or GPU. */
export async function patchWorker(page: Page, script: string, patch: string) {
  await page.route(`**/${script}.js`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `{${patch}}\n${await response.text()}` });
  });
}
