// Copies every stride-th element. Memory moves in
// sectors of 32 bytes, whole or not at all, so a
// warp pays for the gaps between its lanes too.
__global__ void copy(const float* in, float* out,
                     int n) {
  const int stride = 2;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    float v = in[i * stride];
    out[i] = v;
  }
}

// Try it: set stride to 1, 4, 8 and 16. When does
// the load stop getting worse, and why?
