// An ordinary launch cannot wait for its whole grid. A Hopper GPU ends the kernel with error 719.
#include <cooperative_groups.h>

__global__ void wait_for_all() {
    cooperative_groups::this_grid().sync();  // expect: deadlock
}

int main() {
    wait_for_all<<<2, 32>>>();
    printf("%d\n", cudaDeviceSynchronize());
}
