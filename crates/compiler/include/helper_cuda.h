// Stands in for the CUDA samples' header of this name: checking errors, and choosing the device.
#pragma once
#include <helper_string.h>
#include <stdint.h>

#define checkCudaErrors(call) __wg_check_status((call), #call, __FILE__, __LINE__)
#define getLastCudaError(what) __wg_check_status(cudaGetLastError(), what, __FILE__, __LINE__)
#define printLastCudaError(what) __wg_print_status(cudaGetLastError(), what, __FILE__, __LINE__)
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

inline const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
template <class Status> inline const char* _cudaGetErrorEnum(Status) { return "a library's error"; }

template <class Status> inline bool __wg_print_status(Status status, const char* what, const char* file, int line) {
    if (status)
        fprintf(stderr, "%s:%d: error %d (%s) from %s\n", file, line, (int)status, _cudaGetErrorEnum(status), what);
    return status;
}

template <class Status> inline void __wg_check_status(Status status, const char* what, const char* file, int line) {
    if (__wg_print_status(status, what, file, line)) exit(EXIT_FAILURE);
}

// Lanes for floats in one SM.
inline int _ConvertSMVer2Cores(int major, int minor) {
    if (major <= 3) return major == 3 ? 192 : major == 2 ? 32 + 16 * minor : 8;
    return major == 7 || (minor == 0 && (major == 6 || major == 8)) ? 64 : 128;
}

inline const char* _ConvertSMVer2ArchName(int major, int minor) {
    const char* names[] = {"Tesla", "Fermi", "Kepler", "Kepler", "Maxwell", "Pascal", "Volta", "Ampere", "Hopper"};
    if (major == 7 && minor == 5) return "Turing";
    if (major == 8 && minor == 9) return "Ada";
    return major > 9 ? "Blackwell" : names[max(major, 1) - 1];
}

inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline int gpuDeviceInit(int device) { return cudaSetDevice(max(device, 0)) == cudaSuccess ? 0 : -device; }

inline bool checkCudaCapabilities(int major, int minor) {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    return device.major * 10 + device.minor >= major * 10 + minor;
}

inline int findCudaDevice(int, const char**) {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    const char* generation = _ConvertSMVer2ArchName(device.major, device.minor);
    printf("GPU Device 0: \"%s\" with compute capability %d.%d\n\n", generation, device.major, device.minor);
    return 0;
}
