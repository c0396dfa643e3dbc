#pragma once

template <class T> __device__ __forceinline__ T warp_sum(T value)
{
    for (int by = 16; by > 0; by /= 2)
        value += __shfl_down_sync(0xffffffff, value, by);
    return __shfl_sync(0xffffffff, value, 0);
}
