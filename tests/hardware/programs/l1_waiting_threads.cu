// Threads that wait through memory: for another warp, for a later block, and inside a call, then meet at a barrier.
#include <stdio.h>

__device__ volatile int flags[3];
__device__ int lock, guarded;

__global__ void warp_waits_for_warp(int* out) {
    __shared__ volatile int ready;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 95) ready = 7;
    while (ready == 0) {
    }
    out[threadIdx.x] = ready;
}

__global__ void block_waits_for_next(int* out) {
    if (blockIdx.x < 2)
        while (flags[blockIdx.x + 1] == 0) {
        }
    out[blockIdx.x] = blockIdx.x < 2 ? flags[blockIdx.x + 1] * 10 : 1;
    flags[blockIdx.x] = out[blockIdx.x];
}

__device__ __noinline__ int take_ticket(int bonus) {
    int notes[2] = {bonus, 0};
    while (atomicCAS(&lock, 0, 1) != 0) notes[1] = 0;
    __threadfence();
    *(volatile int*)&guarded += notes[0];
    __threadfence();
    atomicExch(&lock, 0);
    return notes[0] + notes[1];
}

__global__ void lock_then_barrier(int* out) {
    __shared__ int seen[64];
    long long wide = 1LL << (threadIdx.x % 40);
    for (int round = 0; round < 2; round++) {
        int mine = threadIdx.x % 3 ? take_ticket(threadIdx.x) : -1;
        seen[threadIdx.x] = mine + round;
        __syncthreads();
        out[threadIdx.x] = seen[63 - threadIdx.x] + (int)(wide % 7) + *(volatile int*)&guarded;
        __syncthreads();
    }
}

void print(const int* out, int n) {
    int host[96];
    cudaMemcpy(host, out, n * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i += n > 3 ? 7 : 1) printf(" %d", host[i]);
    printf("\n");
}

int main() {
    int* out;
    cudaMalloc(&out, 96 * sizeof(int));
    warp_waits_for_warp<<<1, 96>>>(out);
    print(out, 96);
    block_waits_for_next<<<3, 1>>>(out);
    print(out, 3);
    lock_then_barrier<<<1, 64>>>(out);
    print(out, 64);
    cudaFree(out);
    return 0;
}
