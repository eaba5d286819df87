// Kernels of many shapes, each compiled alone. The line that starts each one gives the launch that it should get.

//: <<<8, 128>>> a=Ramp*1000 b=Ramp*1000 c=Zeros*1000 n=1000
__global__ void add(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

//: <<<1, 64>>> a=Ramp*64 b=Ramp*64 c=Zeros*64
__global__ void add(int* a, int* b, int* c) { c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

//: <<<10, 1>>> a=Ramp*10 b=Ramp*10 c=Zeros*10
#define N 10
__global__ void add(int* a, int* b, int* c) {
  int tid = blockIdx.x;
  if (tid < N) c[tid] = a[tid] + b[tid];
}

//: <<<1, 64>>>
#include <stdio.h>
__global__ void hello() { printf("%d\n", threadIdx.x); }

//: <<<1, 1>>> n=16 x=Ramp*16 y=Ramp*16
__global__ void serial(int n, float* x, float* y) {
  for (int i = 0; i < n; i++) y[i] = x[i] + y[i];
}

//: <<<8, 128>>> n=1000 a=2 x=Ramp*1000 y=Ramp*1000
__global__ void saxpy(size_t n, float a, const float* __restrict__ x, float* __restrict__ y) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) y[i] = a * x[i] + y[i];
}

//: <<<8, 128>>> out=Zeros*1000 in=Ramp*2000 n=1000 stride=2 offset=1
__global__ void copy(float* out, const float* in, int n, int stride, int offset) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = in[i * stride + offset];
}

//: <<<8, 128>>> a=Ramp*2047 s=2
__global__ void scale(float* a, int s) {
  int i = (blockDim.x * blockIdx.x + threadIdx.x) * s;
  a[i] = a[i] + 1;
}

//: <<<4x3, 16x16>>> out=Zeros*2640 rgb=Ramp*7920 width=60 height=44
__global__ void grey(unsigned char* out, const unsigned char* rgb, int width, int height) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  bool inside = col < width && row < height;
  if (inside) {
    int at = row * width + col;
    out[at] = 0.21f * rgb[3 * at] + 0.71f * rgb[3 * at + 1] + 0.07f * rgb[3 * at + 2];
  }
}

//: <<<4x3, 16x16>>> in=Ramp*2640 out=Zeros*2640 w=60 h=44 r=3
__global__ void blur(const float* in, float* out, int w, int h, int r) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  float sum = 0;
  for (int dy = -r; dy <= r; dy++)
    for (int dx = -r; dx <= r; dx++) sum += in[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)];
  out[y * w + x] = sum;
}

//: <<<4x3, 16x16>>> M=60 N=44 K=64 alpha=2 A=Digits*3840 B=Digits*2816 beta=2 C=Zeros*2640
__global__ void gemm(int M, int N, int K, float alpha, const float* A, const float* B, float beta, float* C) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < M && y < N) {
    float sum = 0;
    for (int i = 0; i < K; ++i) sum += A[x * K + i] * B[i * N + y];
    C[x * N + y] = alpha * sum + beta * C[x * N + y];
  }
}

//: <<<2x2, 1024>>> M=64 N=64 K=64 A=Digits*4096 B=Digits*4096 C=Zeros*4096
__global__ void gemm(int M, int N, int K, const float* A, const float* B, float* C) {
  __shared__ float As[32 * 32], Bs[32 * 32];
  const unsigned col = threadIdx.x % 32, row = threadIdx.x / 32;
  A += blockIdx.x * 32 * K;
  B += blockIdx.y * 32;
  C += blockIdx.x * 32 * N + blockIdx.y * 32;
  float sum = 0;
  for (int k = 0; k < K; k += 32) {
    As[row * 32 + col] = A[row * K + col];
    Bs[row * 32 + col] = B[row * N + col];
    __syncthreads();
    A += 32;
    B += 32 * N;
    for (int i = 0; i < 32; ++i) sum += As[row * 32 + i] * Bs[i * 32 + col];
    __syncthreads();
  }
  C[row * N + col] = sum;
}

//: <<<7x7, 10x10>>> M=Digits*4900 N=Digits*4900 P=Zeros*4900 Width=70
#define T 10
__global__ void tiled(float* M, float* N, float* P, int Width) {
  __shared__ float Ms[T][T], Ns[T][T];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
  float sum = 0;
  for (int phase = 0; phase < Width / T; ++phase) {
    Ms[ty][tx] = M[row * Width + phase * T + tx];
    Ns[ty][tx] = N[(phase * T + ty) * Width + col];
    __syncthreads();
    for (int k = 0; k < T; ++k) sum += Ms[ty][k] * Ns[k][tx];
    __syncthreads();
  }
  P[row * Width + col] = sum;
}

