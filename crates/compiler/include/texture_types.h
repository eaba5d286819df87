// CUDA arrays, and the textures that read them. An array is plain device memory, row after row.
#pragma once

enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat, cudaChannelFormatKindNone
};
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaResourceType {
    cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear, cudaResourceTypePitch2D
};

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3

struct cudaChannelFormatDesc {
    int x, y, z, w;
    cudaChannelFormatKind f;
};

constexpr cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

// A vector's first channel, or a scalar itself.
template <class Texel> constexpr auto __wg_first_channel(Texel texel, int) -> decltype(texel.x) { return texel.x; }
template <class Texel> constexpr Texel __wg_first_channel(Texel texel, long) { return texel; }

template <class Texel> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef decltype(__wg_first_channel(Texel(), 0)) Channel;
    int bits = 8 * sizeof(Channel), count = sizeof(Texel) / sizeof(Channel);
    cudaChannelFormatKind kind = (Channel)0.5f != 0 ? cudaChannelFormatKindFloat
                                 : (Channel)-1 < 0  ? cudaChannelFormatKindSigned
                                                    : cudaChannelFormatKindUnsigned;
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

struct cudaArray {
    char* __texels;
    cudaChannelFormatDesc __format;
    cudaExtent __extent;

    size_t __texel_bytes() const { return (__format.x + __format.y + __format.z + __format.w) / 8; }
    size_t __pitch() const { return __extent.width * __texel_bytes(); }
    size_t __rows() const { return __extent.height ? __extent.height : 1; }
    cudaPitchedPtr __pitched() const { return {__texels, __pitch(), __pitch(), __rows()}; }
};
typedef cudaArray* cudaArray_t;
typedef const cudaArray* cudaArray_const_t;

inline cudaError_t cudaMalloc3DArray(cudaArray_t* out, const cudaChannelFormatDesc* format, cudaExtent extent,
                                     unsigned flags = 0) {
    cudaArray* array = *out = new cudaArray{nullptr, *format, extent};
    if (array->__pitch() == 0) return __wg_fail("cudaMallocArray", cudaErrorInvalidValue);
    return cudaMalloc(&array->__texels, array->__pitch() * array->__rows() * (extent.depth ? extent.depth : 1));
}

inline cudaError_t cudaMallocArray(cudaArray_t* out, const cudaChannelFormatDesc* format, size_t width,
                                   size_t height = 0, unsigned flags = 0) {
    return cudaMalloc3DArray(out, format, make_cudaExtent(width, height, 0), flags);
}

inline cudaError_t cudaFreeArray(cudaArray_t array) {
    cudaError_t status = array ? cudaFree(array->__texels) : cudaSuccess;
    delete array;
    return status;
}

inline cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                       size_t height, cudaMemcpyKind direction) {
    return cudaMemcpy2D(to->__texels + y * to->__pitch() + x, to->__pitch(), from, pitch, width, height, direction);
}

inline cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                         size_t width, size_t height, cudaMemcpyKind direction) {
    return cudaMemcpy2D(to, pitch, from->__texels + y * from->__pitch() + x, from->__pitch(), width, height, direction);
}

inline cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                                     cudaMemcpyKind direction) {
    return cudaMemcpy(to->__texels + y * to->__pitch() + x, from, size, direction);
}

inline cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                       cudaMemcpyKind direction) {
    return cudaMemcpy(to, from->__texels + y * from->__pitch() + x, size, direction);
}

struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

// Widths and positions count texels where an array takes part, and bytes otherwise.
inline cudaError_t __wg_copy_slices(const cudaMemcpy3DParms* copy, bool waits, cudaStream_t stream) {
    cudaArray *source = copy->srcArray, *target = copy->dstArray;
    cudaPitchedPtr from = source ? source->__pitched() : copy->srcPtr, to = target ? target->__pitched() : copy->dstPtr;
    size_t from_unit = source ? source->__texel_bytes() : 1, to_unit = target ? target->__texel_bytes() : 1;
    size_t width = copy->extent.width * max(from_unit, to_unit), height = copy->extent.height;
    cudaPos in = copy->srcPos, out = copy->dstPos;
    cudaError_t status = cudaSuccess;
    for (size_t z = 0; z < copy->extent.depth && !status; z++) {
        char* read = (char*)from.ptr + ((in.z + z) * from.ysize + in.y) * from.pitch + in.x * from_unit;
        char* write = (char*)to.ptr + ((out.z + z) * to.ysize + out.y) * to.pitch + out.x * to_unit;
        status = waits ? cudaMemcpy2D(write, to.pitch, read, from.pitch, width, height, copy->kind)
                       : cudaMemcpy2DAsync(write, to.pitch, read, from.pitch, width, height, copy->kind, stream);
    }
    return status;
}

inline cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return __wg_copy_slices(copy, true, 0); }
inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream = 0) {
    return __wg_copy_slices(copy, false, stream);
}

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
struct cudaResourceViewDesc;

struct cudaResourceDesc {
    cudaResourceType resType;
    union {
        struct {
            cudaArray_t array;
        } array;
        struct {
            void* devPtr;
            cudaChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void* devPtr;
            cudaChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
};

struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
};

// Makes `texture` read `texels` as `description` says. A zero in `texture` is replaced by a new handle.
cudaError_t __wg_bind_texture(cudaTextureObject_t* texture, const cudaTextureDesc* description, const void* texels,
                              const cudaChannelFormatDesc* format, size_t pitch, size_t width, size_t height,
                              size_t depth);

inline cudaError_t __wg_bind_resource(cudaTextureObject_t* texture, const cudaTextureDesc* description,
                                      const cudaResourceDesc* resource) {
    cudaArray layout;
    if (resource->resType == cudaResourceTypeLinear) {
        layout = cudaArray{(char*)resource->res.linear.devPtr, resource->res.linear.desc};
        layout.__extent.width = resource->res.linear.sizeInBytes / max(layout.__texel_bytes(), 1UL);
    } else if (resource->resType == cudaResourceTypePitch2D) {
        const auto& plane = resource->res.pitch2D;
        return __wg_bind_texture(texture, description, plane.devPtr, &plane.desc, plane.pitchInBytes, plane.width,
                                 plane.height, 0);
    } else if (resource->resType == cudaResourceTypeArray && resource->res.array.array) {
        layout = *resource->res.array.array;
    } else {
        return __wg_fail("cudaCreateTextureObject", cudaErrorInvalidValue);
    }
    return __wg_bind_texture(texture, description, layout.__texels, &layout.__format, layout.__pitch(),
                             layout.__extent.width, layout.__extent.height, layout.__extent.depth);
}

inline cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                           const cudaTextureDesc* description, const cudaResourceViewDesc*) {
    *texture = 0;
    return __wg_bind_resource(texture, description, resource);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);
