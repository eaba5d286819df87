// Batched 1D and in-place 2D complex transforms, forward and back without scaling. Needs -lcufft.
#include <cstdio>
#include <cufft.h>

template <typename Complex>
void show(const char* title, const Complex* device) {
    Complex host[32];
    cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
    printf("%s:", title);
    for (int i = 1; i < 32; i += 5) printf(" (%.2f %.2f)", host[i].x + 1e-3, host[i].y + 1e-3);
    printf("\n");
}

int main() {
    cufftComplex signal[32], *in, *out;
    cufftDoubleComplex image[32], *plane;
    for (int i = 0; i < 32; i++) {
        signal[i] = make_cuComplex(i * i % 7, i % 3 - 1);
        image[i] = cuCdiv(make_cuDoubleComplex(i, i * 5 % 9), make_cuDoubleComplex(1, -1));
    }
    cudaMalloc(&in, sizeof(signal));
    cudaMalloc(&out, sizeof(signal));
    cudaMalloc(&plane, sizeof(image));
    cudaMemcpy(in, signal, sizeof(signal), cudaMemcpyHostToDevice);
    cudaMemcpy(plane, image, sizeof(image), cudaMemcpyHostToDevice);
    cufftHandle rows, both;
    cufftPlan1d(&rows, 16, CUFFT_C2C, 2);
    cufftPlan2d(&both, 4, 8, CUFFT_Z2Z);
    cufftExecC2C(rows, in, out, CUFFT_FORWARD);
    show("forward", out);
    cufftExecC2C(rows, out, out, CUFFT_INVERSE);
    show("back", out);
    cufftExecZ2Z(both, plane, plane, CUFFT_FORWARD);
    show("plane", plane);
    cufftDestroy(rows);
    cufftDestroy(both);
    cudaFree(in); cudaFree(out); cudaFree(plane);
    return 0;
}
