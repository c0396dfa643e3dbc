/* A file's host code may call the other vendor's runtime. The generated source renames each call that
 * it has; this has what is more than a name. */
#pragma once

#ifdef __NVCC__
#include "templates/platform/cuda/hip_names.hpp"

#ifndef hipLaunchKernelGGL
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...)                               \
    kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)
#endif
#endif
