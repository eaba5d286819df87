#include <cstdio>

__global__ void sum64(const int* in, int* out) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = in[t];
    __syncthreads();
    for (int half = 32; half > 0; half /= 2) {
        if (t < half) part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0) *out = part[0];
}

// Its result depends on the order of the blocks, and so differs between the engines.
__global__ void queue(int* order, int* length) {
    order[atomicAdd(length, 1)] = blockIdx.x;
}

// Four threads write past the end.
__global__ void clear(int* values) {
    /* 线程 */ values[threadIdx.x + 62 * threadIdx.y] = 0;
}

int main() {
    int *values, *out;
    cudaMallocManaged(&values, 64 * sizeof(int));
    cudaMallocManaged(&out, sizeof(int));
    for (int i = 0; i < 64; i++) values[i] = i + 1;
    sum64<<<1, 64>>>(values, out);
    cudaDeviceSynchronize();
    printf("sum %d\n", *out);
    fprintf(stderr, "aside\n");
    *out = 0;
    queue<<<64, 1>>>(values, out);
    clear<<<1, dim3(6, 2)>>>(values);
    cudaDeviceSynchronize();
    cudaFree(values);
    return CODE;
}
