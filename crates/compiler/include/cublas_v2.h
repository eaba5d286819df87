// A small cuBLAS, as plain kernels. Matrices are stored column after column.
#pragma once
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <stdint.h>

#define CUBLAS_API_H_

enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_NOT_INITIALIZED = 1, CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH = 8, CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR = 14, CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH };

struct cublasContext {
    cudaStream_t __stream;
    cublasPointerMode_t __pointers;
};
typedef cublasContext* cublasHandle_t;

namespace cublas {

constexpr int THREADS = 256, TILE = 16;

// Elements that are `step` apart. With a negative step the first one is last in memory.
template <class Real> struct Vector {
    Real* first;
    int step;

    Vector(const Real* data, int count, int stride)
        : first((Real*)data + (stride < 0 ? (long)(1 - count) * stride : 0)), step(stride) {}
    __device__ Real& operator[](long i) const { return first[i * step]; }
};

// A matrix or its transpose.
template <class Real> struct Matrix {
    const Real* first;
    int row_step, column_step;

    Matrix(const Real* data, int leading, cublasOperation_t operation)
        : first(data), row_step(operation ? leading : 1), column_step(operation ? 1 : leading) {}
    __device__ Real at(long row, long column) const { return first[row * row_step + column * column_step]; }
};

// With a `beta` of zero the old value is not read, so it need not have been set.
template <class Real> __device__ inline void update(Real& out, Real value, Real beta) {
    out = beta == 0 ? value : value + beta * out;
}

template <class Real> __global__ void axpy(int n, Real alpha, Vector<Real> x, Vector<Real> y, Real beta) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) update(y[i], alpha * x[i], beta);
}

// One block, so that the order of the sum is always the same.
template <class Real> __global__ void dot(int n, Vector<Real> x, Vector<Real> y, bool takes_root, Real* result) {
    __shared__ Real sums[THREADS];
    int t = threadIdx.x;
    Real sum = 0;
    for (int i = t; i < n; i += THREADS) sum += x[i] * y[i];
    sums[t] = sum;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) sums[t] += sums[t + half];
    }
    if (t == 0) *result = takes_root ? sqrt(sums[0]) : sums[0];
}

template <class Real>
__global__ void gemv(int rows, int columns, Real alpha, Matrix<Real> a, Vector<Real> x, Real beta, Vector<Real> y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    Real sum = 0;
    for (int column = 0; column < columns; column++) sum += a.at(row, column) * x[column];
    update(y[row], alpha * sum, beta);
}

template <class Real>
__global__ void gemm(int m, int n, int k, Real alpha, Matrix<Real> a, Matrix<Real> b, Real beta, Real* c, int leading) {
    __shared__ Real a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.x * TILE + x, column = blockIdx.y * TILE + y;
    Real sum = 0;
    for (int start = 0; start < k; start += TILE) {
        a_tile[y][x] = row < m && start + y < k ? a.at(row, start + y) : 0;
        b_tile[y][x] = start + x < k && column < n ? b.at(start + x, column) : 0;
        __syncthreads();
        for (int i = 0; i < TILE; i++) sum += a_tile[i][x] * b_tile[y][i];
        __syncthreads();
    }
    if (row < m && column < n) update(c[(long)column * leading + row], alpha * sum, beta);
}

inline int blocks(int count, int size) { return (count + size - 1) / size; }
inline cublasStatus_t status(cudaError_t error) { return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS; }

template <class Real> inline Real scalar(cublasHandle_t handle, const Real* pointer) {
    if (handle->__pointers == CUBLAS_POINTER_MODE_HOST) return *pointer;
    Real value = 0;
    cudaMemcpyAsync(&value, pointer, sizeof(Real), cudaMemcpyDeviceToHost, handle->__stream);
    return value;
}

template <class Real>
inline cublasStatus_t run_axpy(cublasHandle_t handle, int n, Real alpha, Vector<Real> x, Vector<Real> y, Real beta) {
    if (n > 0) axpy<Real><<<blocks(n, THREADS), THREADS, 0, handle->__stream>>>(n, alpha, x, y, beta);
    return CUBLAS_STATUS_SUCCESS;
}

