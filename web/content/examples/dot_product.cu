// A whole program, as nvcc would build it: main()
// runs on the CPU and hands work to the GPU.
#include <stdio.h>

const int N = 1000;
const int THREADS = 128;

__global__ void multiply(const int* a, const int* b,
                         int* products) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N)
    products[i] = a[i] * b[i];
}

__global__ void sum(const int* products, int* total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // With a plain +=, threads would lose updates.
  if (i < N)
    atomicAdd(total, products[i]);
}

int main() {
  int* a = new int[N];
  int* b = new int[N];
  int expected = 0;
  for (int i = 0; i < N; i++) {
    a[i] = i % 10;
    b[i] = i % 3;
    expected += a[i] * b[i];
  }

  // The GPU has its own memory. Copy the inputs over.
  size_t bytes = N * sizeof(int);
  int *d_a, *d_b, *d_products, *d_total;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_products, bytes);
  cudaMalloc(&d_total, sizeof(int));
  cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, bytes, cudaMemcpyHostToDevice);
  cudaMemset(d_total, 0, sizeof(int));

  // Round up, so that every element gets a thread.
  int blocks = (N + THREADS - 1) / THREADS;
  multiply<<<blocks, THREADS>>>(d_a, d_b, d_products);
  sum<<<blocks, THREADS>>>(d_products, d_total);

  // This copy waits for both kernels to finish.
  int total;
  cudaMemcpy(&total, d_total, sizeof(int),
             cudaMemcpyDeviceToHost);
  printf("GPU: %d\nCPU: %d\n", total, expected);

  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_products);
  cudaFree(d_total);
  delete[] a;
  delete[] b;
  return 0;
}

// Try it: pick the second launch, in the bar below.
