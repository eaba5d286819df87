// Adds to a matrix of shorts in place, with neighbouring threads a row apart.
#include <cstdio>
#include <cstdlib>

constexpr int WIDTH = 4096;

__global__ void add_by_columns(short *matrix, int height) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < height) matrix[row * WIDTH + column] += column;
}

int main(int argc, char **argv) {
    int height = atoi(argv[1]) / WIDTH;
    size_t bytes = height * WIDTH * sizeof(short);
    short *matrix, last;
    cudaMalloc(&matrix, bytes);
    cudaMemset(matrix, 0, bytes);
    add_by_columns<<<dim3((height + 31) / 32, WIDTH / 8), dim3(32, 8)>>>(matrix, height);
    cudaMemcpy(&last, matrix + height * WIDTH - 1, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(matrix);
    printf("%zu\n", bytes);
    return last != WIDTH - 1;
}