template <class Real>
inline cublasStatus_t run_dot(cublasHandle_t handle, int n, Vector<Real> x, Vector<Real> y, bool takes_root,
                              Real* out) {
    Real* result = out;
    if (handle->__pointers == CUBLAS_POINTER_MODE_HOST) cudaMalloc(&result, sizeof(Real));
    dot<Real><<<1, THREADS, 0, handle->__stream>>>(n, x, y, takes_root, result);
    if (result == out) return CUBLAS_STATUS_SUCCESS;
    cudaMemcpyAsync(out, result, sizeof(Real), cudaMemcpyDeviceToHost, handle->__stream);
    return cudaFreeAsync(result, handle->__stream) ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

template <class Real>
inline cublasStatus_t run_gemv(cublasHandle_t handle, cublasOperation_t operation, int m, int n, const Real* alpha,
                               const Real* a, int lda, const Real* x, int incx, const Real* beta, Real* y, int incy) {
    if (m < 0 || n < 0 || lda < max(m, 1) || incx == 0 || incy == 0) return CUBLAS_STATUS_INVALID_VALUE;
    int rows = operation ? n : m, columns = operation ? m : n;
    if (m > 0 && n > 0)
        gemv<Real><<<blocks(rows, THREADS), THREADS, 0, handle->__stream>>>(
            rows, columns, scalar(handle, alpha), Matrix<Real>(a, lda, operation), Vector<Real>(x, columns, incx),
            scalar(handle, beta), Vector<Real>(y, rows, incy));
    return CUBLAS_STATUS_SUCCESS;
}

template <class Real>
inline cublasStatus_t run_gemm(cublasHandle_t handle, cublasOperation_t on_a, cublasOperation_t on_b, int m, int n,
                               int k, const Real* alpha, const Real* a, int lda, const Real* b, int ldb,
                               const Real* beta, Real* c, int ldc) {
    if (m < 0 || n < 0 || k < 0 || lda < max(on_a ? k : m, 1) || ldb < max(on_b ? n : k, 1) || ldc < max(m, 1))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (m > 0 && n > 0)
        gemm<Real><<<dim3(blocks(m, TILE), blocks(n, TILE)), dim3(TILE, TILE), 0, handle->__stream>>>(
            m, n, k, scalar(handle, alpha), Matrix<Real>(a, lda, on_a), Matrix<Real>(b, ldb, on_b),
            scalar(handle, beta), c, ldc);
    return CUBLAS_STATUS_SUCCESS;
}

// `rows` of `width` bytes each, whose starts are the given numbers of elements apart.
inline cublasStatus_t copy(void* to, int to_step, const void* from, int from_step, int element, size_t width, int rows,
                           cudaMemcpyKind direction) {
    if (to_step <= 0 || from_step <= 0 || element <= 0 || rows < 0) return CUBLAS_STATUS_INVALID_VALUE;
    return status(cudaMemcpy2D(to, 1L * to_step * element, from, 1L * from_step * element, width, rows, direction));
}

}  // namespace cublas

#define __WG_BLAS_CALL(...) return handle ? (__VA_ARGS__) : CUBLAS_STATUS_NOT_INITIALIZED;
#define __WG_BLAS_SETTING(...) __WG_BLAS_CALL(__VA_ARGS__, CUBLAS_STATUS_SUCCESS)

inline cublasStatus_t cublasCreate(cublasHandle_t* handle) { __WG_BLAS_SETTING(*handle = new cublasContext()) }
inline cublasStatus_t cublasDestroy(cublasHandle_t handle) { __WG_BLAS_SETTING(cudaDeviceSynchronize(), delete handle) }
inline cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t) { __WG_BLAS_CALL(CUBLAS_STATUS_SUCCESS) }
inline cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    __WG_BLAS_SETTING(handle->__stream = stream)
}
inline cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    __WG_BLAS_SETTING(handle->__pointers = mode)
}

