// Cuts the engine in two, so that the opening picture waits only for the functions that the first examples call, and
// packs both parts with xz, which is a quarter smaller than gzip and needs nothing of the host.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import lzma from "lzma-native";
import { loadContent } from "./content.mjs";

const EMPTY_MODULE = Buffer.from("\0asm\x01\0\0\0");
const WASM_PAGE_BYTES = 65_536;
/** A profile takes four bytes a function. */
const PROFILE_PAGES = 16;
const BUDGET = 1_000_000;

/** Does what the page does up to its first picture. */
function draw(engine, document) {
  const playground = new engine.Playground(document, "check");
  while (playground.advance(BUDGET));
  playground.report();
  const { tab = "threads", launch = 0, options = {}, selection = null } = document.view ?? {};
  while (playground.inspect({ tab, launch, options, selection, known: [] }, BUDGET).kind === "working");
  playground.free();
}

/** Which functions the gallery's first shelf calls. */
async function profile(glue, instrumented) {
  const engine = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
  const { memory, __write_profile } = engine.initSync({ module: instrumented });
  for (const { document } of loadContent().gallery[0].examples) draw(engine, JSON.parse(JSON.stringify(document)));
  const start = memory.grow(PROFILE_PAGES) * WASM_PAGE_BYTES;
  return new Uint8Array(memory.buffer, start, __write_profile(start, PROFILE_PAGES * WASM_PAGE_BYTES));
}

async function split(module, glue) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "warpglass-"));
  const wasmSplit = (...flags) => execFileSync(process.env.WASM_SPLIT, [module, ...flags], { cwd: folder });
  const read = (name) => fs.readFileSync(path.join(folder, name));
  try {
    wasmSplit("--instrument", "--output", "instrumented");
    fs.writeFileSync(path.join(folder, "profile"), await profile(glue, read("instrumented")));
    // Without placeholders, calling a function that has yet to arrive is a trap.
    wasmSplit("--profile", "profile", "--no-placeholders", "--primary-output", "first", "--secondary-output", "rest");
    return { first: read("first"), rest: read("rest") };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** The files that src/engine/load.ts fetches. Unless `WASM_SPLIT` names that tool, the first part is the whole. */
export async function engineParts(bindings, { release }) {
  const module = path.join(bindings, "warpglass-wasm_bg.wasm");
  const parts = process.env.WASM_SPLIT
    ? await split(module, fs.readFileSync(path.join(bindings, "warpglass-wasm.js"), "utf8"))
    : { first: fs.readFileSync(module), rest: EMPTY_MODULE };
  const pack = async ([name, bytes]) => ({
    path: `engine-${name}.wasm.xz`,
    contents: await lzma.compress(bytes, { preset: release ? 6 : 1, check: lzma.CHECK_CRC32 }),
  });
  return Promise.all(Object.entries(parts).map(pack));
}
