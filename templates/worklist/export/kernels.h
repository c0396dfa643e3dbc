/* An exported worklist on the device, for typed items. */
#ifndef WL_KERNELS_H
#define WL_KERNELS_H

#include "templates/worklist/harness/standalone.h"

template <class Item> struct wl_pusher {
    static_assert(sizeof(Item) <= WL_MOST_ITEM_BYTES, "an item has at most 64 bytes");
    static_assert(__is_trivially_copyable(Item), "an item is a plain value or struct");
    wl_worker *worker;
    uint32_t own_priority;

    __device__ __forceinline__ void push(const Item &item, uint32_t first = 0,
                                         uint32_t end = 1) const
    {
        wl_push_range(worker, &item, first, end);
    }

    __device__ __forceinline__ void push_at(uint32_t priority, const Item &item, uint32_t first = 0,
                                            uint32_t end = 1) const
    {
        static_assert(WL_BY_PRIORITY || sizeof(Item) == 0,
                      "export the worklist with ORDER=priority");
        wl_push_at(worker, priority, &item, first, end);
    }

    /* That of the task's own item. */
    __device__ __forceinline__ uint32_t priority() const
    {
        static_assert(WL_BY_PRIORITY || sizeof(Item) == 0,
                      "export the worklist with ORDER=priority");
        return own_priority;
    }

    __device__ __forceinline__ void stop() const
    {
        wl_stop();
    }

    __device__ __forceinline__ bool is_narrow() const
    {
        return wl_is_narrow(worker);
    }
};

/* A priority that rises as the number does. */
WM_HOST_DEVICE uint32_t wl_priority_of(float number)
{
    uint32_t bits;
    WM_COPY(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

/* Room for an item, which need not have a default constructor. */
template <class Item> union wl_room_for {
    Item item;
    __device__ wl_room_for() {}
};

/* Calls a visit's is_stale(item, priority), if it has one. */
template <class Item, class Visit, class = void> struct wl_filter_of {
    __device__ __forceinline__ static wl_filter make(const Visit &)
    {
        return {NULL, NULL};
    }
};

template <class Item, class Visit>
struct wl_filter_of<Item, Visit, decltype((void)&Visit::is_stale)> {
    __device__ __forceinline__ static bool is_stale(const void *visit, const void *bytes,
                                                    uint32_t priority)
    {
        wl_room_for<Item> room;
        WM_COPY((void *)&room.item, bytes, sizeof(Item));
        return ((const Visit *)visit)->is_stale(room.item, priority);
    }

    __device__ __forceinline__ static wl_filter make(const Visit &visit)
    {
        return {is_stale, &visit};
    }
};

template <class Item, class Visit> WM_DEVICE wl_filter wl_filter_for(const Visit &visit)
{
    return wl_filter_of<Item, Visit>::make(visit);
}

/* For a kernel of your own, with blocks of WL_BLOCK_SIZE. All its threads call one of these, once.
 * The first calls seed(pusher) in each thread, and keeps what that pushes for a later kernel. */
template <class Item, class Seed> WM_DEVICE void wl_seed(void *memory, Seed &&seed)
{
    wl_worker worker;
    if (!wl_begin(&worker, memory, sizeof(Item)))
        return;
    seed(wl_pusher<Item>{&worker, 0});
    wl_hand_over(&worker);
}

/* The second calls visit(pusher, item, index) for each task, until none is left. A `delta` other than 0
 * fixes the width of the buckets of priorities. */
template <class Item, class Visit>
WM_DEVICE void wl_work(void *memory, Visit &&visit, uint32_t delta = 0)
{
    wl_worker worker;
    if (!wl_begin(&worker, memory, sizeof(Item)))
        return;
    wl_fix_buckets(delta, false);
    while (wl_step_with(&worker, wl_filter_for<Item>(visit))) {
        wl_room_for<Item> room;
        uint32_t priority, index;
        if (wl_take_at(&worker, &priority, (void *)&room.item, &index))
            visit(wl_pusher<Item>{&worker, priority}, room.item, index);
    }
}

/* With relocatable device code, a function of another file may need more registers than a cap on
 * them allows, and would then not link. */
#ifdef __CUDACC_RDC__
#define WL_BOUNDS __launch_bounds__(WL_BLOCK_SIZE)
#else
#define WL_BOUNDS                                                                                  \
    __launch_bounds__(WL_BLOCK_SIZE, WM_OCCUPANCY(WL_BLOCK_SIZE, WL_BLOCK_SIZE *WL_BLOCKS_PER_UNIT))
#endif

WM_HOST_DEVICE wm_worklist_shape wl_shape_of(size_t item_bytes, uint64_t capacity, unsigned units)
{
    uint64_t blocks = (uint64_t)units * WL_BLOCKS_PER_UNIT;
    wm_worklist_shape shape = {capacity, (unsigned)item_bytes,
                               blocks < WL_MOST_BLOCKS ? (unsigned)blocks : WL_MOST_BLOCKS, units,
                               0};
    return shape;
}

/* For a host that cannot call the header's own functions. `answers` gets the bytes, the blocks and
 * the threads of a block. */
template <class Item>
__global__ void wl_measure_kernel(uint64_t *answers, uint64_t capacity, unsigned units)
{
    wm_worklist_shape shape = wl_shape_of(sizeof(Item), capacity, units);
    answers[0] = wl_bytes(shape);
    answers[1] = shape.blocks;
    answers[2] = WL_BLOCK_SIZE;
}

/* Likewise; `answers` gets the status, and the tasks that wait. */
template <class Item> __global__ void wl_state_kernel(uint64_t *answers, void *memory)
{
    answers[0] = wl_list_in(memory)->state.status;
    answers[1] = wl_list_in(memory)->state.tasks;
}

template <class Item>
__global__ void wl_init_kernel(void *memory, uint64_t capacity, unsigned units)
{
    wl_init(memory, wl_shape_of(sizeof(Item), capacity, units));
}

template <class Item>
__global__ void WL_BOUNDS wl_add_kernel(void *memory, Item item, uint32_t first, uint32_t end)
{
    wl_seed<Item>(memory, [&](wl_pusher<Item> more) {
        if (wm_thread() == 0)
            more.push(item, first, end);
    });
}

template <class Item>
__global__ void WL_BOUNDS wl_fill_kernel(void *memory, const Item *items, uint64_t count)
{
    wl_seed<Item>(memory, [&](wl_pusher<Item> more) {
        for (uint64_t i = wm_thread(); i < count; i += wm_blocks() * WL_BLOCK_SIZE)
            more.push(items[i]);
    });
}

template <class Item, class Visit>
__global__ void WL_BOUNDS wl_run_kernel(void *memory, Visit visit, uint32_t delta)
{
    wl_work<Item>(memory, visit, delta);
}

/* A visit that writes each task out. */
template <class Item> struct wl_drainer {
    Item *items;
    uint32_t *indices;
    uint64_t *count;

    __device__ void operator()(wl_pusher<Item>, const Item &item, uint32_t index) const
    {
        uint64_t place = wm_take_tickets(wm_active(), count, WM_RELAXED);
        WM_COPY((void *)&items[place], &item, sizeof item);
        indices[place] = index;
    }
};

#endif
