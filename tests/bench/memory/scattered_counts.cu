// A histogram with as many bins as keys, which land all over it.
#include <cstdio>
#include <cstdlib>

__global__ void make_keys(unsigned *keys, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, mixed = i * 2654435761u;
    if (i < n) keys[i] = (mixed ^ mixed >> 15) * 2246822519u % n;
}

__global__ void count(const unsigned *keys, int *bins, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&bins[keys[i]], 1);
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]), *bins, first;
    unsigned *keys;
    cudaMalloc(&keys, n * sizeof(unsigned));
    cudaMalloc(&bins, n * sizeof(int));
    cudaMemset(bins, 0, n * sizeof(int));
    make_keys<<<(n + 255) / 256, 256>>>(keys, n);
    count<<<(n + 255) / 256, 256>>>(keys, bins, n);
    cudaMemcpy(&first, bins, sizeof first, cudaMemcpyDeviceToHost);
    cudaFree(keys);
    cudaFree(bins);
    printf("%zu\n", 2 * n * sizeof(int));
    return first == 0;
}