//: <<<4x4, 32x8>>> odata=Zeros*16384 idata=Ramp*16384
__global__ void transpose(float* odata, const float* idata) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y, width = gridDim.x * 32;
  for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = idata[(y + j) * width + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8) odata[(y + j) * width + x] = tile[threadIdx.x][threadIdx.y + j];
}

//: <<<42, 64>>> in=Ramp*2640 out=Zeros*2640 rows=60 cols=44
__global__ void flat(const float* in, float* out, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * cols) out[(i % cols) * rows + i / cols] = in[i];
}

//: <<<4, 128, 512>>> in=Ramp*1024 out=Zeros*4 n=1024
__global__ void reduce(const float* in, float* out, unsigned n) {
  extern __shared__ float s[];
  unsigned tid = threadIdx.x, i = blockIdx.x * (blockDim.x * 2) + threadIdx.x;
  s[tid] = (i < n ? in[i] : 0) + (i + blockDim.x < n ? in[i + blockDim.x] : 0);
  __syncthreads();
  for (unsigned d = blockDim.x / 2; d > 0; d >>= 1) {
    if (tid < d) s[tid] += s[tid + d];
    __syncthreads();
  }
  if (tid == 0) out[blockIdx.x] = s[0];
}

//: <<<8, 128>>> in=Ramp*1000 out=Zeros*1 n=1000
__global__ void total(const int* in, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int v = i < n ? in[i] : 0;
  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  if ((threadIdx.x & 31) == 0) atomicAdd(out, v);
}

//: <<<4, 256>>> x=Ramp*1024 y=Zeros*1024 n=1024
__global__ void scan(float* x, float* y, int n) {
  __shared__ float s[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  s[threadIdx.x] = i < n ? x[i] : 0;
  for (unsigned d = 1; d < blockDim.x; d *= 2) {
    __syncthreads();
    float v = threadIdx.x >= d ? s[threadIdx.x - d] : 0;
    __syncthreads();
    s[threadIdx.x] += v;
  }
  if (i < n) y[i] = s[threadIdx.x];
}

//: <<<8, 64>>> in=Ramp*518 out=Zeros*512
#define BLOCK 64
#define R 3
__global__ void stencil(const int* in, int* out) {
  __shared__ int temp[BLOCK + 2 * R];
  int g = threadIdx.x + blockIdx.x * blockDim.x + R, l = threadIdx.x + R;
  temp[l] = in[g];
  if (threadIdx.x < R) {
    temp[l - R] = in[g - R];
    temp[l + BLOCK] = in[g + BLOCK];
  }
  __syncthreads();
  int sum = 0;
  for (int k = -R; k <= R; k++) sum += temp[l + k];
  out[g - R] = sum;
}

//: <<<8, 128>>> in=Digits*1000 out=Zeros*1000 n=1000 weights=Digits*5
__constant__ float weights[5];
__global__ void convolve(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < 5; j++)
    if (i + j - 2 >= 0 && i + j - 2 < n) sum += in[i + j - 2] * weights[j];
  out[i] = sum;
}

//: <<<8, 128>>> in=Digits*1000 w=Digits*3 out=Zeros*1000 n=1000 k=3
__global__ void valid(const float* in, const float* w, float* out, int n, int k) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n - k + 1)
    for (int j = 0; j < k; j++) out[i] += in[i + j] * w[j];
}

//: <<<2x3x3, 8x4x4>>> u=Ramp*1680 next=Zeros*1680 nx=14 ny=12 nz=10
__global__ void heat(const double* u, double* next, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z, i = (z * ny + y) * nx + x;
  if (x > 0 && x < nx - 1 && y > 0 && y < ny - 1 && z > 0 && z < nz - 1)
    next[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx] + u[i - nx * ny] + u[i + nx * ny]) / 6;
}

//: <<<4, 256>>> data=Digits*1024 size=1024 bins=Zeros*256
__global__ void histogram(const unsigned char* data, long size, unsigned* bins) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  int i = threadIdx.x + blockIdx.x * blockDim.x;
  while (i < size) {
    atomicAdd(&own[data[i]], 1);
    i += blockDim.x * gridDim.x;
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

//: <<<8, 128>>> in=Ramp*1000 index=Shuffled*1000 out=Zeros*1000 n=1000
__global__ void gather(const float* in, const int* index, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[index[i]];
}

//: <<<8, 128>>> rows=1000 starts=Ramp*1001 cols=Shuffled*1000 values=Digits*1000 x=Digits*1000 y=Zeros*1000
__global__ void spmv(int rows, const int* starts, const int* cols, const float* values, const float* x, float* y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows) {
    float sum = 0;
    for (int j = starts[row]; j < starts[row + 1]; j++) sum += values[j] * x[cols[j]];
    y[row] = sum;
  }
}

