#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups {

#define __WG_GROUP_OPERATION(name, result)                                       \
    template <class Value> struct name {                                         \
        __device__ Value operator()(Value a, Value b) const { return result; }   \
    };

__WG_GROUP_OPERATION(plus, a + b)
__WG_GROUP_OPERATION(less, b < a ? b : a)
__WG_GROUP_OPERATION(greater, a < b ? b : a)
__WG_GROUP_OPERATION(bit_and, a & b)
__WG_GROUP_OPERATION(bit_or, a | b)
__WG_GROUP_OPERATION(bit_xor, a ^ b)

template <class Group, class Value, class Operation>
__device__ inline Value inclusive_scan(const Group& group, Value value, Operation operation) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        Value earlier = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance) value = operation(value, earlier);
    }
    return value;
}

template <class Group, class Value, class Operation>
__device__ inline Value exclusive_scan(const Group& group, Value value, Operation operation) {
    Value earlier = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? Value() : earlier;
}

template <class Group, class Value> __device__ inline Value inclusive_scan(const Group& group, Value value) {
    return inclusive_scan(group, value, plus<Value>());
}

template <class Group, class Value> __device__ inline Value exclusive_scan(const Group& group, Value value) {
    return exclusive_scan(group, value, plus<Value>());
}

}  // namespace cooperative_groups
