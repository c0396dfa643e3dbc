#pragma once
#include "templates/platform/cuda/cpu/halves.hpp"

typedef wk_half<false> __half, half;
typedef wk_half2<false> __half2, half2;
