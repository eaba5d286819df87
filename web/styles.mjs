// The esbuild plugin that lets a style sheet come with the code that imports it. Left alone, esbuild also puts the
// sheets of everything that loads on demand into main.css.
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";

const ENTRY = "src/main.tsx";

/** The sheets that the page's first scripts do not import, in the order in which main.css would have them. */
async function laterSheets() {
  const { metafile } = await esbuild.build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [ENTRY],
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    packages: "external",
    loader: { ".css": "empty" },
    logLevel: "error",
  });
  const reach = (file, follows, seen = new Set()) => {
    if (seen.has(file)) return seen;
    seen.add(file);
    for (const next of metafile.inputs[file]?.imports.filter(follows) ?? []) reach(next.path, follows, seen);
    return seen;
  };
  const first = reach(ENTRY, ({ kind }) => kind !== "dynamic-import");
  const later = [...reach(ENTRY, () => true)].filter((file) => file.endsWith(".css") && !first.has(file));
  return later.map((file) => path.join(import.meta.dirname, file));
}

/** @type {import("esbuild").Plugin} */
export const styles = {
  name: "styles",
  async setup(build) {
    const later = await laterSheets();
    const adopter = JSON.stringify(path.join(import.meta.dirname, "src/ui/adopt.ts"));
    build.onLoad({ filter: /\.css$/ }, async ({ path: file }) => {
      if (!later.includes(file)) return undefined;
      const { minify } = build.initialOptions;
      const { code } = await esbuild.transform(fs.readFileSync(file), { loader: "css", charset: "utf8", minify });
      const contents = `import { adopt } from ${adopter}; adopt(${JSON.stringify(code)}, ${later.indexOf(file)});`;
      return { contents, loader: "js" };
    });
  },
};
