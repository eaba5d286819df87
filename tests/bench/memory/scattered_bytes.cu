// Sets bytes all over an array, with no other array beside it: the worst case for the race check's memory.
#include <cstdio>
#include <cstdlib>

__global__ void mark(unsigned char *marks, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, mixed = i * 2654435761u;
    if (i < n) marks[(mixed ^ mixed >> 15) * 2246822519u % n] = 1;
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    unsigned char *marks, first;
    cudaMalloc(&marks, n);
    cudaMemset(marks, 0, n);
    mark<<<(n + 255) / 256, 256>>>(marks, n);
    cudaMemcpy(&first, marks, 1, cudaMemcpyDeviceToHost);
    cudaFree(marks);
    printf("%d\n", n);
    return first != 1;
}
