// The CUDA runtime. `Target**` and `Kernel*` stand for CUDA's C++ overloads, which take any pointer without a cast.
#pragma once

// Errors
__WG_BOTH cudaError_t cudaGetLastError();
__WG_BOTH cudaError_t cudaPeekAtLastError();
__WG_BOTH const char* cudaGetErrorString(cudaError_t error);
__WG_BOTH const char* cudaGetErrorName(cudaError_t error);
// Records and returns an error that a header's own code found.
cudaError_t __wg_fail(const char* call, cudaError_t error);

// The device
__WG_BOTH cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig width);
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* width);
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaRuntimeGetVersion(int* version);
cudaError_t cudaDriverGetVersion(int* version);
__WG_OLD("cudaDeviceSynchronize") inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
__WG_OLD("cudaDeviceReset") inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);

// Allocation
__WG_BOTH cudaError_t cudaMalloc(void** pointer, size_t size);
template <class Target> __WG_BOTH cudaError_t cudaMalloc(Target** pointer, size_t size);
cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags = cudaMemAttachGlobal);
template <class Target> cudaError_t cudaMallocManaged(Target** pointer, size_t size, unsigned flags = 1);
cudaError_t cudaMallocHost(void** pointer, size_t size, unsigned flags = 0);
template <class Target> cudaError_t cudaMallocHost(Target** pointer, size_t size, unsigned flags = 0);
cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags);
template <class Target> cudaError_t cudaHostAlloc(Target** pointer, size_t size, unsigned flags);
cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream);
template <class Target> cudaError_t cudaMallocAsync(Target** pointer, size_t size, cudaStream_t stream);
cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height);
template <class Target> cudaError_t cudaMallocPitch(Target** pointer, size_t* pitch, size_t width, size_t height);
cudaError_t cudaHostGetDevicePointer(void** pointer, void* host, unsigned flags);
template <class Target> cudaError_t cudaHostGetDevicePointer(Target** pointer, void* host, unsigned flags);
__WG_BOTH cudaError_t cudaFree(void* pointer);
cudaError_t cudaFreeHost(void* pointer);
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream);
cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void* pointer);
cudaError_t cudaMemGetInfo(size_t* available, size_t* total);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer);

inline cudaError_t cudaMalloc3D(cudaPitchedPtr* out, cudaExtent extent) {
    out->xsize = extent.width;
    out->ysize = extent.height;
    return cudaMallocPitch(&out->ptr, &out->pitch, extent.width, extent.height * extent.depth);
}

// Managed memory. CUDA 13 names a place by `cudaMemLocation`, and earlier versions by a device's number.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device, cudaStream_t stream = 0);
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation place, unsigned flags,
                                 cudaStream_t stream = 0);
cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device);
cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation place);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size = 0, unsigned flags = 4);

// Copies and fills
cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind direction);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind direction, cudaStream_t stream = 0);
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind direction);
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind direction, cudaStream_t stream = 0);
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size);
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t size,
                                cudaStream_t stream = 0);
cudaError_t cudaMemset(void* to, int byte, size_t size);
cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t stream = 0);
cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height);
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream = 0);

inline cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
    cudaError_t status = cudaSuccess;
    for (size_t z = 0; z < extent.depth && !status; z++)
        status = cudaMemset2D((char*)to.ptr + z * to.pitch * to.ysize, to.pitch, byte, extent.width, extent.height);
    return status;
}

// Symbols, given by name or by their address as a `const void*`
#define __WG_SYMBOL_CALLS(prefix, Symbol)                                                                         \
    prefix cudaError_t cudaMemcpyToSymbol(Symbol symbol, const void* from, size_t size, size_t offset = 0,        \
                                          cudaMemcpyKind direction = cudaMemcpyHostToDevice);                     \
    prefix cudaError_t cudaMemcpyFromSymbol(void* to, Symbol symbol, size_t size, size_t offset = 0,              \
                                            cudaMemcpyKind direction = cudaMemcpyDeviceToHost);                   \
    prefix cudaError_t cudaMemcpyToSymbolAsync(Symbol symbol, const void* from, size_t size, size_t offset = 0,   \
                                               cudaMemcpyKind direction = cudaMemcpyHostToDevice,                 \
                                               cudaStream_t stream = 0);                                          \
    prefix cudaError_t cudaMemcpyFromSymbolAsync(void* to, Symbol symbol, size_t size, size_t offset = 0,         \
                                                 cudaMemcpyKind direction = cudaMemcpyDeviceToHost,               \
                                                 cudaStream_t stream = 0);                                        \
    prefix cudaError_t cudaGetSymbolAddress(void** pointer, Symbol symbol);                                       \
    prefix cudaError_t cudaGetSymbolSize(size_t* size, Symbol symbol);
__WG_SYMBOL_CALLS(, const void*)
__WG_SYMBOL_CALLS(template <class Variable>, const Variable&)

// Streams
__WG_BOTH cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
__WG_BOTH cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamCreate(cudaStream_t* stream);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data);

// Events
cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);
cudaError_t cudaEventDestroy(cudaEvent_t event);

// Graphs
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph, unsigned long long flags = 0);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph, cudaGraphNode_t* failed, char* log,
                                 size_t log_size);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph, unsigned long long flags = 0);
cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable);
cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* parameters);
cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                       size_t count, cudaGraph_t child);

// Kernels
__WG_BOTH void __wg_configure_launch(unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                                     unsigned block_y, unsigned block_z, size_t shared, cudaStream_t stream);

__WG_BOTH inline void __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0) {
    __wg_configure_launch(grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream);
}

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                             cudaStream_t stream = 0);
template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                                        cudaStream_t stream = 0);
template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel);
template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value);
template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache preference);
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, int threads, size_t shared);
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* threads, Kernel* kernel, size_t shared = 0,
                                               int most_threads = 0);
