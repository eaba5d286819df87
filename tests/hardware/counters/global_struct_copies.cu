// Whole structs of several alignments, copied from one array to another.
#include <cstdio>

struct Bytes { unsigned char r, g, b; };
struct Shorts { short a, b, c; };
struct Pair { int a, b; };
struct Doubles { double x, y, z; };
struct __align__(8) AlignedPair { int a, b; };
struct __align__(16) AlignedEight { float v[8]; };

template <typename T>
__global__ void copy(const T* in, T* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

template <typename T>
void run(const char* label, const unsigned char* in, unsigned char* out) {
    static unsigned char host[4096];
    cudaMemset(out, 0, sizeof(host));
    copy<<<2, 64>>>((const T*)in, (T*)out);
    cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
    long long sum = 0;
    for (int i = 0; i < 4096; i++) sum += host[i] * (i % 13 + 1);
    printf("%s: %lld\n", label, sum);
}

int main() {
    static unsigned char host[4096];
    for (int i = 0; i < 4096; i++) host[i] = i % 61;
    unsigned char *in, *out;
    cudaMalloc(&in, sizeof(host));
    cudaMalloc(&out, sizeof(host));
    cudaMemcpy(in, host, sizeof(host), cudaMemcpyHostToDevice);
    run<Bytes>("bytes", in, out);
    run<Shorts>("shorts", in, out);
    run<Pair>("pair", in, out);
    run<Doubles>("doubles", in, out);
    run<AlignedPair>("aligned pair", in, out);
    run<AlignedEight>("aligned eight", in, out);
    cudaFree(in);
    cudaFree(out);
    return 0;
}
