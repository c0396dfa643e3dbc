/* Qualifiers, indices, shared memory and barriers. WK_CHECKED is defined for the race checker. */
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <type_traits>

#include "templates/platform/cuda/cpu/vectors.hpp"
extern "C" {
#include "templates/abi/race_calls.h"
#include "templates/abi/runtime_calls.h"
#include "templates/platform/device.h"
}

#undef WM_EXPORT
#define WM_EXPORT extern "C" __attribute__((visibility("default")))

/* __global__, __device__ and __shared__ are left for the rewriter to find. __noinline__ is also an
 * attribute in the system's headers, where an empty one is allowed. */
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __noinline__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __cluster_dims__(...)
#define __inline_hint__
#define __builtin_nontemporal_load(address) (*(address))
#define __builtin_nontemporal_store(value, address) (void)(*(address) = (value))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

/* The rewriter puts these in place of the names, which host code may use for its own variables. */
#define WK_INDEX(name, Type, field)                                                                \
    WM_DEVICE const Type &wk_##name()                                                              \
    {                                                                                              \
        return *(const Type *)wm_cpu_place()->field;                                               \
    }
WK_INDEX(threadIdx, uint3, thread_at)
WK_INDEX(blockIdx, uint3, block_at)
WK_INDEX(blockDim, dim3, block_size_along)
WK_INDEX(gridDim, dim3, blocks_along)

/* The block's memory for one variable of a __shared__ declaration. */
template <class T, class Declaration, int INDEX>
T &wk_block_memory([[maybe_unused]] const char *name)
{
    static char identity;
#ifdef WK_CHECKED
    return *(T *)wr_shared(&identity, sizeof(T), name, sizeof(std::remove_all_extents_t<T>));
#else
    return *(T *)wm_cpu_shared(&identity, sizeof(T));
#endif
}

/* The block's state of one kind of hardware. It starts as zeros. */
template <class State> State &wk_hardware()
{
    static char identity;
    return *(State *)wm_cpu_hardware(&identity, sizeof(State));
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
    } &votes = wk_hardware<tally>();
    wm_barrier(); /* all have read the last count */
    votes.count = 0;
    wm_barrier();
    votes.count += vote != 0;
    wm_barrier();
    return votes.count;
}

/* Orders whatever the user's code orders with it. Only the checker tells scopes apart. */
WM_DEVICE void wk_fence(int order, [[maybe_unused]] wr_scope scope)
{
#ifdef WK_CHECKED
    wr_fence(order, scope);
#else
    wm_cpu_fence(order);
#endif
}

/* It also lets other lanes run, which a loop that waits on a volatile word needs. */
WM_DEVICE void wk_full_fence(wr_scope scope)
{
#ifndef WK_CHECKED
    wm_cpu_access();
#endif
    wk_fence(__ATOMIC_SEQ_CST, scope);
}

/* clang-format off */
WM_DEVICE void __threadfence_block() { wk_full_fence(WR_BLOCK); }
WM_DEVICE void __threadfence() { wk_full_fence(WR_DEVICE); }
WM_DEVICE void __threadfence_system() { wk_full_fence(WR_DEVICE); }
/* clang-format on */

/* The rewriter puts this in each loop that may wait on a volatile word. */
WM_DEVICE bool wk_may_wait()
{
#ifndef WK_CHECKED
    wm_cpu_access();
#endif
    return true;
}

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

/* A load that no cache of the compute unit answers. */
template <class T> T __ldcg(const T *address)
{
#ifdef WK_CHECKED
    T value;
    wr_begin_atomic(address, sizeof value, &value);
    wr_end_atomic(WR_UNCACHED_LOAD, nullptr, __ATOMIC_RELAXED, WR_DEVICE);
    return value;
#else
    wm_cpu_access();
    return *address;
#endif
}

template <class T, class Value> void __stwb(T *address, Value value)
{
    *address = value;
}
#define __ldca __ldg
#define __ldcs __ldg
#define __ldcv __ldcg
#define __ldlu __ldg
#define __stcg __stwb
#define __stcs __stwb
#define __stwt __stwb

/* What comes before a signal to a word of hardware is ordered before what follows a later wait for it. */
#ifdef WK_CHECKED
#define wk_signal wr_signal
#define wk_await wr_await
#else
WM_DEVICE void wk_signal(const void *) {}
WM_DEVICE void wk_await(const void *) {}
#endif
