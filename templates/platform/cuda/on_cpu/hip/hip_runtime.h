#pragma once
#include "templates/platform/cuda/cpu/all.hpp"
#include "templates/platform/cuda/hip_names.hpp"
#include "templates/platform/cuda/on_cpu/hip/runtime_names.h"

using namespace wk_hip;

#define __HIPCC__ 1
/* It has the rewriter put wm_wave_size() for `warpSize`, which is also the name of a property. */
typedef int wk_warps_are_waves;
