#pragma once
#include "templates/platform/cuda/on_amd/as_hip.h"

#include <hip/hip_cooperative_groups.h>

#include "templates/platform/cuda/on_amd/as_cuda.h"
