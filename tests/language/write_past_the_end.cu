// A kernel that lacks its bounds test is reported, and the run goes on as it would on a GPU.
#include <cstdio>

__global__ void fill(int* values) {
    values[threadIdx.x] = 1;  // expect: out-of-bounds
}

int main() {
    int* values;
    cudaMalloc(&values, 30 * sizeof(int));
    fill<<<1, 32>>>(values);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(values);
}
