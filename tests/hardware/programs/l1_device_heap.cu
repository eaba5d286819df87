// Threads allocate with malloc and new, use memset and memcpy, and keep their blocks from one launch to the next.
#include <stdio.h>

__device__ int* kept[4];

__global__ void build() {
    int t = threadIdx.x, n = t + 2;
    int* scratch = new int[n];
    for (int i = 0; i < n; i++) scratch[i] = 10 * t + i;
    kept[t] = (int*)malloc((n + 1) * sizeof(int));
    memset(kept[t], 0xff, (n + 1) * sizeof(int));
    memcpy(kept[t], scratch, n * sizeof(int));
    delete[] scratch;
}

__global__ void report() {
    int t = threadIdx.x;
    printf("%d: %d %d %d, too much is null: %d\n", t, kept[t][0], kept[t][t + 1], kept[t][t + 2], malloc(1 << 30) == NULL);
    free(kept[t]);
}

int main() {
    build<<<1, 4>>>();
    report<<<1, 4>>>();
    cudaDeviceSynchronize();
    return 0;
}
