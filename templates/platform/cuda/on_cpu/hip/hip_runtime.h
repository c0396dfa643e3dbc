#pragma once
#include "templates/platform/cuda/cpu/all.hpp"
#include "templates/platform/cuda/hip_names.hpp"

#define __HIPCC__ 1
#define warpSize ((int)wm_wave_size())
