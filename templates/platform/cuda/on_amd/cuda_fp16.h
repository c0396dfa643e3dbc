#pragma once
#include "templates/platform/cuda/on_amd/as_hip.h"

#include <hip/hip_fp16.h>

#include "templates/platform/cuda/on_amd/as_cuda.h"
