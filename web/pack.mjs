// Packs dist/ as target/warpglass-site.zip, with the licences of all that it holds.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";

const root = path.join(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

function npmPackages() {
  const { packages } = JSON.parse(read(root, "web/package-lock.json"));
  return Object.entries(packages)
    .filter(([folder, { dev, optional, devOptional }]) => folder && !dev && !optional && !devOptional)
    .map(([folder, { license }]) => ({
      name: folder.split("node_modules/").at(-1),
      license,
      folder: path.join(root, "web", folder),
    }));
}

/** Those that the workspace's wasm modules link. */
function crates() {
  const flags = ["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
  const { packages, resolve } = JSON.parse(execFileSync("cargo", flags, { cwd: root, maxBuffer: 1 << 28 }));
  const is = (kind, { targets }) => targets.some((target) => target.kind.includes(kind));
  const linked = new Set(packages.filter((it) => !it.source && is("cdylib", it)));
  for (const { id } of linked) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      const used = packages.find((it) => it.id === pkg);
      if (dep_kinds.some(({ kind }) => !kind) && !is("proc-macro", used)) linked.add(used);
    }
  }
  return [...linked].filter((it) => it.source).map((it) => ({ ...it, folder: path.dirname(it.manifest_path) }));
}

/** Each text once, under the names of the packages that have it. */
function licences() {
  const users = new Map([[read(root, "LICENSE").trim(), new Set(["Warpglass"])]]);
  for (const { name, license, folder } of [...npmPackages(), ...crates()]) {
    const files = fs.readdirSync(folder, { withFileTypes: true });
    const texts = files.filter((it) => it.isFile() && /^licen[cs]e/i.test(it.name)).map((it) => read(folder, it.name));
    for (const text of texts.length > 0 ? texts.map((text) => text.trim()) : [license]) {
      users.set(text, (users.get(text) ?? new Set()).add(name));
    }
  }
  return [...users].map(([text, names]) => `==== ${[...names].join(", ")}\n\n${text}\n`).join("\n");
}

const files = { "licenses.txt": Buffer.from(licences()) };
for (const name of fs.readdirSync(dist, { recursive: true }).sort()) {
  const file = path.join(dist, name);
  if (fs.statSync(file).isFile()) files[name.replaceAll(path.sep, "/")] = fs.readFileSync(file);
}
// The files are dated now. With a fixed date, a server would tell browsers that a new index.html had not changed.
const archive = zipSync(files, { mtime: new Date() });
fs.writeFileSync(path.join(root, "target/warpglass-site.zip"), archive);
console.log(`target/warpglass-site.zip: ${Object.keys(files).length} files, ${Math.round(archive.length / 1e3)} kB`);
