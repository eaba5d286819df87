// Adds two vectors. There is no loop: every thread
// runs this same code, on an element of its own.
__global__ void add(const float* a, const float* b,
                    float* c, int n) {
  // Skip the earlier blocks, then count into mine.
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  // The last block has more threads than elements.
  if (i < n) {
    c[i] = a[i] + b[i];
  }
}

// Try it: change i < n to i <= n, and open Problems.
