// A small cuFFT, as plain kernels: complex transforms in one and two dimensions, of sizes that are powers of two.
#pragma once
#include <cuComplex.h>

#define _CUFFT_H_
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

enum cufftResult_t {
    CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE
};
enum cufftType_t {
    CUFFT_R2C = 0x2a, CUFFT_C2R = 0x2c, CUFFT_C2C = 0x29, CUFFT_D2Z = 0x6a, CUFFT_Z2D = 0x6c, CUFFT_Z2Z = 0x69
};
typedef cufftResult_t cufftResult;
typedef cufftType_t cufftType;
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

// Each ends the run by naming what is not supported.
void __wg_odd_transform();
void __wg_real_transform();

namespace cufft {

constexpr int THREADS = 128;

// `rows` transforms of `columns` elements each, followed in two dimensions by those down the columns.
struct Plan {
    cufftHandle handle;
    cufftType type;
    int columns, rows;
    bool has_two_dimensions;
    cudaStream_t stream;
    void* scratch;
    Plan* next;
};

inline Plan* plans = nullptr;
inline cufftHandle last_handle = 0;

// One pass of Stockham's algorithm, which merges pairs of transforms of `done` elements and needs no reordering.
// A transform's `length` elements are `step` apart.
template <class Complex>
__global__ void butterflies(const Complex* in, Complex* out, int pairs, int length, int step, int done, int sign) {
    typedef decltype(in->x) Real;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pairs) return;
    int half = length / 2, pair = i / step % half, k = pair % done;
    int first = i / step / half * length * step + i % step;
    Real turn = (Real)(sign * k) / done, sine = sinpi(turn), cosine = cospi(turn);
    Complex a = in[first + pair * step], b = in[first + (pair + half) * step];
    Complex turned = {b.x * cosine - b.y * sine, b.x * sine + b.y * cosine};
    int to = first + (2 * pair - k) * step;
    out[to] = Complex{a.x + turned.x, a.y + turned.y};
    out[to + done * step] = Complex{a.x - turned.x, a.y - turned.y};
}

// The link that leads to a plan, or the null one at the list's end.
inline Plan*& find(cufftHandle handle) {
    Plan** link = &plans;
    while (*link && (*link)->handle != handle) link = &(*link)->next;
    return *link;
}

inline cufftResult plan(cufftHandle* handle, cufftType type, int columns, int rows, bool has_two_dimensions) {
    if (columns <= 0 || rows <= 0) return CUFFT_INVALID_SIZE;
    if (type != CUFFT_C2C && type != CUFFT_Z2Z) __wg_real_transform();
    if ((columns & (columns - 1)) || (has_two_dimensions && (rows & (rows - 1)))) __wg_odd_transform();
    void* scratch;
    if (cudaMalloc(&scratch, (type == CUFFT_C2C ? 8L : 16L) * columns * rows)) return CUFFT_ALLOC_FAILED;
    plans = new Plan{*handle = ++last_handle, type, columns, rows, has_two_dimensions, nullptr, scratch, plans};
    return CUFFT_SUCCESS;
}

template <class Complex>
inline cufftResult execute(cufftHandle handle, cufftType type, const Complex* in, Complex* out, int sign) {
    const Plan* plan = find(handle);
    if (!plan) return CUFFT_INVALID_PLAN;
    if (plan->type != type || (sign != CUFFT_FORWARD && sign != CUFFT_INVERSE)) return CUFFT_INVALID_VALUE;
    int count = plan->columns * plan->rows, blocks = (count / 2 + THREADS - 1) / THREADS;
    for (int axis = 0; axis <= plan->has_two_dimensions; axis++) {
        int length = axis ? plan->rows : plan->columns, step = axis ? plan->columns : 1;
        for (int done = 1; done < length; done *= 2) {
            Complex* to = in == plan->scratch ? out : (Complex*)plan->scratch;
            butterflies<Complex><<<blocks, THREADS, 0, plan->stream>>>(in, to, count / 2, length, step, done, sign);
            in = to;
        }
    }
    if (in != out) cudaMemcpyAsync(out, in, count * sizeof(Complex), cudaMemcpyDeviceToDevice, plan->stream);
    return CUFFT_SUCCESS;
}

}  // namespace cufft

inline cufftResult cufftPlan1d(cufftHandle* plan, int length, cufftType type, int batch) {
    return cufft::plan(plan, type, length, batch, false);
}

inline cufftResult cufftPlan2d(cufftHandle* plan, int rows, int columns, cufftType type) {
    return cufft::plan(plan, type, columns, rows, true);
}

inline cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* in, cufftComplex* out, int direction) {
    return cufft::execute(plan, CUFFT_C2C, in, out, direction);
}

inline cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleComplex* out, int direction) {
    return cufft::execute(plan, CUFFT_Z2Z, in, out, direction);
}

inline cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
    cufft::Plan* plan = cufft::find(handle);
    if (plan) plan->stream = stream;
    return plan ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

inline cufftResult cufftDestroy(cufftHandle handle) {
    cufft::Plan *&link = cufft::find(handle), *plan = link;
    if (!plan) return CUFFT_INVALID_PLAN;
    link = plan->next;
    cudaFree(plan->scratch);
    delete plan;
    return CUFFT_SUCCESS;
}

cufftResult cufftPlan3d(cufftHandle*, ...), cufftPlanMany(cufftHandle*, ...), cufftCreate(cufftHandle*);
cufftResult cufftExecR2C(cufftHandle, ...), cufftExecC2R(cufftHandle, ...);
cufftResult cufftExecD2Z(cufftHandle, ...), cufftExecZ2D(cufftHandle, ...);
