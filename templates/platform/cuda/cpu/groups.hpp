/* Cooperative groups: the grid, blocks, their tiles, and the lanes that have come together. */
#pragma once
#include "templates/platform/cuda/cpu/bits.hpp"
#include "templates/platform/cuda/cpu/warp.hpp"

/* clang-format off */
namespace wk_groups {
/* Some threads of a block: those that a mask names in a warp, or else a run of whole warps. */
class thread_group {
    struct meetings { unsigned arrived[32][6], phase[32][6]; };
    /* Lets lane 0 of each warp of a tile wait for the others, and orders their memory. */
    void meet_warps() const
    {
        meetings &all = wk_hardware<meetings>();
        unsigned tile = wm_flat_thread_in_block() / count, kind = __builtin_ctz(count / 32);
        unsigned *phase = &all.phase[tile][kind], own = *phase;
        wk_signal(phase);
        if (++all.arrived[tile][kind] == count / 32)
            all.arrived[tile][kind] = 0, ++*phase;
        while (*(volatile unsigned *)phase == own)
            wm_cpu_pause();
        wk_await(phase);
    }

  protected:
    unsigned lanes, count;

  public:
    constexpr thread_group(unsigned lanes, unsigned count) : lanes(lanes), count(count) {}
    unsigned wk_lanes() const { return lanes; }
    unsigned size() const { return count; }
    unsigned num_threads() const { return count; }
    unsigned thread_rank() const { return lanes ? __popc(lanes & ((1u << wm_lane() % 32) - 1)) : wm_flat_thread_in_block() % count; }
    __attribute__((always_inline)) void sync() const
    {
        if (!lanes && count == wm_flat_block_size())
            return __syncthreads();
        __syncwarp(lanes ? lanes : ~0u);
        if (!lanes && wm_lane() % 32 == 0)
            meet_warps();
        if (!lanes)
            __syncwarp();
    }

    /* Waits for the group, without ordering memory if it lies in a warp. */
    void wk_meet() const { lanes ? (void)__ballot_sync(lanes, true) : sync(); }
    /* Gives use(value_of), where value_of(rank) is that thread's value. */
    template <class T, class Use> auto wk_exchange(T value, Use use) const
    {
        struct board { alignas(T) char values[1024][sizeof(T)]; } &all = wk_hardware<board>();
        unsigned own = wm_flat_thread_in_block(), first = lanes ? own / 32 * 32 : own / count * count;
        memcpy(all.values[own], (void *)&value, sizeof value);
        wk_meet();
        auto result = use([&](unsigned rank) { return *(T *)all.values[first + (lanes ? wk_lane_of(rank) : rank)]; });
        wk_meet();
        return result;
    }
    unsigned wk_lane_of(unsigned rank) const
    {
        unsigned left = lanes, first = __builtin_ctz(lanes);
        if (!(left >> first & ((left >> first) + 1)))
            return first + rank;
        for (; rank > 0; rank--)
            left &= left - 1;
        return __builtin_ctz(left);
    }
};

struct thread_block : thread_group {
    thread_block() : thread_group(0, wm_flat_block_size()) {}
    static void sync() { __syncthreads(); }
    static unsigned thread_rank() { return wm_flat_thread_in_block(); }
    static unsigned size() { return wm_flat_block_size(); }
    static unsigned num_threads() { return size(); }
    static dim3 group_index() { return wk_blockIdx(); }
    static dim3 thread_index() { return wk_threadIdx(); }
    static dim3 group_dim() { return wk_blockDim(); }
    static dim3 dim_threads() { return wk_blockDim(); }
};

/* A group whose threads exchange values. */
class wk_team : public thread_group {
    /* From a mask of lanes to one of ranks. */
    unsigned by_rank(unsigned mask) const
    {
        unsigned ranks = 0;
        for (unsigned left = lanes, rank = 0; left; left &= left - 1, rank++)
            ranks |= (mask >> __builtin_ctz(left) & 1) << rank;
        return ranks;
    }

