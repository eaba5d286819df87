// Several lanes store one value to one shared word, and an array that follows another keeps its conflicts.
#include <cstdio>

__global__ void same_word(int* out, int group, int stride) {
    __shared__ int tile[1024];
    int slot = threadIdx.x / group * stride;
    tile[slot] = slot;
    __syncthreads();
    out[threadIdx.x] = tile[(31 - threadIdx.x) / group * stride];
}

__global__ void after_odd_array(int* out, int stride) {
    __shared__ int first[35], second[1024];
    first[threadIdx.x] = 1;
    second[threadIdx.x * stride] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = second[(31 - threadIdx.x) * stride] + first[31 - threadIdx.x];
}

void report(const int* out) {
    int host[32], sum = 0;
    cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
    for (int i = 0; i < 32; i++) sum += host[i] * (i + 1);
    printf("%d\n", sum);
}

int main() {
    int* out;
    cudaMalloc(&out, 32 * sizeof(int));
    const int shapes[][2] = {{32, 1}, {4, 1}, {4, 32}, {2, 4}};
    for (int i = 0; i < 4; i++) {
        same_word<<<1, 32>>>(out, shapes[i][0], shapes[i][1]);
        report(out);
    }
    for (int stride = 1; stride <= 4; stride *= 4) {
        after_odd_array<<<1, 32>>>(out, stride);
        report(out);
    }
    cudaFree(out);
    return 0;
}
