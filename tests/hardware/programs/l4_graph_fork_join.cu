// A capture that forks to a second stream and joins it again, and a kernel launched through its address.
#include <cstdio>

__global__ void add(int* v, int k) { v[threadIdx.x] += k; }
__global__ void multiply(int* out, const int* a, const int* b) { out[threadIdx.x] += a[threadIdx.x] * b[threadIdx.x]; }

int main() {
    int *v, host[6];
    cudaMalloc(&v, sizeof(host));
    cudaMemset(v, 0, sizeof(host));
    cudaStream_t origin, side;
    cudaEvent_t fork, join;
    cudaStreamCreate(&origin);
    cudaStreamCreate(&side);
    cudaEventCreate(&fork);
    cudaEventCreate(&join);
    cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal);
    cudaEventRecord(fork, origin);
    cudaStreamWaitEvent(side, fork);
    add<<<1, 2, 0, origin>>>(v, 2);
    add<<<1, 2, 0, side>>>(v + 2, 3);
    cudaStreamCaptureStatus during, after;
    cudaStreamIsCapturing(side, &during);
    cudaEventRecord(join, side);
    cudaStreamWaitEvent(origin, join);
    multiply<<<1, 2, 0, origin>>>(v + 4, v, v + 2);
    cudaGraph_t graph;
    cudaStreamEndCapture(origin, &graph);
    cudaStreamIsCapturing(side, &after);
    size_t nodes = 0;
    cudaGraphGetNodes(graph, NULL, &nodes);
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphDestroy(graph);
    for (int i = 0; i < 3; i++) cudaGraphLaunch(runnable, side);
    int amount = 100;
    void* arguments[] = {&v, &amount};
    cudaLaunchKernel((void*)add, dim3(1), dim3(1), arguments, 0, side);
    cudaMemcpy(host, v, sizeof(host), cudaMemcpyDeviceToHost);
    printf("capturing %d then %d, %zu nodes: %d %d %d %d\n", during, after, nodes, host[0], host[1], host[2], host[4]);
    cudaGraphExecDestroy(runnable);
    cudaFree(v);
    return 0;
}