  public:
    using thread_group::thread_group;
    template <class T> T shfl(T v, unsigned rank) const
    {
        if constexpr (sizeof v <= 8)
            if (lanes)
                return __shfl_sync(lanes, v, wk_lane_of(rank % count));
        return wk_exchange(v, [&](auto value_of) { return value_of(rank % count); });
    }
    template <class T> T shfl_up(T v, unsigned by) const { return shfl(v, thread_rank() - (thread_rank() >= by ? by : 0)); }
    template <class T> T shfl_down(T v, unsigned by) const { return shfl(v, thread_rank() + (thread_rank() + by < count ? by : 0)); }
    template <class T> T shfl_xor(T v, unsigned bits) const { return shfl(v, thread_rank() ^ bits); }
    unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes, vote)); }
    int any(int vote) const
    {
        return lanes ? __any_sync(lanes, vote) : wk_exchange(vote, [&](auto value_of) {
            int found = 0;
            for (unsigned rank = 0; rank < count; rank++)
                found |= value_of(rank) != 0;
            return found;
        });
    }
    int all(int vote) const { return !any(!vote); }
    template <class T> unsigned match_any(T v) const { return by_rank(__match_any_sync(lanes, v)); }
    template <class T> unsigned match_all(T v, int &agree) const { return by_rank(__match_all_sync(lanes, v, &agree)); }
};

inline unsigned wk_tile_lanes(unsigned size) { return size > 32 ? 0 : ~0u >> (32 - size) << wm_lane() % 32 / size * size; }

template <unsigned SIZE, class Parent = void> class thread_block_tile : public wk_team {
    static_assert(SIZE && !(SIZE & (SIZE - 1)), "a tile's size is a power of two");
    unsigned parent_size;

  public:
    explicit thread_block_tile(unsigned parent_size) : wk_team(wk_tile_lanes(SIZE), SIZE), parent_size(parent_size) {}
    template <class Other> thread_block_tile(const thread_block_tile<SIZE, Other> &tile) : thread_block_tile(tile.meta_group_size() * SIZE) {}
    static unsigned thread_rank() { return wm_flat_thread_in_block() % SIZE; }
    static constexpr unsigned size() { return SIZE; }
    static constexpr unsigned num_threads() { return SIZE; }
    unsigned meta_group_rank() const { return wm_flat_thread_in_block() % parent_size / SIZE; }
    unsigned meta_group_size() const { return (parent_size + SIZE - 1) / SIZE; }
};

struct coalesced_group : wk_team {
    explicit coalesced_group(unsigned lanes) : wk_team(lanes, __popc(lanes)) {}
    static unsigned meta_group_rank() { return 0; }
    static unsigned meta_group_size() { return 1; }
};

struct grid_group {
    static bool is_valid() { return true; }
    static void sync()
    {
        __syncthreads();
        if (wm_flat_thread_in_block() == 0)
            wm_cpu_grid_barrier();
        __syncthreads();
    }
    static unsigned long long block_rank() { return wm_cpu_place()->block; }
    static unsigned long long num_blocks() { return wm_cpu_place()->blocks; }
    static unsigned long long thread_rank() { return block_rank() * wm_flat_block_size() + wm_flat_thread_in_block(); }
    static unsigned long long size() { return num_blocks() * wm_flat_block_size(); }
    static unsigned long long num_threads() { return size(); }
    static dim3 block_index() { return wk_blockIdx(); }
    static dim3 dim_blocks() { return wk_gridDim(); }
    static dim3 group_dim() { return wk_gridDim(); }
};

template <unsigned MOST_THREADS = 1024> struct block_tile_memory {};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
template <unsigned MOST_THREADS> thread_block this_thread_block(block_tile_memory<MOST_THREADS> &) { return {}; }
inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(1); }
WM_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <unsigned SIZE, class Parent> thread_block_tile<SIZE, Parent> tiled_partition(const Parent &parent) { return thread_block_tile<SIZE, Parent>(parent.size()); }
inline wk_team tiled_partition(const thread_group &, unsigned size) { return {wk_tile_lanes(size), size}; }
template <class Label> coalesced_group labeled_partition(const wk_team &group, Label label) { return coalesced_group(__match_any_sync(group.wk_lanes(), label)); }
inline coalesced_group binary_partition(const wk_team &group, bool label) { return labeled_partition(group, (int)label); }
template <class Group> void sync(const Group &group) { group.sync(); }
template <class Group> void synchronize(const Group &group) { group.sync(); }
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }
}
/* clang-format on */
