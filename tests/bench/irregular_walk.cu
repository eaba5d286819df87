// Gathered and divergent workload: each of 256K threads follows random links until it meets a multiple of 8, and
// counts its steps in a histogram.
#include <cstdio>

constexpr int N = 1 << 18;
constexpr int BLOCK = 256;
constexpr int BINS = 32;

__global__ void make_links(unsigned *next) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, mixed = i * 2654435761u;
    next[i] = ((mixed ^ mixed >> 15) * 2246822519u >> 8) % N;
}

__global__ void walk(const unsigned *next, unsigned *bins) {
    unsigned at = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    int steps = 0;
    do {
        at = next[at];
        if (at & 16) sum += at;
        else sum ^= at >> 3;
        steps++;
    } while (at % 8 != 0 && steps < BINS - 1);
    atomicAdd(&bins[steps], sum);
}

int main() {
    unsigned *next, *d_bins, bins[BINS];
    cudaMalloc(&next, N * sizeof(unsigned));
    cudaMalloc(&d_bins, sizeof(bins));
    cudaMemset(d_bins, 0, sizeof(bins));
    make_links<<<N / BLOCK, BLOCK>>>(next);
    walk<<<N / BLOCK, BLOCK>>>(next, d_bins);
    cudaMemcpy(bins, d_bins, sizeof(bins), cudaMemcpyDeviceToHost);

    unsigned checksum = 0;
    for (int i = 0; i < BINS; i++) checksum = checksum * 31u + bins[i];
    printf("irregular_walk checksum %u\n", checksum);

    cudaFree(next);
    cudaFree(d_bins);
    return 0;
}
