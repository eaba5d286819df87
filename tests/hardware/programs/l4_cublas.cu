// Vector and matrix routines of cuBLAS on small whole numbers, with strides and transposes. Needs -lcublas.
#include <cstdio>
#include <cublas_v2.h>

template <typename T>
void show(const char* title, const T* device, int n) {
    T host[16];
    cublasGetVector(n, sizeof(T), device, 1, host, 1);
    printf("%s:", title);
    for (int i = 0; i < n; i++) printf(" %g", host[i]);
    printf("\n");
}

int main() {
    const int n = 800;
    float numbers[n], *a, *c, two = 2, zero = 0, minus = -1, result;
    double wide[4] = {3, 4, 12, 84}, *w, length;
    for (int i = 0; i < n; i++) numbers[i] = i * 7 % 11 - 5;
    cudaMalloc(&a, sizeof(numbers));
    cudaMalloc(&c, sizeof(numbers));
    cudaMalloc(&w, sizeof(wide));
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSetVector(n, sizeof(float), numbers, 1, a, 1);
    cublasSetMatrix(2, 2, sizeof(double), wide, 2, w, 2);
    cublasScopy(handle, n, a, 1, c, 1);
    cublasSaxpy(handle, 5, &two, a, 2, c, -1);
    cublasSscal(handle, 3, &minus, c, 3);
    show("axpy, scal", c, 8);
    cublasSdot(handle, n, a, 1, c, 1, &result);
    cublasDnrm2(handle, 4, w, 1, &length);
    printf("dot %g, norm %g\n", result, length);
    cublasSgemv(handle, CUBLAS_OP_N, 3, 5, &two, a, 4, a + 30, 1, &minus, c, 1);
    cublasSgemv(handle, CUBLAS_OP_T, 3, 5, &two, a, 4, a + 30, 2, &zero, c + 3, 1);
    show("gemv", c, 8);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 18, 17, 20, &two, a, 19, a + 3, 21, &zero, c, 18);
    show("gemm", c + 16 * 18 + 10, 8);
    cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, 3, 2, 4, &minus, a, 5, a + 9, 2, &two, c, 4);
    show("transposed", c, 8);
    cublasStatus_t status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 0, 2, 4, &two, a, 1, a, 4, &two, c, 1);
    printf("empty: %s\n", cublasGetStatusString(status));
    cublasDestroy(handle);
    cudaFree(a); cudaFree(c); cudaFree(w);
    return 0;
}
