/* CUDA's and HIP's device code on the cpu platform. It comes before a user's file, which
 * runners/jobs/cuda-to-cpp.lua then completes. */
#pragma once

#include "templates/platform/cuda/cpu/atomics.hpp"
#include "templates/platform/cuda/cpu/bits.hpp"
#include "templates/platform/cuda/cpu/language.hpp"
#include "templates/platform/cuda/cpu/maths.hpp"
#include "templates/platform/cuda/cpu/vectors.hpp"
#include "templates/platform/cuda/cpu/warp.hpp"

/* Only now, since the headers above would take it for a real GPU. */
#define __CUDACC__ 1

typedef int wk_user_code_follows;
