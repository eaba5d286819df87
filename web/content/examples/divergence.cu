// The 32 lanes of a warp run one line at a time.
// Where they disagree, the warp takes both paths,
// and the lanes of the other path sit idle.
__global__ void branch(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int v = in[i];

  if (i % 2 == 0) {
    v = v * 2;
    v = v + 1;
  } else {
    v = -v;
  }

  // A loop lasts as long as its slowest lane.
  for (int k = 0; k < i % 4; k++)
    v += 10;

  out[i] = v;
}

// Try it: test (i / 32) % 2 instead. Whole warps
// then agree, and the branch costs nothing extra.
