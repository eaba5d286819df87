// half in directed conversions, comparisons, shuffles and atomics.
#include <cstdio>
#include <cuda_fp16.h>

__global__ void convert(float x) {
    half h = x;
    printf("%04x %04x %04x %04x | %d %d | %g %g\n", __half_as_ushort(h), __half_as_ushort(__float2half_rz(x)),
           __half_as_ushort(__float2half_ru(x)), __half_as_ushort(__float2half_rd(x)), __hisinf(h), __hge(h, half(1)),
           (float)__hmax(__habs(h), half(0.5f)), (float)hfloor(h));
}

__global__ void gather(half* total, half2* pair) {
    half mine = __int2half_rn(threadIdx.x);
    atomicAdd(total + threadIdx.x % 3, __shfl_xor_sync(0xffffffff, mine, 1));
    atomicAdd(pair, __halves2half2(mine, -mine) * __float2half2_rn(0.5f));
}

int main() {
    for (float x : {0.1f, -2049.5f, 70000.0f, -1e-9f}) convert<<<1, 1>>>(x);
    half host[6], *device;
    cudaMalloc(&device, sizeof(host));
    cudaMemset(device, 0, sizeof(host));
    gather<<<1, 32>>>(device, (half2*)(device + 4));
    cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
    for (half h : host) printf("%g ", __half2float(h));
    printf("\n");
    cudaFree(device);
    return 0;
}
