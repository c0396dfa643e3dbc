/* Stands in for cuda_runtime.h in a draft (gen/build/drafts.lua). nvcc spends most of a small kernel's time on that
 * header, and most of that on what host code needs. With WK_WITH_LIBRARY, a kernel has maths and printf too.
 *
 * These are the toolkit's inner headers. Where they have changed, drafts fail to compile, and none is used. */
#pragma once

#ifdef __NVCC__
/* clang-format off */
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#include <crt/host_config.h>
#include <builtin_types.h>
#include <vector_functions.h>
#ifdef WK_WITH_LIBRARY
#define _GLIBCXX_BITS_SPECFUN_H
#include <crt/common_functions.h>
#else
#define __SM_32_INTRINSICS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_90_RT_H__
#define __SM_100_RT_H__
#endif
#include <crt/device_functions.h>
#include <device_launch_parameters.h>
/* clang-format on */
#endif
