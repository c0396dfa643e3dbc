/* Qualifiers, indices, shared memory and barriers. */
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "templates/platform/cuda/cpu/vectors.hpp"
extern "C" {
#include "templates/platform/device.h"
}

#undef WM_EXPORT
#define WM_EXPORT extern "C" __attribute__((visibility("default")))

/* __global__, __device__ and __shared__ are left for cuda-to-cpp.lua to find. __noinline__ is also an
 * attribute in the system's headers, where an empty one is allowed. */
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __noinline__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

/* For the signatures of host functions, whose bodies are dropped. */
typedef int cudaError_t, hipError_t, cudaMemcpyKind, hipMemcpyKind;
typedef struct wk_opaque cudaDeviceProp, hipDeviceProp_t, *cudaStream_t, *hipStream_t, *cudaEvent_t,
    *hipEvent_t;

WM_DEVICE uint3 wk_triple(const unsigned *extents)
{
    return {extents[0], extents[1], extents[2]};
}

#define threadIdx wk_triple(wm_cpu_place()->thread_at)
#define blockIdx wk_triple(wm_cpu_place()->block_at)
#define blockDim dim3(wk_triple(wm_cpu_place()->block_size_along))
#define gridDim dim3(wk_triple(wm_cpu_place()->blocks_along))

/* The most that a launch on cpu can ask for. All `extern __shared__` arrays start here. */
alignas(128) inline thread_local char wk_dynamic_shared[64 * 1024] __attribute__((used));

template <class Arrays> Arrays &wk_block_memory()
{
    static char identity;
    return *(Arrays *)wm_cpu_shared(&identity, sizeof(Arrays));
}

__attribute__((
    error("inline assembly does not run on cpu; put it under #ifdef __CUDA_ARCH__"))) void
wk_inline_assembly();

WM_DEVICE void __syncthreads()
{
    wm_barrier();
}

WM_DEVICE int __syncthreads_and(int vote)
{
    return wm_barrier_all(vote);
}

WM_DEVICE int __syncthreads_or(int vote)
{
    return !wm_barrier_all(!vote);
}

WM_DEVICE int __syncthreads_count(int vote)
{
    struct tally {
        int count;
    } &votes = wk_block_memory<tally>();
    wm_barrier(); /* all have read the last count */
    votes.count = 0;
    wm_barrier();
    votes.count += vote != 0;
    wm_barrier();
    return votes.count;
}

/* Orders whatever the user's code orders with it. It also lets other lanes run, which a loop that
 * waits on a volatile word needs. */
WM_DEVICE void __threadfence()
{
    wm_cpu_access();
    wm_fence(WM_SEQ_CST);
}
#define __threadfence_block __threadfence
#define __threadfence_system __threadfence

WM_DEVICE void __nanosleep(unsigned ns)
{
    wm_pause(ns);
}

WM_DEVICE long long clock64()
{
    return (long long)wm_ticks();
}

WM_DEVICE void __trap()
{
    __builtin_trap();
}

template <class T> T __ldg(const T *address)
{
    return *address;
}

template <class T, class Value> void __stwb(T *address, Value value)
{
    *address = value;
}
#define __ldca __ldg
#define __ldcg __ldg
#define __ldcs __ldg
#define __ldcv __ldg
#define __ldlu __ldg
#define __stcg __stwb
#define __stcs __stwb
#define __stwt __stwb
