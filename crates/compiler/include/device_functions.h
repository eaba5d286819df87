// The arithmetic that only the device has.
#pragma once

// Cache hints, which change no value
template <class Value> __device__ inline Value __ldg(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldca(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldcg(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldcs(const Value* address) { return *address; }
template <class Value> __device__ inline void __stcg(Value* address, Value value) { *address = value; }
template <class Value> __device__ inline void __stcs(Value* address, Value value) { *address = value; }
constexpr long __builtin_expect(long value, long) { return value; }
constexpr void __builtin_assume(bool) {}

// Bits and integers
__device__ int __popc(unsigned x), __popcll(unsigned long long x);
__device__ int __clz(int x), __clzll(long long x), __ffs(int x), __ffsll(long long x);
__device__ unsigned __brev(unsigned x);
__device__ unsigned long long __brevll(unsigned long long x);
__device__ unsigned __byte_perm(unsigned x, unsigned y, unsigned selector);
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);
__device__ int __mul24(int x, int y), __mulhi(int x, int y), __hadd(int x, int y), __rhadd(int x, int y);
__device__ unsigned __umul24(unsigned x, unsigned y), __umulhi(unsigned x, unsigned y);
__device__ unsigned __uhadd(unsigned x, unsigned y), __urhadd(unsigned x, unsigned y);
__device__ long long __mul64hi(long long x, long long y);
__device__ unsigned long long __umul64hi(unsigned long long x, unsigned long long y);
__device__ unsigned __sad(int x, int y, unsigned sum), __usad(unsigned x, unsigned y, unsigned sum);
__device__ int __dp4a(int x, int y, int sum);
__device__ unsigned __dp4a(unsigned x, unsigned y, unsigned sum) __attribute__((symbol("__wg_unsigned_dp4a")));
int __builtin_popcount(unsigned x) __attribute__((symbol("__popc")));
int __builtin_popcountll(unsigned long long x) __attribute__((symbol("__popcll")));
int __builtin_clz(unsigned x) __attribute__((symbol("__clz")));
int __builtin_clzll(unsigned long long x) __attribute__((symbol("__clzll")));
inline int __builtin_ctz(unsigned x) { return __ffs(x) - 1; }

// The same bits as another type
__device__ int __float_as_int(float x);
__device__ unsigned __float_as_uint(float x);
__device__ float __int_as_float(int x), __uint_as_float(unsigned x);
__device__ long long __double_as_longlong(double x);
__device__ double __longlong_as_double(long long x);
__device__ inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__device__ inline int __double2loint(double x) { return __double_as_longlong(x); }
__device__ inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

// Fast mathematics. A GPU trades the last bits for speed here; these give the accurate result.
__device__ float __sinf(float x), __cosf(float x), __tanf(float x), __tanhf(float x), __expf(float x);
__device__ float __exp10f(float x), __logf(float x), __log2f(float x), __log10f(float x), __powf(float x, float y);
__device__ float __saturatef(float x), __frsqrt_rn(float x);
__device__ inline float __fdividef(float x, float y) { return x / y; }
__device__ inline void __sincosf(float x, float* s, float* c) { sincosf(x, s, c); }

// Rounded to nearest, toward zero, up or down
#define __WG_ROUNDED(Result, name, parameters) \
    __device__ Result name##_rn parameters, name##_rz parameters, name##_ru parameters, name##_rd parameters;
#define __WG_ROUNDED_REAL(Real, letter)                        \
    __WG_ROUNDED(Real, __##letter##add, (Real, Real))          \
    __WG_ROUNDED(Real, __##letter##sub, (Real, Real))          \
    __WG_ROUNDED(Real, __##letter##mul, (Real, Real))          \
    __WG_ROUNDED(Real, __##letter##div, (Real, Real))          \
    __WG_ROUNDED(Real, __##letter##rcp, (Real))                \
    __WG_ROUNDED(Real, __##letter##sqrt, (Real))               \
    __WG_ROUNDED(int, __##Real##2int, (Real))                  \
    __WG_ROUNDED(unsigned, __##Real##2uint, (Real))            \
    __WG_ROUNDED(long long, __##Real##2ll, (Real))             \
    __WG_ROUNDED(unsigned long long, __##Real##2ull, (Real))   \
    __WG_ROUNDED(Real, __ll2##Real, (long long))               \
    __WG_ROUNDED(Real, __ull2##Real, (unsigned long long))

__WG_ROUNDED_REAL(float, f)
__WG_ROUNDED_REAL(double, d)
__WG_ROUNDED(float, __fmaf, (float, float, float))
__WG_ROUNDED(float, __int2float, (int))
__WG_ROUNDED(float, __uint2float, (unsigned))
__WG_ROUNDED(float, __double2float, (double))
__device__ double __fma_rn(double x, double y, double z) __attribute__((symbol("fma")));
__device__ inline double __int2double_rn(int x) { return x; }
__device__ inline double __uint2double_rn(unsigned x) { return x; }
