// The `texture<>` variables that CUDA 12 removed. The runtime knows each by its address.
#pragma once

struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    cudaTextureReadMode readMode;
};

template <class Texel, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((wg_both_sides)) __WG_OLD("cudaTextureObject_t") texture : textureReference {
    texture(int is_normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
            cudaTextureAddressMode address = cudaAddressModeClamp)
        : textureReference{is_normalized, filter, {address, address, address}, cudaCreateChannelDesc<Texel>(), Mode} {}

    // What a fetch gives: the texel, or as many floats as it has channels.
    static constexpr auto __result() {
        constexpr int channels = sizeof(Texel) / sizeof(__wg_first_channel(Texel(), 0));
        if constexpr (Mode == cudaReadModeElementType) return Texel();
        else if constexpr (channels == 1) return float();
        else if constexpr (channels == 2) return float2();
        else return float4();
    }
};

cudaError_t __wg_bind_texture(cudaTextureObject_t* none, const textureReference* reference, const void* texels,
                              const cudaChannelFormatDesc* format, size_t pitch, size_t width, size_t height,
                              size_t depth);
size_t __wg_bytes_from(const void* pointer);
cudaError_t cudaUnbindTexture(const textureReference* reference);
cudaError_t cudaUnbindTexture(const textureReference& reference);

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* texels,
                                     const cudaChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
    if (offset) *offset = 0;
    return __wg_bind_texture(nullptr, &reference, texels, &format, pitch, width, height, 0);
}

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* texels,
                                     size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, reference, texels, reference.channelDesc, width, height, pitch);
}

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* texels,
                                   const cudaChannelFormatDesc& format, size_t size = UINT_MAX) {
    if (size == UINT_MAX) size = __wg_bytes_from(texels);
    size_t texel_bytes = max((format.x + format.y + format.z + format.w) / 8, 1);
    return cudaBindTexture2D(offset, reference, texels, format, size / texel_bytes, 0, size);
}

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* texels,
                                   size_t size = UINT_MAX) {
    return cudaBindTexture(offset, reference, texels, reference.channelDesc, size);
}

inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc& format) {
    cudaExtent size = array->__extent;
    return __wg_bind_texture(nullptr, &reference, array->__texels, &format, array->__pitch(), size.width, size.height,
                             size.depth);
}

inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array) {
    return cudaBindTextureToArray(reference, array, array->__format);
}

#define __WG_REFERENCE_FETCH(name, parameters, ...)                                                       \
    template <class Texel, int Dimensions, cudaTextureReadMode Mode>                                      \
    __device__ inline auto name parameters {                                                              \
        typedef decltype(texture<Texel, Dimensions, Mode>::__result()) Result;                            \
        return name<Result>((cudaTextureObject_t)&reference, __VA_ARGS__);                                \
    }
#define __WG_REFERENCE const texture<Texel, Dimensions, Mode>& reference

__WG_REFERENCE_FETCH(tex1Dfetch, (__WG_REFERENCE, int index), index)
__WG_REFERENCE_FETCH(tex1D, (__WG_REFERENCE, float x), x)
__WG_REFERENCE_FETCH(tex2D, (__WG_REFERENCE, float x, float y), x, y)
__WG_REFERENCE_FETCH(tex3D, (__WG_REFERENCE, float x, float y, float z), x, y, z)
