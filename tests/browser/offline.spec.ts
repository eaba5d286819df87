import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { button, choose, code, expect, paste, picture, start, test } from "./playground.ts";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

test.use({ serviceWorkers: "allow" });

test("after one visit the page works with its server gone, and a new release waits to be accepted", async ({
  page,
}) => {
  let release = 1;
  const server = http.createServer((request, response) => {
    const name = request.url?.replace("/course/", "") || "index.html";
    const file = path.join(__dirname, "../../dist", name);
    if (!fs.existsSync(file)) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.write(fs.readFileSync(file));
    response.end(name === "service-worker.js" ? `// ${release}` : "");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    await start(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/course/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const devTools = await page.context().newCDPSession(page);
    expect((await devTools.send("Page.getAppManifest")).errors).toEqual([]);

    await paste(page, "__global__ void kept(int* a) { a[threadIdx.x] = 1; }");
    await page.evaluate(() => document.body.setAttribute("data-first-load", ""));
    release = 2;
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByText("A new version of Warpglass is ready.")).toBeVisible();
    await expect(page.locator("body[data-first-load]")).toBeAttached();
    await button(page, "Reload now").click();
    await expect(page.locator("body[data-first-load]")).not.toBeAttached();
    await expect(code(page)).toContainText("kept");
  } finally {
    server.close();
    server.closeAllConnections();
  }
  await page.reload();
  await expect(picture(page)).toBeVisible();
  await choose(page, "Lessons", /Bank conflicts/);
  await expect(page.getByRole("complementary")).toContainText("Bank conflicts");
  await button(page, "中文").click();
  await expect(page.getByRole("tab", { name: "线程" })).toBeVisible();
});
