// With cuda_fp16.h in scope, shuffles and math on ordinary types still choose their own overloads.
#include <cstdio>
#include <cuda_fp16.h>

enum Shade { DARK = 2 };

__global__ void mix() {
    int lane = threadIdx.x, distance = 1;
    float f = __shfl_down_sync(0xffffffff, lane * 0.1f, distance) + __shfl_up_sync(0xffffffff, lane, distance);
    double d = __shfl_xor_sync(0xffffffff, lane * 1e-9, 1u) + __shfl_sync(0xffffffff, (short)lane, threadIdx.x / 2);
    half h = __shfl_down_sync(0xffffffff, __float2half(f), distance);
    half2 pair = __shfl_up_sync(0xffffffff, __floats2half2_rn(lane, -lane), 2);
    if (lane == 5) printf("%.7f %.10f %g %g %d %d\n", f, d, (float)h, __high2float(pair), __hadd(lane, 8), DARK + lane);
}

int main() {
    mix<<<1, 32>>>();
    cudaDeviceSynchronize();
    return 0;
}
