/* HIP's device code under nvcc. */
#pragma once
#include <cuda_runtime.h>

#include "templates/platform/cuda/hip_names.hpp"

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

/* HIP counts on a wave being together again after a branch. Here it may not be, so these calls wait for
 * every lane that has not exited, as the shuffles of HIP's own headers for nvcc do. */
#define __shfl(...) __shfl_sync(0xFFFFFFFFu, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xFFFFFFFFu, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xFFFFFFFFu, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xFFFFFFFFu, __VA_ARGS__)
#define __ballot(vote) ((unsigned long long)__ballot_sync(0xFFFFFFFFu, vote))
#define __any(vote) __any_sync(0xFFFFFFFFu, vote)
#define __all(vote) __all_sync(0xFFFFFFFFu, vote)
