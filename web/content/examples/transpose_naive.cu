// Transposes an N x N matrix: rows become columns.
__global__ void transpose(const float* in,
                          float* out, int N) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= N || y >= N) return;

  // A warp's lanes differ in x. They read along a
  // row, but they write down a column.
  float v = in[y * N + x];
  out[x * N + y] = v;
}

// Try it: swap x and y in both subscripts. The cost
// only moves to the load. The tiled example mends it.
