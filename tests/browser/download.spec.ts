// The first picture waits for no more than its budget, and programs that need the rest of the engine still run.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, openTab, output, paste, picture, share, start, test } from "./playground.ts";

const BUDGET = 900_000;
const REST = "**/engine-rest.wasm.xz";
const NEEDS_THE_REST = `#include <iostream>\nint main() { std::cout << "gamma " << tgamma(5.0); }`;

const dist = path.join(__dirname, "../../dist");
const assets = fs.readdirSync(dist).find((name) => name.startsWith("assets-"));
const isSplit = fs.statSync(path.join(dist, assets, "engine-rest.wasm.xz")).size > 1000;

test.skip(!isSplit && !process.env.CI, "this build has the whole engine in its first part");

test("everything that is fetched before the first picture fits the budget", async ({ page, context, baseURL }) => {
  const requests = [];
  context.on("requestfinished", (request) => requests.push(request));
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector('.picture-holder[aria-busy="false"]')) window.drawnAt ??= Date.now();
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  const rest = context.waitForEvent("requestfinished", (request) => request.url().includes("engine-rest"));
  await start(page);
  await rest;
  const drawnAt = await page.evaluate("drawnAt");
  const files = requests
    .filter((request) => request.timing().startTime < drawnAt)
    .map((request) => request.url().slice(baseURL.length) || "index.html");
  const sizes = [...new Set(files)].map((file) => [file, gzipSync(fs.readFileSync(path.join(dist, file))).length]);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.log(`${sizes.map(([file, bytes]) => `${bytes}\t${file}\n`).join("")}${total}\tin all, of ${BUDGET}`);
  expect(files.join()).toContain("engine-first");
  expect(total).toBeLessThanOrEqual(BUDGET);
});

test("a link fetches the whole engine at once, and starts it only once", async ({ page, context }) => {
  await start(page);
  await paste(page, NEEDS_THE_REST);
  await expect(output(page)).toContainText("gamma 24");
  const link = await share(page);
  const visitor = await context.newPage();
  let workers = 0;
  visitor.on("worker", () => workers++);
  await visitor.goto(link);
  await expect(output(visitor)).toContainText("gamma 24");
  expect(workers).toBe(1);
});

test("a program that needs the rest of the engine waits for it", async ({ page, context }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route(REST, async (route) => {
    await released;
    await route.continue();
  });
  await start(page);
  const replacement = page.waitForEvent("worker");
  await paste(page, NEEDS_THE_REST);
  await replacement;
  await expect(page.getByRole("alert")).toHaveCount(0);
  release();
  await expect(output(page)).toContainText("gamma 24");
});

test("a tab that needs the rest of the engine says when that cannot be had", async ({ page, context }) => {
  await context.route(REST, (route) => route.abort());
  await start(page);
  await openTab(page, "Profile");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await context.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(picture(page)).toContainText("Occupancy");
});
