#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "templates/platform/cuda/cpu/matrices.hpp"

namespace nvcuda
{
namespace wmma = wk_wmma;
}
