/* CUDA's and HIP's device code on the cpu platform. It comes before a user's file, which
 * gen/codegen/cuda_to_cpp.lua then completes. All of it comes before the parameters too, which may be
 * called T or N; the headers in ../on_cpu/ only give it its public names. */
#pragma once

#include "templates/platform/cuda/cpu/arithmetic.hpp"
#include "templates/platform/cuda/cpu/async_copies.hpp"
#include "templates/platform/cuda/cpu/atomic_objects.hpp"
#include "templates/platform/cuda/cpu/atomics.hpp"
#include "templates/platform/cuda/cpu/bits.hpp"
#include "templates/platform/cuda/cpu/group_algorithms.hpp"
#include "templates/platform/cuda/cpu/groups.hpp"
#include "templates/platform/cuda/cpu/halves.hpp"
#include "templates/platform/cuda/cpu/language.hpp"
#include "templates/platform/cuda/cpu/launches.hpp"
#include "templates/platform/cuda/cpu/maths.hpp"
#include "templates/platform/cuda/cpu/matrices.hpp"
#include "templates/platform/cuda/cpu/pipelines.hpp"
#include "templates/platform/cuda/cpu/runtime.hpp"
#include "templates/platform/cuda/cpu/vectors.hpp"
#include "templates/platform/cuda/cpu/warp.hpp"

/* Only now, since the headers above would take it for a real GPU. */
#define __CUDACC__ 1

/* The checker compiles the branch that the device runs. */
#ifdef WK_CUDA_ARCH
#define __CUDA_ARCH__ WK_CUDA_ARCH
#endif
#ifdef WK_FOR_AMD
using namespace wk_hip;
#define __HIP_DEVICE_COMPILE__ 1
#define __HIP_PLATFORM_AMD__ 1
#define __AMDGCN_WAVEFRONT_SIZE WK_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ WK_WAVE_SIZE
#endif

#ifdef __clang__
typedef int wk_compiler_is_clang;
#endif
typedef int wk_user_code_follows;
