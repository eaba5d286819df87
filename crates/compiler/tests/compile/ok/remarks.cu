int square(int x) { return x * x; }
int forgets(int x) { x++; }
__host__ __device__ int calls_host(int x) { return square(x); }
__host__ __device__ int only_on_host(int x) { return square(x); }
__global__ void kernel(int* out) { *out = calls_host(2); }
void main() {
    float half = 0.5f;
    int whole[] = {half, only_on_host(1)};
    cudaThreadSynchronize();
}
