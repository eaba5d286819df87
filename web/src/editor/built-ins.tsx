// Completes CUDA's built-in names, and explains them on hover.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import { Words } from "../i18n/words.tsx";
import { isProse } from "./cuda.ts";

/** Each name's sentence is `built-in-NAME` in the catalogue. */
const SIGNATURES = new Map(
  Object.entries({
    __global__: "__global__ void kernel(...)",
    __device__: "__device__",
    __host__: "__host__",
    __shared__: "__shared__ float tile[32];",
    __constant__: "__constant__ float mask[9];",
    __managed__: "__managed__ int total;",
    __restrict__: "float* __restrict__ p",
    __launch_bounds__: "__launch_bounds__(maxThreads)",
    threadIdx: "uint3 threadIdx",
    blockIdx: "uint3 blockIdx",
    blockDim: "dim3 blockDim",
    gridDim: "dim3 gridDim",
    warpSize: "int warpSize",
    dim3: "dim3(x = 1, y = 1, z = 1)",
    __syncthreads: "void __syncthreads()",
    __syncwarp: "void __syncwarp(unsigned mask = 0xffffffff)",
    __threadfence: "void __threadfence()",
    __shfl_sync: "T __shfl_sync(unsigned mask, T value, int lane)",
    __shfl_down_sync: "T __shfl_down_sync(unsigned mask, T value, unsigned delta)",
    __shfl_up_sync: "T __shfl_up_sync(unsigned mask, T value, unsigned delta)",
    __shfl_xor_sync: "T __shfl_xor_sync(unsigned mask, T value, int laneMask)",
    __ballot_sync: "unsigned __ballot_sync(unsigned mask, int test)",
    __all_sync: "int __all_sync(unsigned mask, int test)",
    __any_sync: "int __any_sync(unsigned mask, int test)",
    __activemask: "unsigned __activemask()",
    __popc: "int __popc(unsigned bits)",
    atomicAdd: "T atomicAdd(T* address, T value)",
    atomicSub: "T atomicSub(T* address, T value)",
    atomicMin: "T atomicMin(T* address, T value)",
    atomicMax: "T atomicMax(T* address, T value)",
    atomicExch: "T atomicExch(T* address, T value)",
    atomicCAS: "T atomicCAS(T* address, T expected, T value)",
    cudaMalloc: "cudaMalloc(void** pointer, size_t bytes)",
    cudaMallocManaged: "cudaMallocManaged(void** pointer, size_t bytes)",
    cudaMallocHost: "cudaMallocHost(void** pointer, size_t bytes)",
    cudaFree: "cudaFree(void* pointer)",
    cudaMemcpy: "cudaMemcpy(void* to, const void* from, size_t bytes, kind)",
    cudaMemcpyAsync: "cudaMemcpyAsync(to, from, bytes, kind, stream)",
    cudaMemcpyToSymbol: "cudaMemcpyToSymbol(variable, const void* from, size_t bytes)",
    cudaMemset: "cudaMemset(void* pointer, int byte, size_t bytes)",
    cudaMemcpyHostToDevice: "cudaMemcpyKind",
    cudaMemcpyDeviceToHost: "cudaMemcpyKind",
    cudaMemcpyDeviceToDevice: "cudaMemcpyKind",
    cudaDeviceSynchronize: "cudaDeviceSynchronize()",
    cudaGetLastError: "cudaError_t cudaGetLastError()",
    cudaGetErrorString: "const char* cudaGetErrorString(cudaError_t error)",
    cudaSuccess: "cudaError_t",
    cudaGetDeviceProperties: "cudaGetDeviceProperties(cudaDeviceProp* properties, int device)",
    cudaEventCreate: "cudaEventCreate(cudaEvent_t* event)",
    cudaEventRecord: "cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0)",
    cudaEventSynchronize: "cudaEventSynchronize(cudaEvent_t event)",
    cudaEventElapsedTime: "cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end)",
    cudaStreamCreate: "cudaStreamCreate(cudaStream_t* stream)",
    cudaStreamSynchronize: "cudaStreamSynchronize(cudaStream_t stream)",
  }),
);

function explanation(name: string): HTMLElement {
  const element = document.createElement("div");
  element.className = "built-in";
  render(
    <>
      <pre>{SIGNATURES.get(name)}</pre>
      <Words code={`built-in-${name}`} />
    </>,
    element,
  );
  return element;
}

const COMPLETIONS: Completion[] = [...SIGNATURES.keys()].map((label) => ({ label, info: () => explanation(label) }));

/** Waits for three letters, so that Enter after a short name such as `i` or `b` is never taken as a choice. */
function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\w.]+/);
  const from = word?.from ?? context.pos;
  const typed = word?.text.toLowerCase() ?? "";
  if ((typed.length < 3 && !context.explicit) || isProse(context.state, context.pos, -1)) return null;
  const options = COMPLETIONS.filter(({ label }) =>
    [label, label.replace(/^__/, "")].some((name) => name.toLowerCase().startsWith(typed)),
  );
  return { from, options, filter: false };
}

function hover(editor: EditorView, at: number): Tooltip | null {
  const word = editor.state.wordAt(at);
  const name = word && editor.state.sliceDoc(word.from, word.to);
  if (!name || !SIGNATURES.has(name) || isProse(editor.state, word.from, 1)) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: explanation(name) }) };
}

export function builtIns(): Extension {
  return [autocompletion({ override: [complete], icons: false }), hoverTooltip(hover, { hoverTime: 500 })];
}
