// Fetches the engine, in the two parts that engine-parts.mjs makes of it.
import init from "warpglass-wasm";
import { XzReadableStream } from "xz-decompress";

type Part = "first" | "rest";

async function download(part: Part): Promise<ReadableStream<Uint8Array>> {
  const { ok, status, body, url } = await fetch(new URL(`./engine-${part}.wasm.xz`, import.meta.url));
  if (!ok || !body) throw new Error(`${url}: ${status}`);
  return body;
}

function unpack(packed: ReadableStream<Uint8Array>): Response {
  return new Response(new XzReadableStream(packed), { headers: { "Content-Type": "application/wasm" } });
}

/** The engine can be called from then on, but traps if it reaches a function of the other part. */
export async function loadFirstPart(): Promise<unknown> {
  return init({ module_or_path: unpack(await download("first")) });
}

export async function loadRest(firstPart: Promise<unknown>): Promise<void> {
  const [primary, packed] = await Promise.all([firstPart, download("rest")]);
  await WebAssembly.instantiateStreaming(unpack(packed), { primary: primary as WebAssembly.ModuleImports });
}

export function loadEngine(): Promise<void> {
  return loadRest(loadFirstPart());
}
