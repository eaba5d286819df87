#pragma once

// Vectors of two and four are aligned to their size, up to 16 bytes, so that one instruction moves them.
#define __WG_VECTORS(name, Element, pair, quad)                                                           \
    struct name##1 { Element x; };                                                                        \
    struct __align__(pair) name##2 { Element x, y; };                                                     \
    struct name##3 { Element x, y, z; };                                                                  \
    struct __align__(quad) name##4 { Element x, y, z, w; };                                               \
    constexpr name##1 make_##name##1(Element x) { return {x}; }                                           \
    constexpr name##2 make_##name##2(Element x, Element y) { return {x, y}; }                             \
    constexpr name##3 make_##name##3(Element x, Element y, Element z) { return {x, y, z}; }               \
    constexpr name##4 make_##name##4(Element x, Element y, Element z, Element w) { return {x, y, z, w}; }

__WG_VECTORS(uint, unsigned, 8, 16)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