//: <<<8, 128>>> in=Random*1000 out=Zeros*1024 count=Zeros*1 n=1000
__global__ void compact(const int* in, int* out, int* count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] > 0) out[atomicAdd(count, 1)] = in[i];
}

//: <<<64, 64>>> in=Digits*4096 out=Zeros*4096 rows=64 cols=64
__global__ void softmax(const float* in, float* out, int rows, int cols) {
  const float* x = in + blockIdx.x * cols;
  float sum = 0;
  for (int c = 0; c < cols; c++) sum += expf(x[c]);
  for (int c = threadIdx.x; c < cols; c += blockDim.x) out[blockIdx.x * cols + c] = expf(x[c]) / sum;
}

//: <<<2, 128>>> p=Ramp*250 dt=0.1 n=250
struct Body { float x, y, vx, vy; };
__global__ void pull(Body* p, float dt, int n) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i < n) {
    float f = 0;
    for (int j = 0; j < n; j++) f += p[j].x - p[i].x;
    p[i].vx += dt * f;
  }
}

//: <<<4x4, 16x16>>> A.width=64 A.height=64 A.elements=Digits*4096 B.width=64 B.height=64 B.elements=Digits*4096 C.width=64 C.height=64 C.elements=Zeros*4096
typedef struct { int width; int height; float* elements; } Matrix;
__device__ float at(const Matrix m, int row, int col) { return m.elements[row * m.width + col]; }
__global__ void product(Matrix A, Matrix B, Matrix C) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int e = 0; e < A.width; ++e) sum += at(A, row, e) * at(B, e, col);
  C.elements[row * C.width + col] = sum;
}

//: <<<3x3, 16x16>>> A=Ramp*2304 B=Ramp*2304
#define N 48
__global__ void add(float A[N][N], const float B[N][N]) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < N && j < N) A[i][j] += B[i][j];
}

//: <<<3x4, 16x16>>> in=Zeros*60 in[]=Ramp*44 out=Zeros*60 out[]=Zeros*44 height=60 width=44
__global__ void rows(const float** in, float** out, int height, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y][x] = 2 * in[y][x];
}

//: <<<2, 128>>> in=Ramp*1000 out=Zeros*1000 n=1000
__global__ void wide(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 4) reinterpret_cast<float4*>(out)[i] = reinterpret_cast<const float4*>(in)[i];
}

//: <<<4x3, 16x16>>> image=Zeros*2640 w=60 h=44 limit=16
__global__ void mandelbrot(uchar4* image, int w, int h, int limit) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  float z = 0;
  int turns = 0;
  while (turns < limit && z * z < 4) z = z * z + 1.0f * x / w, turns++;
  image[y * w + x] = make_uchar4(turns, turns, turns, 255);
}

//: <<<8, 32>>> in=Ramp*256 sum=Zeros*8
template <typename T, int blockSize, bool negate>
__global__ void sum(const T* in, T* sum) {
  __shared__ T s[blockSize];
  s[threadIdx.x] = negate ? -in[blockIdx.x * blockSize + threadIdx.x] : in[blockIdx.x * blockSize + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0)
    for (int i = 0; i < blockSize; i++) sum[blockIdx.x] += s[i];
}

//: <<<8, 64>>> grid=Zeros*512 i=Ramp*512 block=Ramp*512 mode=2 argument5=1 argument6=Zeros*512 calls=Zeros*1
#include <stdint.h>
namespace app {
enum class Mode { Keep, Negate, Twice };
__device__ int calls;
__global__ void __launch_bounds__(64) mixed(int64_t* grid, const long long* i, const int8_t* block, Mode mode, bool, void*) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  grid[at] = mode == Mode::Twice ? 2 * i[at] : block[at];
  atomicAdd(&calls, 1);
}
}

//: <<<1, 64>>> d=Ramp*64 n=64
__global__ void reverse(int* d, int n) {
  __shared__ int s[64];
  s[threadIdx.x] = d[threadIdx.x];
  __syncthreads();
  d[threadIdx.x] = s[n - 1 - threadIdx.x];
}

//: <<<8, 32x4>>> in=Ramp*1024 out=Zeros*1024
__global__ void pencils(const float* in, float* out) {
  __shared__ float s[4][32];
  int at = (blockIdx.x * blockDim.y + threadIdx.y) * 32 + threadIdx.x;
  s[threadIdx.y][threadIdx.x] = in[at];
  __syncthreads();
  out[at] = s[threadIdx.y][31 - threadIdx.x];
}
