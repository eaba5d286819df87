#include <iostream>
#include <vector>
int size = 10;
const int table[] = {1, 2};
constexpr int fine[] = {1, 2};
__device__ int* late = (int*)malloc(4); //!
int square(int x) { return x * x; }
__device__ int cube(int x) { return x * x * x; }
__global__ int count() { return 0; } //!
__global__ void kernel(int* a, int n) {
    a[0] = size; //!
    a[1] = table[n]; //!
    a[2] = fine[n] + sizeof size;
    a[3] = square(n); //!
    a[4] = rand(); //!
    std::cout << n << n; //!
    std::vector<int> values(n); //!
    __shared__ int sized[n]; //!
    __shared__ int open[]; //!
    __shared__ int first = 0; //!
    __constant__ int inner; //!
}
template <class F> __global__ void run(F function) { function(); } //!
int main() {
    __shared__ int tile[4]; //!
    int i = threadIdx.x; //!
    __syncthreads(); //!
    cube(2); //!
    kernel(0, 0); //!
    square<<<1, 1>>>(2); //!
    run<<<1, 1>>>([] {});
}
