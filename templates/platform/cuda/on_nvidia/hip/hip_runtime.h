/* HIP's device code under nvcc. */
#pragma once
#include <cuda_runtime.h>

#include "templates/platform/cuda/hip_names.hpp"

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) ((unsigned long long)__ballot_sync(__activemask(), vote))
#define __any(vote) __any_sync(__activemask(), vote)
#define __all(vote) __all_sync(__activemask(), vote)
