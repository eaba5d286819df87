// C = A x B, for N x N matrices. Each thread works
// out one element: a row of A times a column of B.
__global__ void matmul(const float* A,
                       const float* B,
                       float* C, int N) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= N || col >= N) return;

  float sum = 0;
  for (int k = 0; k < N; k++) {
    // Two loads from global memory on every turn.
    float a = A[row * N + k];
    float b = B[k * N + col];
    sum += a * b;
  }
  C[row * N + col] = sum;
}

// Try it: step through the loop in Memory. Many
// lanes ask for the very same element of A.
