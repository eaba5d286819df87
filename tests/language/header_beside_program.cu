// A quoted include finds the header in the program's folder, and `#pragma once` keeps it from being read twice.
#include <cstdio>

#include "triple.cuh"
#include "triple.cuh"

__global__ void show() { printf("thread %d: %d\n", (int)threadIdx.x, triple(threadIdx.x)); }

int main() {
    show<<<1, 2>>>();
    cudaDeviceSynchronize();
    printf("host: %d\n", triple(7));
}
