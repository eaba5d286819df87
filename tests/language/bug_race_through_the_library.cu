// Races in which the library makes one of the accesses, or both.
#include <cstdio>
#include <cstring>

__global__ void copies_to_one_place(int* out) {
    int own = threadIdx.x;
    memcpy(out, &own, sizeof own);  // expect: race
}

__global__ void clears_while_others_count(int* bins) {
    if (threadIdx.x == 0) memset(bins, 0, 16 * sizeof(int));
    atomicAdd(&bins[threadIdx.x % 16], 1);  // expect: race
}

__global__ void stages_without_a_barrier(int* data) {
    __shared__ int staged[64];
    if (threadIdx.x == 0) memcpy(staged, data, sizeof staged);
    data[64 + threadIdx.x] = staged[threadIdx.x];  // expect: race
}

__global__ void prints_what_another_writes(char* text) {
    if (threadIdx.x == 0) text[0] = 'a';
    if (threadIdx.x == 33) printf("%s\n", text);  // expect: race
}

__global__ void fetches_what_another_writes(cudaTextureObject_t texture, int* texels) {
    if (threadIdx.x == 0) texels[5] = 7;
    if (threadIdx.x == 33) texels[64] = tex1Dfetch<int>(texture, 5);  // expect: race
}

// Each thread reads only what it wrote itself.
__global__ void keeps_to_itself(cudaTextureObject_t texture, int* texels) {
    __shared__ char names[64][2];
    names[threadIdx.x][0] = 0;
    printf("%s", names[threadIdx.x]);
    int doubled = 2 * tex1Dfetch<int>(texture, threadIdx.x);
    memcpy(texels + threadIdx.x, &doubled, sizeof doubled);
}

__global__ void fetches(cudaTextureObject_t texture, int* out) {
    *out = tex1Dfetch<int>(texture, 0);  // expect: missing-sync
}

int main() {
    int* data;
    cudaMalloc(&data, 1024);
    cudaMemset(data, 0, 1024);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = data;
    resource.res.linear.desc = cudaCreateChannelDesc<int>();
    resource.res.linear.sizeInBytes = 1024;
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);

    prints_what_another_writes<<<1, 64>>>((char*)data);
    copies_to_one_place<<<1, 64>>>(data);
    clears_while_others_count<<<1, 64>>>(data);
    stages_without_a_barrier<<<1, 64>>>(data);
    fetches_what_another_writes<<<1, 64>>>(texture, data);
    keeps_to_itself<<<1, 64>>>(texture, data);
    cudaDeviceSynchronize();

    cudaStream_t one, other;
    cudaStreamCreate(&one);
    cudaStreamCreate(&other);
    cudaMemsetAsync(data, 0, 16, one);
    fetches<<<1, 1, 0, other>>>(texture, data + 64);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
    cudaFree(data);
}