#define __WG_BLAS_COPIES(verb, direction)                                                                          \
    inline cublasStatus_t cublas##verb##Vector(int n, int size, const void* x, int incx, void* y, int incy) {      \
        return cublas::copy(y, incy, x, incx, size, size, n, direction);                                           \
    }                                                                                                              \
    inline cublasStatus_t cublas##verb##Matrix(int rows, int columns, int size, const void* a, int lda, void* b,   \
                                               int ldb) {                                                          \
        return cublas::copy(b, ldb, a, lda, size, 1L * rows * size, columns, direction);                           \
    }

__WG_BLAS_COPIES(Set, cudaMemcpyHostToDevice)
__WG_BLAS_COPIES(Get, cudaMemcpyDeviceToHost)

#define __WG_BLAS(P, Real)                                                                                          \
    inline cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const Real* alpha, const Real* x, int incx, \
                                          Real* y, int incy) {                                                      \
        __WG_BLAS_CALL(cublas::run_axpy<Real>(handle, n, cublas::scalar(handle, alpha),                                 \
                                              {x, n, incx}, {y, n, incy}, 1))                                       \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const Real* alpha, Real* x, int incx) {     \
        if (incx <= 0) n = 0;                                                                                       \
        __WG_BLAS_CALL(cublas::run_axpy<Real>(handle, n, cublas::scalar(handle, alpha),                                 \
                                              {x, n, incx}, {x, n, incx}, 0))                                       \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const Real* x, int incx, Real* y, int incy) { \
        __WG_BLAS_CALL(cublas::run_axpy<Real>(handle, n, 1, {x, n, incx}, {y, n, incy}, 0))                         \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const Real* x, int incx, const Real* y,      \
                                         int incy, Real* result) {                                                  \
        __WG_BLAS_CALL(cublas::run_dot<Real>(handle, n, {x, n, incx}, {y, n, incy}, false, result))                 \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const Real* x, int incx, Real* result) {    \
        __WG_BLAS_CALL(cublas::run_dot<Real>(handle, incx > 0 ? n : 0, {x, n, incx}, {x, n, incx}, true, result))   \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t operation, int m, int n,         \
                                          const Real* alpha, const Real* a, int lda, const Real* x, int incx,       \
                                          const Real* beta, Real* y, int incy) {                                    \
        __WG_BLAS_CALL(cublas::run_gemv(handle, operation, m, n, alpha, a, lda, x, incx, beta, y, incy))            \
    }                                                                                                               \
    inline cublasStatus_t cublas##P##gemm(cublasHandle_t handle, cublasOperation_t on_a, cublasOperation_t on_b,    \
                                          int m, int n, int k, const Real* alpha, const Real* a, int lda,           \
                                          const Real* b, int ldb, const Real* beta, Real* c, int ldc) {             \
        __WG_BLAS_CALL(cublas::run_gemm(handle, on_a, on_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))          \
    }                                                                                                               \
    cublasStatus_t cublas##P##asum(cublasHandle_t, ...), cublas##P##geam(cublasHandle_t, ...);                      \
    cublasStatus_t cublas##P##gemmBatched(cublasHandle_t, ...), cublas##P##gemmStridedBatched(cublasHandle_t, ...);

__WG_BLAS(S, float)
__WG_BLAS(D, double)

cublasStatus_t cublasHgemm(cublasHandle_t, ...), cublasIsamax(cublasHandle_t, ...), cublasIsamin(cublasHandle_t, ...);

inline const char* cublasGetStatusString(cublasStatus_t status) {
    switch (status) {
        case CUBLAS_STATUS_SUCCESS: return "success";
        case CUBLAS_STATUS_NOT_INITIALIZED: return "the library was not initialized";
        case CUBLAS_STATUS_INVALID_VALUE: return "an unsupported value or parameter was passed to the function";
        case CUBLAS_STATUS_MAPPING_ERROR: return "an access to GPU memory space failed";
        case CUBLAS_STATUS_EXECUTION_FAILED: return "the function failed to launch on the GPU";
        default: return "unrecognized status";
    }
}
