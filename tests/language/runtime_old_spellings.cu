// What CUDA has since removed still works: texture references, shuffles without a mask, and a held console.
#include <stdio.h>

texture<int> numbers;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> shades;

__global__ void read(float* out) {
    int mine = tex1Dfetch(numbers, threadIdx.x);
    out[threadIdx.x] = __shfl_down(mine, 1) + __ballot(mine > 15) + tex2D(shades, threadIdx.x + 1.0f, 0.5f);
}

int main() {
    int values[3] = {10, 20, 30}, *device;
    unsigned char pixels[2] = {0, 255};
    float* out;
    cudaMallocManaged(&out, 32 * sizeof(float));
    cudaMalloc(&device, sizeof(values));
    cudaMemcpy(device, values, sizeof(values), cudaMemcpyHostToDevice);
    cudaBindTexture(NULL, numbers, device);
    cudaArray* image;
    cudaMallocArray(&image, &shades.channelDesc, 2, 1);
    cudaMemcpyToArray(image, 0, 0, pixels, sizeof(pixels), cudaMemcpyHostToDevice);
    cudaBindTextureToArray(shades, image);
    shades.filterMode = cudaFilterModeLinear;
    read<<<1, 32>>>(out);
    cudaThreadSynchronize();
    cudaUnbindTexture(numbers);
    cudaDeviceProp device_properties;
    cudaGetDeviceProperties(&device_properties, 0);
    printf("%.2f %.2f %.2f, %d kHz\n", out[0], out[1], out[2], device_properties.clockRate);
    system("pause");
    return getchar() != EOF;
}
