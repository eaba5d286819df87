// Stands in for the CUDA samples' header of this name: timers, options, and comparing results.
#pragma once
#include <assert.h>
#include <helper_string.h>
#include <helper_timer.h>

#include <iostream>

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

// Whether fewer than the fraction `threshold` of the elements differ by more than `epsilon`, or none does.
template <class Element, class Tolerance>
inline bool compareData(const Element* expected, const Element* found, unsigned count, Tolerance epsilon,
                        float threshold) {
    unsigned wrong = 0;
    for (unsigned i = 0; i < count; i++) wrong += !(fabsf((float)expected[i] - (float)found[i]) <= epsilon);
    return wrong == 0 || wrong < threshold * count;
}

// Whether the relative error, in the Euclidean norm, is below `epsilon`.
inline bool sdkCompareL2fe(const float* expected, const float* found, unsigned count, float epsilon) {
    double error = 0, size = 0;
    for (unsigned i = 0; i < count; i++) {
        error += pow(expected[i] - found[i], 2);
        size += pow(expected[i], 2);
    }
    return sqrt(error / size) < epsilon;
}

template <class Pixel> bool sdkLoadPGM(const char* path, Pixel** pixels, unsigned* width, unsigned* height);
template <class Pixel> bool sdkSavePGM(const char* path, Pixel* pixels, unsigned width, unsigned height);
template <class Element>
bool sdkWriteFile(const char* path, const Element* data, unsigned count, double epsilon, bool verbose);
