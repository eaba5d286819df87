// A graph built from kernel nodes and a captured child. Each node keeps the arguments that it was given.
#include <cstdio>

__global__ void step(int* v, int scale, int add) { v[threadIdx.x] = v[threadIdx.x] * scale + add + threadIdx.x; }

int main() {
    int *v, host[3], scale = 2, add = 1;
    cudaMalloc(&v, sizeof(host));
    cudaMemset(v, 0, sizeof(host));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaGraph_t graph, child;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    step<<<1, 2, 0, stream>>>(v, 10, 0);
    cudaStreamEndCapture(stream, &child);
    cudaGraphCreate(&graph, 0);
    void* arguments[] = {&v, &scale, &add};
    cudaKernelNodeParams kernel = {0};
    kernel.func = (void*)step;
    kernel.gridDim = dim3(1);
    kernel.blockDim = dim3(3);
    kernel.kernelParams = arguments;
    cudaGraphNode_t first, second, third;
    cudaGraphAddKernelNode(&first, graph, NULL, 0, &kernel);
    cudaGraphAddChildGraphNode(&second, graph, &first, 1, child);
    scale = -1;
    cudaGraphAddKernelNode(&third, graph, &second, 1, &kernel);
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, NULL, NULL, 0);
    for (int i = 0; i < 2; i++) cudaGraphLaunch(runnable, stream);
    cudaMemcpy(host, v, sizeof(host), cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", host[0], host[1], host[2]);
    cudaFree(v);
    return 0;
}
