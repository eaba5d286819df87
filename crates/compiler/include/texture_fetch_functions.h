// Reading textures on the device.
#pragma once

// The bits of one channel: those of a float, or of an integer of 32 bits.
__device__ unsigned __wg_sample_texture(cudaTextureObject_t texture, int channel, float x, float y, float z);
__device__ unsigned __wg_fetch_texel(cudaTextureObject_t texture, int channel, int index);

struct __wg_sample {
    cudaTextureObject_t texture;
    float x, y, z;
    __device__ unsigned channel(int which) const { return __wg_sample_texture(texture, which, x, y, z); }
};

struct __wg_fetch {
    cudaTextureObject_t texture;
    int index;
    __device__ unsigned channel(int which) const { return __wg_fetch_texel(texture, which, index); }
};

template <class Texel, class Source> __device__ inline Texel __wg_read_texel(Source source) {
    typedef decltype(__wg_first_channel(Texel(), 0)) Channel;
    auto read = [&](int which) {
        unsigned bits = source.channel(which);
        return (Channel)0.5f != 0 ? (Channel)__uint_as_float(bits) : (Channel)bits;
    };
    if constexpr (sizeof(Texel) == sizeof(Channel)) return Texel{read(0)};
    else if constexpr (sizeof(Texel) == 2 * sizeof(Channel)) return Texel{read(0), read(1)};
    else return Texel{read(0), read(1), read(2), read(3)};
}

template <class Texel> __device__ inline Texel tex1Dfetch(cudaTextureObject_t texture, int index) {
    return __wg_read_texel<Texel>(__wg_fetch{texture, index});
}

template <class Texel> __device__ inline Texel tex3D(cudaTextureObject_t texture, float x, float y, float z) {
    return __wg_read_texel<Texel>(__wg_sample{texture, x, y, z});
}

template <class Texel> __device__ inline Texel tex2D(cudaTextureObject_t texture, float x, float y) {
    return tex3D<Texel>(texture, x, y, 0);
}

template <class Texel> __device__ inline Texel tex1D(cudaTextureObject_t texture, float x) {
    return tex3D<Texel>(texture, x, 0, 0);
}

template <class Texel> __device__ Texel tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer);
template <class Texel> __device__ Texel surf2Dread(cudaSurfaceObject_t surface, int x, int y);
template <class Texel> __device__ void surf2Dread(Texel* texel, cudaSurfaceObject_t surface, int x, int y);
template <class Texel> __device__ void surf2Dwrite(Texel texel, cudaSurfaceObject_t surface, int x, int y);
