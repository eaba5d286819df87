// Thousands of launches and a line of output for each: the most that the page has to list.
#include <cstdio>

__global__ void advance(int *counts) {
    counts[threadIdx.x] += threadIdx.x % 3;
}

int main() {
    int *counts;
    cudaMallocManaged(&counts, 256 * sizeof(int));
    cudaMemset(counts, 0, 256 * sizeof(int));
    for (int round = 0; round < 20000; round++) {
        advance<<<1, 256>>>(counts);
        cudaDeviceSynchronize();
        printf("round %d: the second count is %d, and the third is %d\n", round, counts[1], counts[2]);
    }
    cudaFree(counts);
}
