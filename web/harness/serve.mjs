import path from "node:path";
import * as esbuild from "esbuild";

export const dist = path.join(import.meta.dirname, "../../dist");

/**
 * Serves dist/ on a free loopback port, at `WARPGLASS_URL`.
 * @returns {Promise<() => Promise<void>>} What stops the server.
 */
export default async function serve() {
  const context = await esbuild.context({});
  const { port } = await context.serve({ servedir: dist, host: "127.0.0.1", port: 0 });
  process.env.WARPGLASS_URL = `http://127.0.0.1:${port}/`;
  return () => context.dispose();
}
