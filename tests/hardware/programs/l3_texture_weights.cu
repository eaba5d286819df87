// Linear filtering at uneven fractions, where the hardware's 8-bit weights show, in every address mode.
#include <cstdio>

__global__ void sample(cudaTextureObject_t line, cudaTextureObject_t plane, cudaTextureObject_t volume) {
    int t = threadIdx.x;
    float x = t * 0.3125f - 0.4140625f, y = 1.1171875f - t * 0.234375f, z = t * 0.1796875f + 0.0703125f;
    printf("%.6f %9.4f %9.4f\n", tex1D<float>(line, x), tex2D<float>(plane, x, y), tex3D<float>(volume, x, y, z));
}

template <typename T>
cudaTextureObject_t make_texture(T* texels, int height, int depth, cudaTextureAddressMode mode) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource = {};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(3, height, depth));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels, 3 * sizeof(T), 3, 3);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(3, max(height, 1), max(depth, 1));
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    cudaTextureDesc description = {};
    for (auto& each : description.addressMode) each = mode;
    description.filterMode = cudaFilterModeLinear;
    description.readMode = sizeof(T) == 1 ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    description.normalizedCoords = 1;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &description, nullptr);
    return texture;
}

int main() {
    unsigned char bytes[3] = {10, 201, 77};
    float values[27];
    for (int i = 0; i < 27; i++) values[i] = i * 37 % 101;
    for (auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
        auto line = make_texture(bytes, 0, 0, mode);
        auto plane = make_texture(values, 3, 0, mode), volume = make_texture(values, 3, 3, mode);
        sample<<<1, 6>>>(line, plane, volume);
        cudaDeviceSynchronize();
    }
    return 0;
}
