import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { withWebGpu } from "../../web/harness/chromium.mjs";
import {
  button,
  expect,
  expectAccessible,
  field,
  openTab,
  paste,
  patchWorker,
  picture,
  share,
  start,
  test,
} from "./playground.ts";
import { randomProgram } from "./random-kernels.ts";

test.use({ launchOptions: withWebGpu });

const COPY = `__global__ void copy(const float* in, float* out, int n) {
  const int stride = 2;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i * stride];
}`;

const TWO_KERNELS = `#include <cstdio>
__global__ void grow(int* values) { values[threadIdx.x] += 20; }
__global__ void show(int* values) { printf("seen %d\\n", values[0]); }
int main() {
  int *values, first;
  cudaMalloc(&values, 128);
  cudaMemset(values, 0, 128);
  grow<<<1, 32>>>(values);
  grow<<<1, 32>>>(values);
  show<<<1, 1>>>(values);
  cudaMemcpy(&first, values, 4, cudaMemcpyDeviceToHost);
  printf("copied %d\\n", first);
  cudaFree(values);
}`;

const tab = (page: Page) => page.locator(".my-gpu");

async function open(page: Page, source: string, kernel: string) {
  await start(page);
  await paste(page, source);
  await expect(page.locator("footer, .transport").first()).toContainText(kernel);
  await openTab(page, "My GPU");
}

test("a link loads and runs nothing until a click, which measures the launch", async ({ page }) => {
  await open(page, COPY, "copy");
  const link = await share(page);
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto("about:blank");
  await page.goto(link);
  await expect(field(page, "stride on my GPU")).toHaveValue("2");
  await openTab(page, "Profile");
  const card = picture(page).locator(".measured-card");
  await expect(card).toContainText("Not measured");
  expect(fetched.filter((url) => /gpu-worker|wasm-gpu/.test(url))).toEqual([]);
  await button(page, "Run on my GPU").click();
  await expect(card).toContainText(/\d [µm]s.*GB\/s.*Measured with WebGPU.*Software, not a GPU: .*swiftshader/i);
});

test("the GPU runs a larger size, is checked and swept, and shows its WGSL", async ({ page }) => {
  await open(page, COPY, "copy");
  await field(page, "n on my GPU").fill("100000");
  await button(page, "Run on my GPU").click();
  await expect(tab(page)).toContainText("199998]");
  await expect(tab(page)).toContainText(/With n = 100000.*runs from the same inputs/);
  await button(page, "Check against the simulator").click();
  await expect(tab(page)).toContainText("agree exactly");
  await field(page, "Its values").fill("1, 4");
  await button(page, "Sweep").click();
  await expect(page.locator(".sweep-plot li")).toHaveText([/^1[\d.]+ [µm]s$/, /^4[\d.]+ [µm]s$/]);
  await page.locator(".shader").getByRole("button", { name: "Line 4" }).last().click();
  await expect(page.locator(".shader .shown").last()).toContainText("out");
  await expectAccessible(page, ".my-gpu");
});

test("an endless kernel leaves the GPU, and the run can be stopped", async ({ page }) => {
  await open(
    page,
    "__global__ void spin(unsigned* out) {\n  for (unsigned i = 0; i != 1; i += 2) *out += i;\n}\nint main() { unsigned* out; cudaMalloc(&out, 4); cudaMemset(out, 0, 4); spin<<<1, 1>>>(out); cudaDeviceSynchronize(); }",
    "",
  );
  await button(page, "Run on my GPU").click();
  await expect(tab(page).locator(".remark")).toContainText(/spin ran in the simulator.*Line 2/);
  await tab(page).getByRole("button", { name: "Stop" }).click();
  await expect(tab(page).getByRole("status")).toHaveText("Stopped.");
});

/** Each is put before the worker's own code, to stand for a GPU that misbehaves. */
const MISHAPS: [string, string, RegExp][] = [
  ["a kernel that cannot be translated", "", /show ran in the simulator.*printf.*Line 3/],
  ["no adapter", "GPU.prototype.requestAdapter = async () => null;", /finds no GPU/],
  [
    "a refused shader",
    `const make = GPUDevice.prototype.createShaderModule;
     GPUDevice.prototype.createShaderModule = function () { return make.call(this, { code: "?" }); };`,
    /grow ran in the simulator.*WebGPU refused it/,
  ],
  [
    "a failed allocation",
    `const { createBuffer, popErrorScope } = GPUDevice.prototype;
     let isFull = false;
     GPUDevice.prototype.createBuffer = function (buffer) {
       isFull ||= buffer.size === 128;
       return createBuffer.call(this, buffer);
     };
     GPUDevice.prototype.popErrorScope = function () {
       const error = isFull && new GPUOutOfMemoryError("full");
       isFull = false;
       return popErrorScope.call(this).then((real) => error || real);
     };`,
    /grow ran in the simulator.*too little free memory/,
  ],
  [
    "a device that is lost while it holds the only copy",
    `const make = GPUDevice.prototype.createBuffer;
     GPUDevice.prototype.createBuffer = function (buffer) {
       if (buffer.size === 128 && buffer.usage & GPUBufferUsage.MAP_READ) this.destroy();
       return make.call(this, buffer);
     };`,
    /connection to the GPU was lost/,
  ],
];

