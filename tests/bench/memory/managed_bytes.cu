// Swaps the red and blue of an image in managed memory: interleaved bytes, each both read and written.
#include <cstdio>
#include <cstdlib>

__global__ void swap_channels(unsigned char *image, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned char red = image[3 * i];
    image[3 * i] = image[3 * i + 2];
    image[3 * i + 2] = red;
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    unsigned char *image;
    cudaMallocManaged(&image, 3 * n);
    for (int i = 0; i < 3 * n; i++) image[i] = i;
    swap_channels<<<(n + 255) / 256, 256>>>(image, n);
    cudaDeviceSynchronize();
    bool is_swapped = image[0] == 2 && image[2] == 0;
    cudaFree(image);
    printf("%d\n", 3 * n);
    return !is_swapped;
}
