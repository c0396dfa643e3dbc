/* CUDA's device code under hipcc. Every file starts with this, and one that includes HIP's runtime then
 * gets HIP's own warps back. */
#pragma once
#include "templates/platform/cuda/on_amd/warps.h"

constexpr int wk_warp_size = wk_warp32::size;

#include "templates/platform/cuda/on_amd/as_cuda.h"
