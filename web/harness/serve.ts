import path from "node:path";
import * as esbuild from "esbuild";

/** Serves dist/ on a free loopback port for the length of a Playwright run. */
export default async function serve(): Promise<() => Promise<void>> {
  const context = await esbuild.context({});
  const servedir = path.join(import.meta.dirname, "../../dist");
  const { port } = await context.serve({ servedir, host: "127.0.0.1", port: 0 });
  process.env.WARPGLASS_URL = `http://127.0.0.1:${port}/`;
  return () => context.dispose();
}
