// Each block adds up 64 numbers. Pairs are added,
// then pairs of pairs, until one sum is left.
__global__ void reduce(const int* in, int* out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 64 + t];
  __syncthreads();

  for (int d = 1; d < 64; d *= 2) {
    // The working lanes are spread over all warps.
    if (t % (2 * d) == 0)
      s[t] += s[t + d];
    __syncthreads();
  }

  if (t == 0)
    out[blockIdx.x] = s[0];
}

// Try it: keep the working lanes together, with
//   for (int d = 32; d > 0; d /= 2)  and  if (t < d)
