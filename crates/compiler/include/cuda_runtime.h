// With the headers in src/prelude_parts.txt, the prelude of every file: what nvcc includes unasked, and no more.
//
// A function without a body is bound by its name, to an intrinsic or to the runtime. It is parsed on every
// keystroke, so it prefers such declarations to code.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 13000
#define __GNUC__ 13
#define __GNUC_MINOR__ 0
#define __linux__ 1
#define __linux 1
#define __unix__ 1
#define __x86_64__ 1
#define __LP64__ 1
#define CUDARTAPI
#define CUDART_CB
#define __grid_constant__

#define __WG_BOTH __host__ __device__
// Marks a spelling that CUDA has dropped, and names the one that took its place.
#define __WG_OLD(today) __attribute__((deprecated(today)))

// A constant, by which library code takes a different path on each side.
__WG_BOTH bool __wg_on_device();

#include <stddef.h>
#include <limits.h>
#include <sys/types.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <initializer_list>
#include <detail/allocation.h>
#include <detail/dim3.h>
#include <device_launch_parameters.h>
#include <driver_types.h>
#include <cuda_runtime_api.h>
#include <detail/barriers.h>
