// Groups of the lanes that took one branch or share a label, with ranks, shuffles of a struct, scans and ballots.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void groups(int out[][10]) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    int lane = warp.thread_rank(), *row = out[lane];
    auto same = cg::labeled_partition(warp, lane % 3);
    row[0] = same.size() * 100 + same.thread_rank();
    row[1] = cg::reduce(same, lane, cg::plus<int>());
    row[2] = cg::exclusive_scan(same, lane);
    row[3] = same.shfl_down(lane, 2);
    row[4] = same.ballot(lane & 1);
    row[5] = cg::binary_partition(warp, lane > 20).shfl(lane, 1);
    auto four = cg::tiled_partition<4>(warp);
    row[6] = four.shfl_xor(make_int3(0, 0, lane), 3).z;
    row[7] = four.shfl_up(lane * 0.5, 1) * 2;
    row[8] = four.match_any(lane / 3);
    row[9] = -1;
    if (lane % 5 == 0) row[9] = cg::coalesced_threads().thread_rank();
}

int main() {
    int host[32][10], (*out)[10];
    cudaMalloc(&out, sizeof(host));
    groups<<<1, 32>>>(out);
    cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
    for (int lane : {0, 4, 10, 17, 25, 31}) {
        for (int v : host[lane]) printf("%5d", v);
        printf("\n");
    }
    cudaFree(out);
    return 0;
}
