// CUDA's warp calls as on_amd/ makes them from HIP's. Each thread writes how many of them answer wrongly.
#include <hip/hip_runtime.h>
#ifndef __HIP__
#undef warpSize
// Every lane makes every call, in lock-step.
#define __shfl(...) __shfl_sync(~0ull, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0ull, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0ull, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0ull, __VA_ARGS__)
#define __ballot(vote) __ballot_sync(~0ull, vote)
#include "templates/platform/cuda/on_amd/cuda_runtime.h"
#else
#include <cuda_bf16.h>
#include <cooperative_groups.h>
static_assert(warpSize == 32, "a CUDA file's warps have 32 lanes");
__global__ void halve(__nv_bfloat16 *x) { *x = __float2bfloat16(__bfloat162float(*x) / 2); }
#endif

extern "C" __global__ void warps(int *wrong)
{
    int t = threadIdx.x, lane = t % warpSize, first = t - t % 32, sum = t, same;
    for (int by = warpSize / 2; by > 0; by /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, by);
    int count = __shfl_sync(~0u, sum, 0) != 32 * first + 496;
    count += lane != t % 32;
    count += __shfl_up_sync(-1, t, 1) != (lane ? t - 1 : t);
    count += __shfl_xor_sync(0xffffffffUL, t, 16) != (t ^ 16);
    __syncwarp();
    count += __ballot_sync(~0u, t == 33) != (first == 32 ? 2u : 0u);
    count += __any_sync(~0u, t == 33) != (first == 32) || __all_sync(~0u, t < 32) != (first == 0);
    count += __activemask() != ~0u;
    count += __match_any_sync(~0u, t % 2) != 0x55555555u << t % 2;
    count += __match_all_sync(~0u, first, &same) != ~0u || !same || __match_all_sync(~0u, t, &same) != 0;
    count += __reduce_add_sync(lane < 8 ? 0xFFu : ~0xFFu, 1) != (lane < 8 ? 8 : 24);
    count += __reduce_max_sync(~0u, -t) != -first;
    wrong[t] = count;
}
