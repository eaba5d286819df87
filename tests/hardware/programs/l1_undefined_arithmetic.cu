// Results that C leaves undefined, as the GPU and the host each give them: conversions that do not fit, NaN, wide shifts.
#include <math.h>
#include <stdio.h>

struct Inputs {
    float f[6];
    double d[6];
    int one, minus, counts[4];
};

__host__ __device__ void show(const char* side, const Inputs* in) {
    for (int i = 0; i < 6; i++) {
        float f = in->f[i];
        double d = in->d[i];
        printf("%s float %d: %d %u %lld\n", side, i, (int)f, (unsigned)f, (long long)f);
        printf("%s double %d: %d %u %lld\n", side, i, (int)d, (unsigned)d, (long long)d);
    }
    for (int i = 0; i < 4; i++) {
        int n = in->counts[i];
        printf("%s by %d: %d %d %u %lld %lld\n", side, n, in->one << n, in->minus >> n, (unsigned)in->minus >> n,
               (long long)in->one << n, (long long)in->minus >> n);
    }
}

__global__ void on_device(const Inputs* in) {
    show("device", in);
    for (int i = 0; i < 6; i++) printf("unsigned long long %llu %llu\n", (unsigned long long)in->f[i], (unsigned long long)in->d[i]);
    float infinite = in->f[4], zero = in->one - 1;
    printf("float %f %f %f %f %f\n", infinite - in->f[4], zero / zero, sqrtf(in->f[0]), logf(in->f[0]), zero * infinite);
    printf("double %f %f %f\n", in->d[4] - infinite, (double)zero / zero, sqrt(in->d[0]));
}

int main() {
    Inputs host = {{-2.5f, 3e9f, -3e9f, 1e20f, INFINITY, NAN}, {-2.5, 3e9, -3e9, 1e20, INFINITY, NAN}, 1, -8, {31, 32, 40, 64}};
    Inputs* in;
    cudaMallocManaged(&in, sizeof(host));
    *in = host;
    on_device<<<1, 1>>>(in);
    cudaDeviceSynchronize();
    show("host", in);
    cudaFree(in);
    return 0;
}
