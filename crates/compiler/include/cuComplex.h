#pragma once

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __WG_COMPLEX(Complex, Real, f)                                                                       \
    constexpr Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }                \
    constexpr Real cuCreal##f(Complex z) { return z.x; }                                                     \
    constexpr Real cuCimag##f(Complex z) { return z.y; }                                                     \
    constexpr Real cuCabs##f(Complex z) { return hypot(z.x, z.y); }                                          \
    constexpr Complex cuConj##f(Complex z) { return {z.x, -z.y}; }                                           \
    constexpr Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }                     \
    constexpr Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }                     \
    constexpr Complex cuCmul##f(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    constexpr Complex cuCdiv##f(Complex a, Complex b) {                                                      \
        Real size = cuCabs##f(b);                                                                            \
        Complex turned = cuCmul##f(a, {b.x / size, -b.y / size});                                            \
        return {turned.x / size, turned.y / size};                                                           \
    }

__WG_COMPLEX(cuFloatComplex, float, f)
__WG_COMPLEX(cuDoubleComplex, double, )

constexpr cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
