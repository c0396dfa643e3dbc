/* Blocks, and their tiles of up to 32 threads. */
#pragma once
#include "templates/platform/cuda/cpu/warp.hpp"

/* clang-format off */
namespace wk_groups {
struct thread_block {
    static void sync() { __syncthreads(); }
    static unsigned thread_rank() { return wm_flat_thread_in_block(); }
    static unsigned size() { return wm_flat_block_size(); }
    static unsigned num_threads() { return size(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

template <unsigned SIZE, class Parent = void> class thread_block_tile {
    static_assert(SIZE <= 32, "cpu has no tiles of more than 32 threads");
    static unsigned first() { return wm_lane() % 32 / SIZE * SIZE; }
    static unsigned mask() { return ~0u >> (32 - SIZE) << first(); }

  public:
    static void sync() { __syncwarp(mask()); }
    static unsigned thread_rank() { return wm_lane() % SIZE; }
    static constexpr unsigned size() { return SIZE; }
    static constexpr unsigned num_threads() { return SIZE; }
    static unsigned meta_group_rank() { return thread_block::thread_rank() / SIZE; }
    static unsigned meta_group_size() { return (thread_block::size() + SIZE - 1) / SIZE; }
    template <class T> static T shfl(T v, int lane) { return __shfl_sync(mask(), v, lane, SIZE); }
    template <class T> static T shfl_up(T v, unsigned by) { return __shfl_up_sync(mask(), v, by, SIZE); }
    template <class T> static T shfl_down(T v, unsigned by) { return __shfl_down_sync(mask(), v, by, SIZE); }
    template <class T> static T shfl_xor(T v, int bits) { return __shfl_xor_sync(mask(), v, bits, SIZE); }
    static unsigned ballot(int vote) { return __ballot_sync(mask(), vote) >> first(); }
    static int any(int vote) { return __any_sync(mask(), vote); }
    static int all(int vote) { return __all_sync(mask(), vote); }
};

inline thread_block this_thread_block() { return {}; }
template <unsigned SIZE> thread_block_tile<SIZE> tiled_partition(const thread_block &) { return {}; }
template <class Group> void sync(const Group &group) { group.sync(); }
}
/* clang-format on */
