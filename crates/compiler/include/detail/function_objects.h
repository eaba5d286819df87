// Operators and hashing as objects.
#pragma once
#include <utility>

namespace std {

#define __WG_OPERATOR_OBJECT(name, Result, op)                                                       \
    template <class T = void> struct name {                                                          \
        constexpr Result operator()(const T& a, const T& b) const { return a op b; }                 \
    };                                                                                               \
    template <> struct name<void> {                                                                  \
        template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { return a op b; } \
    };
__WG_OPERATOR_OBJECT(plus, T, +) __WG_OPERATOR_OBJECT(minus, T, -) __WG_OPERATOR_OBJECT(multiplies, T, *)
__WG_OPERATOR_OBJECT(divides, T, /) __WG_OPERATOR_OBJECT(modulus, T, %)
__WG_OPERATOR_OBJECT(bit_and, T, &) __WG_OPERATOR_OBJECT(bit_or, T, |) __WG_OPERATOR_OBJECT(bit_xor, T, ^)
__WG_OPERATOR_OBJECT(equal_to, bool, ==) __WG_OPERATOR_OBJECT(not_equal_to, bool, !=)
__WG_OPERATOR_OBJECT(less, bool, <) __WG_OPERATOR_OBJECT(less_equal, bool, <=)
__WG_OPERATOR_OBJECT(greater, bool, >) __WG_OPERATOR_OBJECT(greater_equal, bool, >=)
__WG_OPERATOR_OBJECT(logical_and, bool, &&) __WG_OPERATOR_OBJECT(logical_or, bool, ||)
template <class T> struct negate { constexpr T operator()(const T& value) const { return -value; } };
template <class T> struct logical_not { constexpr bool operator()(const T& value) const { return !value; } };

// MurmurHash64A with libstdc++'s seed, so that unordered containers come out in the same order.
inline size_t __hash_bytes(const void* start, size_t size) {
    const size_t factor = 0xc6a4a7935bd1e995;
    size_t state = 0xc70f6907 ^ size * factor;
    for (size_t at = 0; at < size; at += 8) {
        size_t word = 0;
        memcpy(&word, (const char*)start + at, size - at < 8 ? size - at : 8);
        if (size - at >= 8) word = (word * factor ^ word * factor >> 47) * factor;
        state = (state ^ word) * factor;
    }
    state = (state ^ state >> 47) * factor;
    return state ^ state >> 47;
}

template <class T> struct hash {
    size_t operator()(T value) const {
        if constexpr (is_floating_point_v<T>) return value == 0 ? 0 : std::__hash_bytes(&value, sizeof value);
        else return (size_t)value;
    }
};

}  // namespace std
