// Adds two matrices, with a 2D grid of 2D blocks.
__global__ void add(const float* a, const float* b,
                    float* c, int cols, int rows) {
  // x runs along a row, and y down a column.
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;

  if (x < cols && y < rows) {
    // In memory, the rows lie end to end.
    int i = y * cols + x;
    c[i] = a[i] + b[i];
  }
}

// Try it: set Block to 2 by 16, and open Memory.
// A warp now reaches into 16 rows at once.
