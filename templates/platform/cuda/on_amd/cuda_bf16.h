#pragma once
#include "templates/platform/cuda/on_amd/as_hip.h"

#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
typedef __hip_bfloat16 __nv_bfloat16, nv_bfloat16;
typedef __hip_bfloat162 __nv_bfloat162, nv_bfloat162;
#else /* before ROCm 5.7 there are no pairs, and only operators */
#include <hip/hip_bfloat16.h>
typedef hip_bfloat16 __nv_bfloat16, nv_bfloat16;
/* clang-format off */
inline __host__ __device__ nv_bfloat16 __float2bfloat16(float value) { return nv_bfloat16(value); }
inline __host__ __device__ float __bfloat162float(nv_bfloat16 value) { return (float)value; }
/* clang-format on */
#endif
#define __float2bfloat16_rn __float2bfloat16

#include "templates/platform/cuda/on_amd/as_cuda.h"
