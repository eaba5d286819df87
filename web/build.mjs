// Trunk's post-build hook: bundles the page and its worker around the wasm module that Trunk has staged.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { catalogue } from "./catalogue.mjs";
import { content } from "./content.mjs";
import { engineParts } from "./engine-parts.mjs";
import { fonts } from "./fonts.mjs";
import { styles } from "./styles.mjs";

const root = path.join(import.meta.dirname, "..");
const staging = process.env.TRUNK_STAGING_DIR;
const release = process.env.TRUNK_PROFILE === "release";
const bindings = path.join(root, "target/bindings");
const GPU_MODULE = "warpglass-wasm-gpu_bg.wasm";

/** Moves wasm-bindgen's output to where tsconfig.json looks for it. */
function takeBindings() {
  fs.rmSync(bindings, { recursive: true, force: true });
  fs.mkdirSync(bindings, { recursive: true });
  for (const name of fs.readdirSync(staging).filter((name) => name.startsWith("warpglass-wasm"))) {
    fs.copyFileSync(path.join(staging, name), path.join(bindings, name));
    fs.rmSync(path.join(staging, name));
  }
}

async function bundle() {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [
      "src/main.tsx",
      "src/worker.ts",
      "src/compare-worker.ts",
      "src/course-worker.ts",
      "src/gpu-worker.ts",
    ],
    outdir: staging,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    minify: release,
    sourcemap: !release,
    define: { WORKS_OFFLINE: String(!process.env.WARPGLASS_SERVING) },
    plugins: [catalogue, content, fonts, styles],
  });
  return outputFiles;
}

/** Trunk's reload script is inline, and its server fills in the address, so that no hash can name it. */
function withReloading(html) {
  return html.replace("script-src 'self'", "$& 'unsafe-inline'").replace("connect-src 'self'", "$& ws:");
}

/** Writes the files to a folder named by their content, so that a cache never mixes two releases. */
function publish(files) {
  const hash = files.reduce((hash, file) => hash.update(file.contents), createHash("sha256"));
  const folder = `assets-${hash.digest("hex").slice(0, 12)}`;
  fs.mkdirSync(path.join(staging, folder));
  for (const file of files) fs.writeFileSync(path.join(staging, folder, path.basename(file.path)), file.contents);
  const page = path.join(staging, "index.html");
  const html = fs.readFileSync(page, "utf8").replace(/"(main\.(?:js|css))"/g, `"${folder}/$1"`);
  fs.writeFileSync(page, process.env.WARPGLASS_SERVING ? withReloading(html) : html);
  return files.map((file) => `${folder}/${path.basename(file.path)}`);
}

/** The service worker stays beside the page, and changes with every file that it keeps. */
async function keepOffline(assets) {
  const unhashed = ["index.html", "app.webmanifest", "icon.svg"].map((url) => {
    const revision = createHash("sha256")
      .update(fs.readFileSync(path.join(staging, url)))
      .digest("hex");
    return { url, revision };
  });
  // The GPU runner is large, and is kept only once it has been asked for.
  const hashed = assets
    .filter((url) => !/\.map$|gpu-worker|wasm-gpu/.test(url))
    .map((url) => ({ url, revision: null }));
  await esbuild.build({
    absWorkingDir: import.meta.dirname,
    entryPoints: ["src/offline/service-worker.ts"],
    outdir: staging,
    bundle: true,
    minify: true,
    define: { FILES: JSON.stringify([...unhashed, ...hashed]), "process.env.NODE_ENV": '"production"' },
  });
}

takeBindings();
const gpuModule = { path: GPU_MODULE, contents: fs.readFileSync(path.join(bindings, GPU_MODULE)) };
// esbuild has printed its errors by the time that it throws.
const bundles = await bundle().catch(() => process.exit(1));
await keepOffline(publish([...(await engineParts(bindings, { release })), gpuModule, ...bundles]));
