// The C library's mathematics, C++'s overloads of it, and CUDA's additions.
#pragma once

__WG_BOTH float __wg_float_from_bits(unsigned bits) __attribute__((symbol("__uint_as_float")));
__WG_BOTH double __wg_double_from_bits(unsigned long bits) __attribute__((symbol("__longlong_as_double")));

#define INFINITY (__wg_float_from_bits(0x7f800000))
#define NAN (__wg_float_from_bits(0x7fc00000))
#define HUGE_VALF INFINITY
#define HUGE_VAL (__wg_double_from_bits(0x7ff0000000000000))
#define MAXFLOAT 3.40282347e+38F
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PIf 3.14159265358979323846f
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

typedef float float_t;
typedef double double_t;

// Arguments that are all floats give a float; integers and mixtures give a double.
#define __WG_MATH_1(name)                                  \
    __WG_BOTH double name(double x);                       \
    __WG_BOTH float name##f(float x);                      \
    constexpr float name(float x) { return name##f(x); }   \
    template <class Number> constexpr double name(Number x) { return name((double)x); }
#define __WG_MATH_2(name)                                            \
    __WG_BOTH double name(double x, double y);                       \
    __WG_BOTH float name##f(float x, float y);                       \
    constexpr float name(float x, float y) { return name##f(x, y); } \
    template <class Left, class Right> constexpr double name(Left x, Right y) { return name((double)x, (double)y); }

__WG_MATH_1(sin) __WG_MATH_1(cos) __WG_MATH_1(tan) __WG_MATH_1(asin) __WG_MATH_1(acos) __WG_MATH_1(atan)
__WG_MATH_1(sinh) __WG_MATH_1(cosh) __WG_MATH_1(tanh) __WG_MATH_1(asinh) __WG_MATH_1(acosh) __WG_MATH_1(atanh)
__WG_MATH_1(exp) __WG_MATH_1(exp2) __WG_MATH_1(exp10) __WG_MATH_1(expm1)
__WG_MATH_1(log) __WG_MATH_1(log2) __WG_MATH_1(log10) __WG_MATH_1(log1p)
__WG_MATH_1(sqrt) __WG_MATH_1(cbrt) __WG_MATH_1(fabs) __WG_MATH_1(erf) __WG_MATH_1(erfc)
__WG_MATH_1(tgamma) __WG_MATH_1(lgamma)
__WG_MATH_1(floor) __WG_MATH_1(ceil) __WG_MATH_1(trunc) __WG_MATH_1(round) __WG_MATH_1(rint) __WG_MATH_1(nearbyint)
__WG_MATH_1(rsqrt) __WG_MATH_1(rcbrt) __WG_MATH_1(sinpi) __WG_MATH_1(cospi)
__WG_MATH_1(erfinv) __WG_MATH_1(erfcinv) __WG_MATH_1(normcdf) __WG_MATH_1(normcdfinv)
__WG_MATH_2(pow) __WG_MATH_2(atan2) __WG_MATH_2(hypot) __WG_MATH_2(fmod) __WG_MATH_2(remainder)
__WG_MATH_2(fmin) __WG_MATH_2(fmax) __WG_MATH_2(fdim) __WG_MATH_2(copysign) __WG_MATH_2(nextafter)

// Each comes as `name` for doubles and `namef` for floats.
#define __WG_MATH_BOTH_WIDTHS(Real, f)                                                        \
    __WG_BOTH Real fma##f(Real x, Real y, Real z);                                            \
    __WG_BOTH Real ldexp##f(Real x, int exponent);                                            \
    __WG_BOTH int ilogb##f(Real x);                                                           \
    constexpr Real scalbn##f(Real x, int exponent) { return ldexp##f(x, exponent); }          \
    constexpr Real nan##f(const char*) { return NAN; }                                        \
    constexpr long lround##f(Real x) { return round(x); }                                     \
    constexpr long long llround##f(Real x) { return round(x); }                               \
    constexpr long lrint##f(Real x) { return rint(x); }                                       \
    constexpr long long llrint##f(Real x) { return rint(x); }                                 \
    constexpr Real rhypot##f(Real x, Real y) { return 1 / hypot(x, y); }                      \
    constexpr Real norm3d##f(Real x, Real y, Real z) { return hypot(hypot(x, y), z); }        \
    constexpr Real rnorm3d##f(Real x, Real y, Real z) { return 1 / norm3d##f(x, y, z); }      \
    constexpr void sincos##f(Real x, Real* s, Real* c) { *s = sin(x), *c = cos(x); }          \
    constexpr void sincospi##f(Real x, Real* s, Real* c) { *s = sinpi(x), *c = cospi(x); }    \
    constexpr Real modf##f(Real x, Real* whole) {                                             \
        *whole = trunc(x);                                                                    \
        return copysign(isinf(x) ? 0 : x - *whole, x);                                        \
    }                                                                                         \
    constexpr Real frexp##f(Real x, int* exponent) {                                          \
        *exponent = x == 0 || !isfinite(x) ? 0 : ilogb##f(x) + 1;                             \
        return ldexp##f(x, -*exponent);                                                       \
    }

