/* CUDA's device code under hipcc. A warp is 32 lanes of a wave, which runs in lock-step. */
#pragma once
#include <hip/hip_runtime.h>

/* Later versions have these themselves, for masks of 64 bits. */
#if HIP_VERSION_MAJOR < 7 && !defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
/* clang-format off */
template <class T> __device__ T __shfl_sync(unsigned, T v, int lane, int width = 32) { return __shfl(v, lane, width); }
template <class T> __device__ T __shfl_up_sync(unsigned, T v, unsigned by, int width = 32) { return __shfl_up(v, by, width); }
template <class T> __device__ T __shfl_down_sync(unsigned, T v, unsigned by, int width = 32) { return __shfl_down(v, by, width); }
template <class T> __device__ T __shfl_xor_sync(unsigned, T v, int bits, int width = 32) { return __shfl_xor(v, bits, width); }
inline __device__ unsigned __ballot_sync(unsigned mask, int vote) { return mask & (unsigned)(__ballot(vote) >> (__lane_id() & 32)); }
inline __device__ int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline __device__ int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
inline __device__ void __syncwarp(unsigned = ~0u) { __threadfence_block(); } /* orders the lanes' accesses around it */
/* clang-format on */
#endif
