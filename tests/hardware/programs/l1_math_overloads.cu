// Which overload of a math function is chosen, and CUDA's additions to math.h.
#include <cmath>
#include <cstdio>

__global__ void on_device(float x, int n) {
    printf("%d %d %d %d %d\n", (int)sizeof(sqrt(x)), (int)sizeof(pow(x, x)), (int)sizeof(pow(x, n)), (int)sizeof(max(x, 1.0)), (int)sizeof(min(n, 2u)));
    float s, c, whole;
    int exponent;
    sincosf(x, &s, &c);
    float fraction = modff(x * 5, &whole), mantissa = frexpf(x * 20, &exponent);
    printf("%.5f %.5f %g %g %g %d\n", s, c, fraction, whole, mantissa, exponent);
    printf("%.5f %.5f %.5f %.5f %.5f %.5f\n", rsqrtf(x), rcbrtf(x), sinpif(x), cospif(x), normcdff(x), norm3df(x, 2, 3));
    printf("%.4f %.4f %.4f %.4f %.4f\n", __expf(x), __logf(x), __sinf(x), __powf(x, 3), __fdividef(x, 3));
    printf("%.5f %.5f %ld %lld %u %d\n", erfinvf(x), normcdfinvf(x), lroundf(x * 2), llrintf(x * 2), min(-n, 2u), abs(-n));
}

int main() {
    float x = 0.75f;
    printf("%zu %zu %zu %zu %zu\n", sizeof(sqrt(x)), sizeof(sqrt(2)), sizeof(pow(x, 2)), sizeof(std::pow(x, 2)), sizeof(std::fmax(x, 1.0)));
    printf("%zu %zu %zu %zu\n", sizeof(abs(x)), sizeof(abs(-3L)), sizeof(std::exp(x)), sizeof(max(1L, 2UL)));
    printf("%g %g %g %g %d %d %d\n", log2(1024), std::pow(2, x), atan2(1, 2.0), fmin(1, x), std::isnan(NAN), (int)isinf(x), (int)signbit(-0.0));
    printf("%f %f %f\n", NAN, -INFINITY, HUGE_VAL);
    on_device<<<1, 1>>>(x, 3);
    cudaDeviceSynchronize();
    return 0;
}
