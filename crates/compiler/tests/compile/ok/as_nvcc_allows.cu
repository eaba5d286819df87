#include <cstdio>
#include <iostream>
using namespace std;
extern "C" int printf(const char*, ...);
typedef unsigned int uint;
struct timeval;
int y1, count;
float rsqrtf(float x) { return 1 / sqrtf(x); }
template <class T> T min(T a, T b) { return a < b ? a : b; }
template <class T> using View = const T&;
template <class T> T copy_of(View<T> value) { return value; }
int copied = copy_of(1);
const float scale = 0.5f;
__global__ void kernel(float* out, volatile float2* pair) {
    register int n = threadIdx.x;
    *out = scale * warpSize;
#ifndef __CUDA_ARCH__
    cout << n;
#endif
    if (n < 0) asm("trap;");
}
int main() {
    char* text = "literal";
    int n = 4;
    dim3 grid{n};
    void* bytes = text;
    bytes += 1;
    try { if (n < 0) throw n; } catch (...) {}
    return min(grid.x, 2u) + rsqrtf(4);
}
