// Keeps one whole release of the page in the browser. A newer one waits until a page accepts it, or all are closed.
import { clientsClaim } from "workbox-core";
import { addPlugins, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const FILES: PrecacheEntry[];
declare function skipWaiting(): Promise<void>;

interface Fetched {
  event: Event;
  request: Request;
  response: Response;
}

const ON_DEMAND = "warpglass-on-demand";

/**
 * While a release is being uploaded, or from a cache on the way, a host may still give the old page; and some answer
 * for a missing file with a page. Failing leaves the last release in use, and the browser tries again later.
 */
async function refuseStrangers({ event, request, response }: Fetched): Promise<Response> {
  if (event.type !== "install" || !response.headers.get("content-type")?.includes("text/html")) return response;
  const text = await response.clone().text();
  const isOurs = request.url.endsWith("/index.html")
    ? FILES.some(({ url }) => url.includes("/") && text.includes(url))
    : !text.trimStart().startsWith("<");
  if (!isOurs) throw new Error(`${request.url} is not of this release`);
  return response;
}

addPlugins([{ fetchDidSucceed: refuseStrangers }]);
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });
registerRoute(/\/assets-/, new CacheFirst({ cacheName: ON_DEMAND }));
addEventListener("activate", () => caches.delete(ON_DEMAND));
clientsClaim();
addEventListener("message", ({ data }) => data === "accept" && skipWaiting());
