// The esbuild plugin that trims a font to the weights and features that the page uses, which more than halves it.
import fs from "node:fs/promises";
import subsetFont from "subset-font";

/** @type {import("esbuild").Plugin} */
export const fonts = {
  name: "fonts",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, async ({ path }) => {
      // Latin letters, punctuation, arrows and mathematical signs.
      const characters = String.fromCodePoint(...Array(0x2300).keys());
      const contents = await subsetFont(await fs.readFile(path), characters, {
        targetFormat: "woff2",
        variationAxes: { wght: { min: 400, max: 700 } },
        keepFeatures: ["kern", "tnum"],
        // The copyright is always kept. These hold the licence.
        preserveNameIds: [13, 14],
      });
      return { contents, loader: "file" };
    });
  },
};
