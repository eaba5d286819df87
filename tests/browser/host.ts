// The site's archive on a plain static host, under a sub-path.
import { createHash } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import { unzipSync } from "fflate";
import { test as base } from "./playground.ts";

const FOLDER = "/~teacher/gpu%20course/";
/** All that a browser insists on. Anything else, wasm included, is served with no type. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export type Release = Record<string, Uint8Array>;

export const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();
export const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
export const assetsOf = (release: Release) => textOf(release["index.html"]).match(/assets-\w+/)[0];

/** What a build would give after a change: the assets in another folder, and a page and a service worker that name it. */
export function nextRelease(release: Release): Release {
  const renamed = (text: string) => text.replaceAll(assetsOf(release), "assets-0123456789ab");
  const page = Buffer.from(renamed(textOf(release["index.html"])));
  const worker = renamed(textOf(release["service-worker.js"])).replace(digest(release["index.html"]), digest(page));
  const files = Object.fromEntries(Object.entries(release).map(([name, bytes]) => [renamed(name), bytes]));
  return { ...files, "index.html": page, "service-worker.js": Buffer.from(worker) };
}

class Host {
  files: Release = unzipSync(fs.readFileSync(path.join(__dirname, "../../target/warpglass-site.zip")));
  /** What was asked for and is not there. */
  missing: string[] = [];
  url = "";

  // As on GitHub Pages, a browser may keep every file for ten minutes without asking.
  readonly server = http.createServer((request, response) => {
    const [address] = request.url.split("?");
    const name = address.slice(FOLDER.length) || "index.html";
    const bytes = address.startsWith(FOLDER) && this.files[name];
    if (!bytes) this.missing.push(address);
    const type = TYPES[path.extname(name)];
    response.writeHead(
      bytes ? 200 : 404,
      bytes ? { "cache-control": "max-age=600", ...(type && { "content-type": type }) } : {},
    );
    response.end(bytes || "");
  });

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export const test = base.extend<{ host: Host }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = new Host();
    await new Promise<void>((listening) => host.server.listen(0, "127.0.0.1", listening));
    host.url = `http://127.0.0.1:${(host.server.address() as AddressInfo).port}${FOLDER}`;
    await use(host);
    host.stop();
  },
});
