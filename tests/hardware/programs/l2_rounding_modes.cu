// Arithmetic and conversions with an explicit rounding mode, and the small integer intrinsics.
#include <cstdio>

__global__ void directed(float a, float b, double c, long long big) {
    printf("add %a %a %a, mul %a %a\n", __fadd_rd(a, b), __fadd_ru(a, b), __fsub_rz(a, b), __fmul_rd(a, b), __fmul_ru(a, b));
    printf("fma %a %a, root %a %a, rcp %a %a\n", __fmaf_rd(a, b, a), __fmaf_ru(a, b, a), __fsqrt_rd(fabsf(a)), __fsqrt_ru(fabsf(a)), __frcp_rz(a), __frcp_rn(a));
    printf("double %a %a %a %a\n", __dadd_ru(c, 1e-30), __dmul_rd(c, c), __ddiv_ru(1, c), __dsqrt_rd(fabs(c)));
    printf("narrow %a %a %a, %a %a\n", __double2float_rd(c), __double2float_ru(c), __double2float_rz(c), __ll2float_rz(big), __ll2double_ru(big));
    printf("whole %d %u %lld, halves %x %x\n", __double2int_rd(c), __float2uint_ru(a), __float2ll_rn(a), __double2hiint(c), __double2loint(c));
}

__global__ void integers(int a, int b) {
    printf("%d %u %d %u %u %lld\n", __rhadd(a, b), __uhadd(a, b), __mul24(a, b), __umul24(a, b), __sad(a, b, 2), __mul64hi(a * 123456789012LL, b * 98765432109LL));
    printf("%08x %08x %08x %d\n", __funnelshift_r(a, b, 36), __funnelshift_rc(a, b, 36), __funnelshift_lc(a, b, 36), __dp4a(a, b, 5));
}

int main() {
    directed<<<1, 1>>>(3.1f, 1e-9f, 0.1, 9007199254740993LL);
    directed<<<1, 1>>>(-7.3f, 0.3f, -2.7, -123456789123456789LL);
    integers<<<1, 1>>>(-1234567, 77);
    cudaDeviceSynchronize();
    return 0;
}
