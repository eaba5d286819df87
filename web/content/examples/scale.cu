// Each thread doubles one element of a matrix.
__global__ void scale(const float* in, float* out,
                      int W, int H) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col < W && row < H) {
    int i = row * W + col;
    out[i] = 2 * in[i];
  }
}

// Try it: drag Grid x down to 3. What gets missed?
