/* What CUDA and HIP spell alike. */
#ifndef WM_GPU_H
#define WM_GPU_H

#ifdef __HIP__
#include <hip/hip_runtime.h>
#elif !defined(__CUDACC_RTC__)
#include <cuda_runtime.h>
#endif

#include "templates/platform/base.h"

/* A debug build folds no constants away, so there inlining would copy every path into every call. */
#if defined(__CUDACC_DEBUG__) || (defined(__HIP__) && !defined(__OPTIMIZE__))
#define WM_DEVICE static __device__ inline __attribute__((unused))
#else
#define WM_DEVICE static __device__ __forceinline__ __attribute__((unused))
#endif
/* For rare paths, whose registers and code should not burden the caller. */
#define WM_DEVICE_COLD static __device__ __noinline__ __attribute__((unused))
#define WM_DEVICE_LARGE WM_DEVICE
#define WM_HOST_DEVICE static __host__ __device__ inline __attribute__((unused))
#define WM_UNROLL _Pragma("unroll")
#define WM_NO_UNROLL _Pragma("unroll 1")

/* A kernel takes one struct by value: WM_KERNEL(256) name(my_args args) { ... } */
#define WM_KERNEL(block_size) static __global__ void __launch_bounds__(block_size)
/* The same, with registers capped so that `threads` fit on one compute unit at a time. */
#define WM_DENSE_KERNEL(block_size, threads)                                                       \
    static __global__ void __launch_bounds__(block_size, WM_OCCUPANCY(block_size, threads))
/* An exported header's kernel, which a host that compiles with NVRTC looks up by its name. */
#ifdef __CUDACC_RTC__
#define WM_NAMED_KERNEL extern "C" __global__ void
#else
#define WM_NAMED_KERNEL static __global__ __attribute__((unused)) void
#endif
/* WM_ENTRY, after a kernel, lets the host launch it as WM_ENTRY_OF(kernel). */
#define WM_ENTRY(kernel, args_type) static_assert(sizeof(args_type) <= 4096, "arguments too large")
#define WM_ENTRY_OF(kernel) ((wm_kernel)(kernel))
#define WM_EXPORT extern "C" __attribute__((visibility("default")))

/* An array shared by the block, uninitialized: WM_SHARED(uint32_t, bins, 256); */
#define WM_SHARED(type, name, count) __shared__ type name[count]

/* The shared bytes that the launch asked for, aligned to 16. */
WM_DEVICE void *wm_dynamic_shared(void)
{
    extern __shared__ wm_pair wm_dynamic_pairs[];
    return wm_dynamic_pairs;
}

WM_DEVICE unsigned wm_thread_in_block(void)
{
    return threadIdx.x;
}

WM_DEVICE unsigned wm_block(void)
{
    return blockIdx.x;
}

WM_DEVICE unsigned wm_block_size(void)
{
    return blockDim.x;
}

WM_DEVICE unsigned wm_blocks(void)
{
    return gridDim.x;
}

/* Those four count along x. These are the same along any dimension. */
#define WM_ALONG(dimension, triple)                                                                \
    ((dimension) == WM_X   ? (unsigned)triple.x                                                    \
     : (dimension) == WM_Y ? (unsigned)triple.y                                                    \
                           : (unsigned)triple.z)
/* clang-format off */
WM_DEVICE unsigned wm_thread_along(wm_dimension along) { return WM_ALONG(along, threadIdx); }
WM_DEVICE unsigned wm_block_along(wm_dimension along) { return WM_ALONG(along, blockIdx); }
WM_DEVICE unsigned wm_block_size_along(wm_dimension along) { return WM_ALONG(along, blockDim); }
WM_DEVICE unsigned wm_blocks_along(wm_dimension along) { return WM_ALONG(along, gridDim); }
/* clang-format on */

/* The caller's number in its block, and in its grid, whatever their shapes. */
WM_DEVICE unsigned wm_flat_thread_in_block(void)
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

WM_DEVICE unsigned wm_flat_block_size(void)
{
    return blockDim.x * blockDim.y * blockDim.z;
}

WM_DEVICE unsigned wm_flat_thread(void)
{
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return block * wm_flat_block_size() + wm_flat_thread_in_block();
}

/* Tells the compiler the shape of the block, so that arithmetic on it folds away. */
WM_DEVICE void wm_assume_block_size(unsigned size)
{
    unsigned x = blockDim.x, y = blockDim.y, z = blockDim.z;
    unsigned column = threadIdx.x, row = threadIdx.y, layer = threadIdx.z;
    __builtin_assume(x == size);
    __builtin_assume(y == 1);
    __builtin_assume(z == 1);
    __builtin_assume(column < size);
    __builtin_assume(row == 0);
    __builtin_assume(layer == 0);
}

WM_DEVICE void wm_barrier(void)
{
    __syncthreads();
}

/* A barrier that also says whether every thread of the block voted true. */
WM_DEVICE bool wm_barrier_all(bool vote)
{
    return __syncthreads_and(vote);
}

/* Puts the caller's earlier atomic loads and updates, and all writes that had reached the shared
 * cache by then, before its later atomic accesses. It does not cover a store or wm_post_add64().
 *
 * A card performs these accesses in that cache, so it is enough to wait until they have returned.
 * The formal memory models promise it only with a full fence, which WM_STRICT_ORDER=1 puts in. That
 * is the default on AMD cards, some of which have several such caches. */
#ifndef WM_STRICT_ORDER
#ifdef __HIP__
#define WM_STRICT_ORDER 1
#else
#define WM_STRICT_ORDER 0
#endif
#endif
#define wm_after_update() (WM_STRICT_ORDER ? wm_fence(WM_SEQ_CST) : wm_await_returns())

WM_DEVICE void wm_enter_branch(unsigned which)
{
    (void)which;
}

WM_DEVICE void wm_leave_branch(void) {}

#endif
