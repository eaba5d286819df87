// C = A x B, a tile at a time. A block loads each
// element once into shared memory, and then uses it
// TILE times. N must be a multiple of TILE.
#define TILE 16

__global__ void matmul(const float* A,
                       const float* B,
                       float* C, int N) {
  __shared__ float a[TILE][TILE];
  __shared__ float b[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int col = blockIdx.x * TILE + tx;
  int row = blockIdx.y * TILE + ty;

  float sum = 0;
  for (int t = 0; t < N; t += TILE) {
    // Each thread fetches one element of each tile.
    a[ty][tx] = A[row * N + t + tx];
    b[ty][tx] = B[(t + ty) * N + col];
    __syncthreads(); // The tiles are full.

    for (int k = 0; k < TILE; k++)
      sum += a[ty][k] * b[k][tx];
    __syncthreads(); // All are done with them.
  }
  C[row * N + col] = sum;
}

// Try it: set TILE to 8 or 32.
