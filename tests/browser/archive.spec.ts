// A second release over a cached first one.
import type { Page } from "@playwright/test";
import { assetsOf, digest, nextRelease, test, textOf } from "./host.ts";
import { button, expect, openTab, picture, start } from "./playground.ts";

/** The folders of all the assets that the page has loaded. */
function foldersUsed(page: Page) {
  return page.evaluate(() => {
    const names = performance.getEntriesByType("resource").map((entry) => entry.name);
    return [...new Set(names.flatMap((name) => name.match(/assets-\w+/) ?? []))];
  });
}

test("all that changes between releases is in the hashed folder, or has its hash in the service worker", ({ host }) => {
  const worker = textOf(host.files["service-worker.js"]);
  const unhashed = Object.keys(host.files).filter((name) => !name.startsWith(`${assetsOf(host.files)}/`));
  expect(unhashed.filter((name) => !worker.includes(digest(host.files[name]))).sort()).toEqual([
    "licenses.txt",
    "service-worker.js",
  ]);
  for (const name of ["Warpglass", "preact", "@fontsource-variable/inter", "libm", "wgpu"]) {
    expect(textOf(host.files["licenses.txt"])).toMatch(new RegExp(`^====.* ${name}(,|$)`, "m"));
  }
});

test("with only the browser's cache, a page keeps to one release, and a reload brings the next", async ({
  page,
  host,
}) => {
  const first = assetsOf(host.files);
  await start(page, host.url);
  await openTab(page, "Debugger");
  await expect(page.getByRole("tabpanel")).toContainText("threadIdx.x");
  expect(host.missing).toEqual([]);
  host.files = nextRelease(host.files);

  await page.goto("about:blank");
  await start(page, host.url);
  await openTab(page, "My GPU");
  await expect(page.getByText(/could not be downloaded/)).toBeVisible();
  expect(await foldersUsed(page)).toEqual([first]);

  await page.reload();
  await expect(page.getByRole("region", { name: "Output" })).toContainText("out = [");
  expect(await foldersUsed(page)).toEqual([assetsOf(host.files)]);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a release is taken only whole, even from a host that still gives the old page", async ({ page, host }) => {
    const [first, second] = [host.files, nextRelease(host.files)];
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready)
          .update()
          .then(() => navigator.serviceWorker.ready);
        while (installing.state === "installing") await new Promise((changed) => (installing.onstatechange = changed));
        return installing.state;
      });
    await start(page, host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    host.files = { ...second, "index.html": first["index.html"] };
    expect(await update()).toBe("redundant");
    host.files = second;
    expect(await update()).toBe("installed");

    await page.reload();
    await openTab(page, "Profile");
    await expect(picture(page)).toContainText("estimate");
    expect(await foldersUsed(page)).toEqual([assetsOf(first)]);

    await Promise.all([page.waitForEvent("load"), button(page, "Reload now").click()]);
    await expect(picture(page)).toBeVisible();
    expect(await foldersUsed(page)).toEqual([assetsOf(second)]);

    // A browser that is short of space may drop the files and keep the worker.
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await page.reload();
    await expect(picture(page)).toBeVisible();
  });
});
