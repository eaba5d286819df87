#pragma once
#include <cooperative_groups/scan.h>

namespace cooperative_groups {

template <unsigned Size, class Parent, class Value, class Operation>
__device__ inline Value reduce(const thread_block_tile<Size, Parent>& tile, Value value, Operation operation) {
    for (unsigned bits = Size / 2; bits > 0; bits /= 2) value = operation(value, tile.shfl_xor(value, bits));
    return value;
}

template <class Value, class Operation>
__device__ inline Value reduce(const coalesced_group& group, Value value, Operation operation) {
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

}  // namespace cooperative_groups
