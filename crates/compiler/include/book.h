// Stands in for the header of the book "CUDA by Example", without its host threads and colour kernels.
#pragma once
#include <stdio.h>

#define HANDLE_ERROR(call) HandleError((call), __FILE__, __LINE__)
#define HANDLE_NULL(pointer) __wg_require((pointer) != nullptr, "The host is out of memory", __FILE__, __LINE__);

inline void __wg_require(bool holds, const char* complaint, const char* file, int line) {
    if (holds) return;
    printf("%s in %s at line %d\n", complaint, file, line);
    exit(EXIT_FAILURE);
}

inline void HandleError(cudaError_t error, const char* file, int line) {
    __wg_require(error == cudaSuccess, cudaGetErrorString(error), file, line);
}

template <class Value> inline void swap(Value& a, Value& b) {
    Value held = a;
    a = b;
    b = held;
}

template <class Element> inline Element* __wg_random_elements(int count) {
    Element* elements = (Element*)malloc(count * sizeof(Element));
    HANDLE_NULL(elements)
    for (int i = 0; i < count; i++) elements[i] = rand();
    return elements;
}

inline void* big_random_block(int size) { return __wg_random_elements<unsigned char>(size); }
inline int* big_random_block_int(int count) { return __wg_random_elements<int>(count); }
