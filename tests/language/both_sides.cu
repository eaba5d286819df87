// __CUDA_ARCH__ gives a function one body on each side, while variables and kernels are one.
#include <cstdio>

__device__ int launches = 5;
int host_calls = 0;

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__ >= 500;
#else
    return 2 + host_calls++;
#endif
}

struct Shape {
    __host__ __device__ virtual int where() const { return side(); }
};

template <class F> __global__ void apply(int* out, F function) {
    static int calls = 0;
    Shape shape;
    const Shape& any = shape;
    *out = function(any.where()) + 1000 * ++calls;
    launches++;
}

int main() {
    int *out, count, factor = 10;
    cudaMallocManaged(&out, sizeof(int));
    for (int i = 0; i < 2; i++) apply<<<1, 1>>>(out, [=] __device__(int x) { return factor * x; });
    cudaMemcpyFromSymbol(&count, launches, sizeof count);
    int first = side();
    printf("%d %d %d %d\n", *out, count, first, Shape().where());
    cudaFree(out);
}
