// A kernel reaches the members of a packed struct, which no wide access could, and copies a large struct.
#include <assert.h>

struct Inner { int a, b; };
struct __attribute__((packed)) Packed { char tag; short s; float f; long long wide; int list[2]; Inner inner; };
struct Large { float v[100]; };

__global__ void fill(Packed* p, Large large, Large* out) {
    int t = threadIdx.x;
    p[t].s = -2 - t;
    p[t].f = 1.5f * t;
    p[t].wide = p[t].s * (1LL << 40);
    p[t].list[t % 2] = p[t].f * 1000;
    p[t].list[t % 2] += 1;
    p[t].inner = Inner{t, -t};
    large.v[t] += 1;
    out[t] = large;
}

int main() {
    Packed* p;
    Large *out, large = {{1, 2}};
    cudaMallocManaged(&p, 3 * sizeof(Packed));
    cudaMallocManaged(&out, 3 * sizeof(Large));
    fill<<<1, 3>>>(p, large, out);
    assert(cudaDeviceSynchronize() == cudaSuccess);
    assert(p[2].s == -4 && p[2].f == 3 && p[2].wide == -(1LL << 42) && p[1].list[1] == 1501 && p[2].inner.b == -2);
    assert(out[1].v[1] == 3 && out[0].v[1] == 2 && out[2].v[99] == 0);
}