template <class Number> constexpr bool isnan(Number x) { return x != x; }
template <class Number> constexpr bool isinf(Number x) { return fabs(x) == INFINITY; }
template <class Number> constexpr bool isfinite(Number x) { return fabs(x) < INFINITY; }
template <class Number> constexpr bool signbit(Number x) { return copysign((Number)1, x) < 0; }
constexpr bool isnormal(float x) { return isfinite(x) && fabsf(x) >= 1.17549435e-38F; }
constexpr bool isnormal(double x) { return isfinite(x) && fabs(x) >= 2.2250738585072014e-308; }

__WG_MATH_BOTH_WIDTHS(double, )
__WG_MATH_BOTH_WIDTHS(float, f)

constexpr float fma(float x, float y, float z) { return fmaf(x, y, z); }
template <class First, class Second, class Third>
constexpr double fma(First x, Second y, Third z) { return fma((double)x, (double)y, (double)z); }
constexpr float ldexp(float x, int exponent) { return ldexpf(x, exponent); }
template <class Number> constexpr double ldexp(Number x, int exponent) { return ldexp((double)x, exponent); }
constexpr float modf(float x, float* whole) { return modff(x, whole); }
constexpr float frexp(float x, int* exponent) { return frexpf(x, exponent); }
constexpr void sincos(float x, float* s, float* c) { sincosf(x, s, c); }
constexpr float fdividef(float x, float y) { return x / y; }

// A signed and an unsigned argument compare as unsigned; a float and a double as doubles.
#define __WG_MIN_MAX(Result, Left, Right)                                    \
    constexpr Result min(Left a, Right b) { return a < b ? a : b; }          \
    constexpr Result max(Left a, Right b) { return a > b ? a : b; }
#define __WG_MIN_MAX_INTEGER(Signed)                                         \
    __WG_MIN_MAX(Signed, Signed, Signed)                                     \
    __WG_MIN_MAX(unsigned Signed, unsigned Signed, unsigned Signed)          \
    __WG_MIN_MAX(unsigned Signed, Signed, unsigned Signed)                   \
    __WG_MIN_MAX(unsigned Signed, unsigned Signed, Signed)
#define __WG_MIN_MAX_REAL(Result, Left, Right)                               \
    constexpr Result min(Left a, Right b) { return fmin(a, b); }             \
    constexpr Result max(Left a, Right b) { return fmax(a, b); }

__WG_MIN_MAX_INTEGER(int) __WG_MIN_MAX_INTEGER(long) __WG_MIN_MAX_INTEGER(long long)
__WG_MIN_MAX_REAL(float, float, float) __WG_MIN_MAX_REAL(double, double, double)
__WG_MIN_MAX_REAL(double, float, double) __WG_MIN_MAX_REAL(double, double, float)

constexpr unsigned umin(unsigned a, unsigned b) { return min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return max(a, b); }
constexpr long long llmin(long long a, long long b) { return min(a, b); }
constexpr long long llmax(long long a, long long b) { return max(a, b); }
constexpr unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
constexpr unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

namespace std {
using ::sin; using ::cos; using ::tan; using ::asin; using ::acos; using ::atan; using ::sinh; using ::cosh;
using ::tanh; using ::asinh; using ::acosh; using ::atanh; using ::exp; using ::exp2; using ::expm1; using ::log;
using ::log2; using ::log10; using ::log1p; using ::sqrt; using ::cbrt; using ::fabs; using ::erf; using ::erfc;
using ::tgamma; using ::lgamma; using ::floor; using ::ceil; using ::trunc; using ::round; using ::rint;
using ::nearbyint; using ::pow; using ::atan2; using ::hypot; using ::fmod; using ::remainder; using ::fmin;
using ::fmax; using ::fdim; using ::copysign; using ::nextafter; using ::fma; using ::ldexp; using ::ilogb;
using ::scalbn; using ::nan; using ::lround; using ::llround; using ::lrint; using ::llrint; using ::modf;
using ::frexp; using ::sinf; using ::cosf; using ::tanf; using ::expf; using ::logf; using ::log2f; using ::sqrtf;
using ::fabsf; using ::floorf; using ::ceilf; using ::roundf; using ::powf; using ::fmodf; using ::fminf; using ::fmaxf;
using ::tanhf; using ::fmaf; using ::nanf; using ::isnan; using ::isinf; using ::isfinite; using ::isnormal;
using ::signbit; using ::float_t; using ::double_t;
}
