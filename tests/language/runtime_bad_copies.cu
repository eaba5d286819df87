// Copies and fills with a wrong size or side are reported, and return what an H100 returns for them.
#include <stdio.h>

__device__ int table[4];

__global__ void clear(int* p) { *p = 0; }

int main() {
    int host[64] = {0}, small[2], *device, *other, *pinned;
    cudaMalloc(&device, sizeof(host));
    cudaMalloc(&other, sizeof(host));
    cudaMallocHost(&pinned, sizeof(host));
    printf("%d ", cudaMemcpy(host, device, 256, cudaMemcpyHostToDevice));  // expect: wrong-address-space
    printf("%d ", cudaMemcpy(host, pinned, 256, cudaMemcpyDeviceToDevice));  // expect: wrong-address-space
    printf("%d ", cudaMemcpy(device, other, 256, cudaMemcpyHostToDevice));  // expect: wrong-address-space
    printf("%d ", cudaMemcpy(device + 1, host, 256, cudaMemcpyHostToDevice));  // expect: out-of-bounds
    printf("%d ", cudaMemcpy(small, device, 12, cudaMemcpyDeviceToHost));  // expect: out-of-bounds
    printf("%d ", cudaMemcpy(NULL, device, 4, cudaMemcpyDeviceToHost));  // expect: out-of-bounds
    printf("%d ", cudaMemset(device, 0, 257));  // expect: out-of-bounds
    printf("%d ", cudaMemset(host, 0, 4));  // expect: wrong-address-space
    printf("%d ", cudaMemcpyToSymbol(table, host, 4, 16));  // expect: out-of-bounds
    printf("%d ", cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));  // expect: wrong-address-space
    clear<<<1, 1>>>(table);  // expect: wrong-address-space
    cudaFree(other);
    printf("%d\n", cudaMemcpy(host, other, 4, cudaMemcpyDeviceToHost));  // expect: use-after-free
    memcpy(host, device, 4);  // expect: wrong-address-space
    puts("a real program has crashed by now");
}
