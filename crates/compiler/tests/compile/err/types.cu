#include <cstdio>
#include <string>
int size = 10;
float buffer[size]; //!
__global__ void kernel(float* a, const float* in, int n) {
    int i = blockIdx.x * blockDim + threadIdx.x; //!
    a[i / 2.0] = 1; //!
    a[i][0] = 2; //!
    in[i] = 3; //!
    a[0] = a[1] % 2; //!
    atomicAdd(a[0], 1.0f); //!
    n + 1 = i; //!
    return 1; //!
}
int main() {
    float *device, row[2] = {1, 2, 3}; //!
    const float* fixed = device;
    cudaMalloc(device, 4); //!
    cudaMemcpy(device, fixed, 4); //!
    kernel<<<1, 1>>>(&device, fixed, 1); //!
    kernel<<<1, 1>>>(fixed, fixed, 1); //!
    kernel<<<1, 1>>>(device, fixed, 1, 2); //!
    int* raw = malloc(4); //!
    static_cast<int*>(device); //!
    int& alias = 1; //!
    constexpr int known = size; //!
    int other[known];
    printf("%s", std::string()); //!
    size(2); //!
    for (float each : device) {} //!
    break; //!
    switch (size) { case 1: case 1:; } //!
}