test("each mishap gives a message and the simulator's result", async ({ page }) => {
  await open(page, TWO_KERNELS, "grow");
  for (const [name, patch, message] of MISHAPS) {
    await test.step(name, async () => {
      await patchWorker(page, "gpu-worker", patch);
      await button(page, "Run on my GPU").click();
      await expect(tab(page).locator(".remark").first()).toContainText(message);
      await expect(tab(page).locator(".printed pre")).toHaveText("seen 40\ncopied 40\n");
    });
  }
});

test("runs are timed without timestamps or with coarse ones, and leave the result of one", async ({ page }) => {
  await open(page, TWO_KERNELS, "grow");
  await patchWorker(
    page,
    "gpu-worker",
    `Object.defineProperty(GPUAdapter.prototype, "features", { get: () => new Set() });`,
  );
  await button(page, "Run on my GPU").click();
  await expect(tab(page).locator(".measured-card")).toContainText("offers no timer");
  await expect(tab(page).locator(".printed pre")).toHaveText("seen 40\ncopied 40\n");
  // The flag that gives us an adapter also turns Chromium's own coarsening off. Timestamps follow 16 bytes of status.
  const coarsen = `const map = GPUBuffer.prototype.getMappedRange;
    GPUBuffer.prototype.getMappedRange = function (...range) {
      const bytes = map.apply(this, range);
      const stamps = new BigUint64Array(bytes, 16, this.size > 128 ? undefined : 0);
      stamps.set(stamps.map((stamp) => stamp - (stamp % 1000000000n)));
      return bytes;
    };`;
  await patchWorker(page, "gpu-worker", coarsen);
  await button(page, "Run on my GPU").click();
  await expect(tab(page).locator(".measured-card")).toContainText(/The mean of .* moves in steps of/);
});

function programs(...folders: string[]) {
  return folders.flatMap((folder) => {
    const place = path.join(test.info().config.rootDir, "../..", folder);
    const names = fs.readdirSync(place).filter((name) => name.endsWith(".cu"));
    return names.map((name) => ({ name, text: fs.readFileSync(path.join(place, name), "utf8") }));
  });
}

/** Has the page's own GPU worker go through the programs, and Chromium compile each shader that it made. */
async function attempt(page: Page, goal: "check" | "read", files: { name: string; text: string }[]) {
  await page.goto("./");
  return page.evaluate(
    async ({ goal, files }) => {
      const main = document.querySelector<HTMLScriptElement>("script[src]").src;
      const worker = new Worker(new URL("gpu-worker.js", main), { type: "module" });
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      const tally = { launches: 0, translated: 0, onGpu: 0, faults: [] as string[] };
      for (const file of files) {
        worker.postMessage({ document: { files: [file] }, goal, launch: 999 });
        const { report } = await new Promise<{ report }>((resolve, reject) => {
          worker.onerror = () => reject(new Error(file.name));
          worker.onmessage = ({ data }) => (data.type === "died" ? worker.onerror(data) : data.isLast && resolve(data));
        });
        for (const parts of report.shaders) {
          const module = device.createShaderModule({ code: parts.map((part) => part.text).join("") });
          const errors = (await module.getCompilationInfo()).messages.filter(({ type }) => type === "error");
          tally.faults.push(...errors.map((error) => `${file.name}: ${error.message}`));
        }
        for (const { message } of report.notes) {
          const text = JSON.stringify(message);
          const { wrong, values } = Object.fromEntries(message.arguments);
          // Near the edge of the set, one rounding changes how many turns a point takes to escape.
          if (file.name === "mandelbrot.cu" && wrong < values / 1000) continue;
          if (/webgpu-(differs|reason-(refused|lost|no-adapter))/.test(text))
            tally.faults.push(`${file.name}: ${text}`);
        }
        tally.launches += report.launches.length;
        tally.translated += report.launches.filter((launch) => launch.shader !== undefined).length;
        tally.onGpu += report.launches.filter((launch) => launch.onGpu).length;
      }
      return tally;
    },
    { goal, files },
  );
}

test("the examples give the same arrays on WebGPU as in the interpreter", async ({ page }) => {
  test.slow();
  const { launches, onGpu, faults } = await attempt(page, "check", programs("web/content/examples", "tests/webgpu"));
  expect(faults).toEqual([]);
  expect(onGpu / launches).toBeGreaterThan(0.8);
});

test("Chromium compiles the shaders of every recorded program", async ({ page }) => {
  test.slow();
  const files = programs("tests/hardware/counters", "tests/hardware/programs");
  const { launches, translated, faults } = await attempt(page, "read", files);
  expect(faults).toEqual([]);
  expect(translated / launches).toBeGreaterThan(0.5);
});

test("random kernels give the same arrays on WebGPU as in the interpreter", async ({ page }) => {
  test.slow();
  const files = Array.from({ length: 12 }, (_, seed) => randomProgram(seed));
  const { launches, onGpu, faults } = await attempt(page, "check", files);
  expect(faults).toEqual([]);
  expect(onGpu).toBe(Math.max(launches, files.length));
});
