#pragma once
#include "templates/platform/cuda/cpu/halves.hpp"

typedef wk_half<true> __nv_bfloat16, nv_bfloat16;
typedef wk_half2<true> __nv_bfloat162, nv_bfloat162;
