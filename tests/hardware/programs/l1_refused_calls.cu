// Calls that CUDA refuses or lets pass without touching memory wrongly, each with its code and the last error after it.
#include <stdio.h>

#define SHOW(call) do { int code = call; printf("%-70s %3d %3d\n", #call, code, cudaGetLastError()); } while (0)
#define LAUNCH(...) do { __VA_ARGS__; printf("%-74s %3d\n", #__VA_ARGS__, cudaGetLastError()); } while (0)

__device__ int table[4];
__constant__ float rate;
int on_host[4];

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}

int main() {
    int host[64] = {0}, *device, *pointer = host, value;
    cudaMalloc(&device, sizeof(host));
    SHOW(cudaMalloc(&pointer, 0));
    printf("%p\n", pointer);
    SHOW(cudaMalloc((void**)0, 4));
    SHOW(cudaMemcpy(device, host, 4, (cudaMemcpyKind)9));
    SHOW(cudaMemcpy(0, 0, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset2D(device, 8, 0, 16, 2));
    SHOW(cudaMemcpyToSymbol(&rate, host, 4));
    SHOW(cudaMemcpyToSymbol("rate", host, 4));
    SHOW(cudaMemcpyToSymbol(on_host, host, 4));
    SHOW(cudaMemcpyToSymbol(table[1], host, 4));
    SHOW(cudaMemcpyToSymbol((const void*)&rate, host, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    LAUNCH(nothing<<<1, 1, 49153>>>());
    LAUNCH(bounded<<<1, 65>>>());
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000));
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    LAUNCH(nothing<<<1, 1, 100000>>>());
    SHOW(cudaLaunchCooperativeKernel((void*)bounded, dim3(100000), dim3(64), 0));
    cudaEvent_t first, second;
    cudaEventCreate(&first);
    cudaEventCreate(&second);
    float ms;
    SHOW(cudaEventQuery(first));
    SHOW(cudaEventElapsedTime(&ms, first, second));
    SHOW(cudaEventRecord(0));
    SHOW(cudaStreamDestroy(0));
    SHOW(cudaDeviceCanAccessPeer(&value, 0, 1));
    SHOW(cudaHostGetDevicePointer(&pointer, host, 0));
    SHOW(cudaHostUnregister(host));
    SHOW(cudaHostRegister(host, sizeof(host), 0));
    SHOW(cudaHostRegister(host, sizeof(host), 0));
    SHOW(cudaHostUnregister(host));
    int grid, threads;
    cudaOccupancyMaxPotentialBlockSize(&grid, &threads, bounded);
    printf("best for bounded: %d x %d\n", grid, threads);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaStreamCreate(&stream);
    SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamEndCapture(stream, &graph));
    SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    SHOW(cudaMemcpy(device, host, 4, cudaMemcpyHostToDevice));
    LAUNCH(nothing<<<1, 1, 0, stream>>>());
    SHOW(cudaStreamEndCapture(stream, &graph));
    cudaFree(device);
    return 0;
}
