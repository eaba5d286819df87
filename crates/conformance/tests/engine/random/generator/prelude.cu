struct Record {
  signed char a; unsigned short b; int c; float d; unsigned long long e; unsigned narrow : 5; int field : 11;
  __host__ __device__ unsigned sum() const { return a + b + (unsigned)c + (e >> 7) + narrow + field; }
  __host__ __device__ Record& add(unsigned n) { b += n; e ^= n; return *this; }
};
// What threads write. No two of them share an element.
struct Cells { int rows[4][THREADS]; short strided[THREADS * 5]; double scattered[THREADS]; Record records[THREADS]; };

__managed__ Cells cells[2];
__managed__ signed char bytes[1024];
__managed__ unsigned short shorts[1024];
__managed__ int ints[1024];
__managed__ long long longs[1024];
__managed__ float floats[1024], matrix[32][32];
__managed__ Record records[1024];
__managed__ unsigned got[THREADS], expected[THREADS], bins[2][8];

// Converting a real number that does not fit is undefined, and a NaN's bits are open.
__host__ __device__ int whole(double x) { return x > -2e9 && x < 2e9 ? (int)x : 7; }
__host__ __device__ unsigned long long bits(double x) { union { double x; unsigned long long n; } it = {x == x ? x : 0}; return it.n; }
__host__ __device__ unsigned mix(unsigned hash, unsigned long long n) { return (hash ^ n ^ n >> 29) * 16777619u + (n >> 32); }
__host__ __device__ Record swapped(Record it, int c) { it.a = it.c; it.c = c; return it; }
template <class T> __host__ __device__ void exchange(T& a, T& b) { T kept = a; a = b; b = kept; }
__host__ __device__ unsigned halvings(unsigned n) { return n < 2 ? 0 : 1 + halvings(n / 2); }

__host__ __device__ void count(Cells* own, unsigned bin, unsigned n) {
#ifdef __CUDA_ARCH__
  atomicAdd(&bins[own - cells][bin % 8], n);
#else
  bins[own - cells][bin % 8] += n;
#endif
}

__host__ __device__ unsigned digest(unsigned hash, const Cells& own, unsigned t) {
  for (int i = 0; i < 4; i++) hash = mix(mix(hash, own.rows[i][t]), own.strided[t * 5 + i]);
  return mix(mix(mix(hash, bits(own.scattered[t * 7 % THREADS])), own.records[t].sum()), bits(own.records[t].d));
}

void fill() {
  for (unsigned i = 0, n = 1; i < 1024; i++) {
    n = n * 1664525u + 1013904223u;
    bytes[i] = n >> 24, shorts[i] = n >> 13, ints[i] = (int)n >> i % 29, longs[i] = (long long)n * ints[i] >> i % 7;
    floats[i] = matrix[i / 32][i % 32] = ints[i] / 64.0f;
    records[i].a = n >> 9, records[i].c = n, records[i].d = i * 0.1f, records[i].field = n >> 3;
  }
}
