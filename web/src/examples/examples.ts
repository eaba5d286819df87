import type { Document } from "warpglass-wasm";
import divergence from "../../content/examples/divergence.cu";
import dotProduct from "../../content/examples/dot_product.cu";
import matmulNaive from "../../content/examples/matmul_naive.cu";
import matmulTiled from "../../content/examples/matmul_tiled.cu";
import matrixAdd from "../../content/examples/matrix_add.cu";
import reduction from "../../content/examples/reduction.cu";
import scale from "../../content/examples/scale.cu";
import stridedCopy from "../../content/examples/strided_copy.cu";
import transposeNaive from "../../content/examples/transpose_naive.cu";
import transposeTiled from "../../content/examples/transpose_tiled.cu";
import vectorAdd from "../../content/examples/vector_add.cu";
import { open } from "../state/document.ts";

/** Its file is `ID.cu`, its title `example-ID` in the catalogue, and the line under that `example-ID-about`. */
export interface Example extends Pick<Document, "launch" | "view"> {
  id: string;
  text: string;
}

/** The page opens on the first. */
export const EXAMPLES: [Example, ...Example[]] = [
  {
    id: "scale",
    text: scale,
    launch: {
      kernel: "scale",
      block: [8, 8, 1],
      arguments: [
        { name: "W", value: 29 },
        { name: "H", value: 22 },
      ],
    },
    view: { selection: { block: [3, 2, 0], warp: 1, lane: 9 } },
  },
  {
    id: "vector_add",
    text: vectorAdd,
    launch: { kernel: "add", block: [64, 1, 1], arguments: [{ name: "n", value: 230 }] },
  },
  {
    id: "matrix_add",
    text: matrixAdd,
    launch: {
      kernel: "add",
      arguments: [
        { name: "cols", value: 56 },
        { name: "rows", value: 28 },
      ],
    },
  },
  {
    id: "strided_copy",
    text: stridedCopy,
    launch: { kernel: "copy", arguments: [{ name: "n", value: 1024 }] },
    view: { tab: "memory" },
  },
  {
    id: "transpose_naive",
    text: transposeNaive,
    launch: { kernel: "transpose", block: [32, 8, 1], arguments: [{ name: "N", value: 64 }] },
    view: { tab: "memory", selection: { block: [1, 2, 0], warp: 3, lane: 5 } },
  },
  {
    id: "transpose_tiled",
    text: transposeTiled,
    view: { tab: "memory", selection: { block: [1, 0, 0], warp: 3, lane: 5 } },
  },
  {
    id: "matmul_naive",
    text: matmulNaive,
    launch: { kernel: "matmul", arguments: [{ name: "N", value: 64 }] },
    view: { tab: "memory" },
  },
  { id: "matmul_tiled", text: matmulTiled, view: { tab: "memory" } },
  { id: "divergence", text: divergence, view: { tab: "divergence" } },
  {
    id: "reduction",
    text: reduction,
    view: {
      tab: "divergence",
      selection: { block: [0, 0, 0], warp: 0, lane: 12, step: { file: "reduction.cu", line: 12, visit: 2 } },
    },
  },
  { id: "dot_product", text: dotProduct },
];

export function openExample({ id, text, launch, view }: Example): void {
  open({ files: [{ name: `${id}.cu`, text }], launch, view }, { kind: "example", id });
}
