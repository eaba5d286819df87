// Transposes a tile at a time in shared memory, so
// that global memory is read and written along rows.
// N must be a multiple of 32.
__global__ void transpose(const float* in,
                          float* out, int N) {
  __shared__ float tile[32][32];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x0 = blockIdx.x * 32;
  int y0 = blockIdx.y * 32;

  float v = in[(y0 + ty) * N + x0 + tx];
  tile[ty][tx] = v;

  // Wait until the whole block has filled the tile.
  __syncthreads();

  // A column of the tile lies in a single bank.
  v = tile[tx][ty];
  out[(x0 + ty) * N + y0 + tx] = v;
}

// Try it: pad the tile to [32][33], so that each row
// starts one bank later.
