#pragma once

// The `_block` and `_system` forms narrow or widen who is sure to see the change, which changes no value.
#define __WG_ATOMIC(name, Value)                                                            \
    __device__ Value name(Value* address, Value value);                                     \
    __device__ Value name##_block(Value* address, Value value) __attribute__((symbol(#name))); \
    __device__ Value name##_system(Value* address, Value value) __attribute__((symbol(#name)));
#define __WG_ATOMIC_CAS(Value)                                                                              \
    __device__ Value atomicCAS(Value* address, Value expected, Value value);                                \
    __device__ Value atomicCAS_block(Value* address, Value, Value) __attribute__((symbol("atomicCAS")));    \
    __device__ Value atomicCAS_system(Value* address, Value, Value) __attribute__((symbol("atomicCAS")));
#define __WG_ATOMIC_ORDER_AND_BITS(Value)                          \
    __WG_ATOMIC(atomicMin, Value) __WG_ATOMIC(atomicMax, Value)    \
    __WG_ATOMIC(atomicAnd, Value) __WG_ATOMIC(atomicOr, Value) __WG_ATOMIC(atomicXor, Value)
#define __WG_ATOMIC_INTEGER(Value) \
    __WG_ATOMIC(atomicAdd, Value) __WG_ATOMIC(atomicExch, Value) __WG_ATOMIC_CAS(Value) \
    __WG_ATOMIC_ORDER_AND_BITS(Value)

__WG_ATOMIC_INTEGER(int)
__WG_ATOMIC_INTEGER(unsigned)
__WG_ATOMIC_INTEGER(unsigned long long)
__WG_ATOMIC_ORDER_AND_BITS(long long)
__WG_ATOMIC(atomicSub, int)
__WG_ATOMIC(atomicSub, unsigned)
__WG_ATOMIC(atomicInc, unsigned)
__WG_ATOMIC(atomicDec, unsigned)
__WG_ATOMIC(atomicAdd, float)
__WG_ATOMIC(atomicAdd, double)
__WG_ATOMIC(atomicExch, float)
__device__ unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value);
