#pragma once

extern const __device__ uint3 threadIdx __attribute__((wg_thread_index));
extern const __device__ uint3 blockIdx __attribute__((wg_block_index));
extern const __device__ dim3 blockDim __attribute__((wg_block_size));
extern const __device__ dim3 gridDim __attribute__((wg_grid_size));
extern const __device__ int warpSize __attribute__((wg_warp_width));

__device__ int __wg_warp_width();
