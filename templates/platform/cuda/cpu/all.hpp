/* CUDA's and HIP's device code on the cpu platform. It comes before a user's file, which
 * runners/jobs/cuda-to-cpp.lua then completes. All of it comes before the parameters too, which may be
 * called T or N; the headers in ../on_cpu/ only give it its public names. */
#pragma once

#include "templates/platform/cuda/cpu/atomic_objects.hpp"
#include "templates/platform/cuda/cpu/atomics.hpp"
#include "templates/platform/cuda/cpu/bits.hpp"
#include "templates/platform/cuda/cpu/groups.hpp"
#include "templates/platform/cuda/cpu/halves.hpp"
#include "templates/platform/cuda/cpu/language.hpp"
#include "templates/platform/cuda/cpu/maths.hpp"
#include "templates/platform/cuda/cpu/vectors.hpp"
#include "templates/platform/cuda/cpu/warp.hpp"

/* Only now, since the headers above would take it for a real GPU. */
#define __CUDACC__ 1

typedef int wk_user_code_follows;
