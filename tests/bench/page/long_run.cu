// Runs for far longer than anyone waits, and spends its time by turns in the host, a copy and a kernel.
#include <vector>

__global__ void halve(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] *= 0.5f;
}

int main() {
    const int n = 1 << 22;
    std::vector<float> values(n);
    float *device;
    cudaMalloc(&device, n * sizeof(float));
    for (int round = 0; round < 1000000; round++) {
        for (int i = 0; i < n; i += 4) values[i] += round;
        cudaMemcpy(device, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
        halve<<<n / 256, 256>>>(device);
        cudaMemcpy(values.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);
    }
    cudaFree(device);
}
