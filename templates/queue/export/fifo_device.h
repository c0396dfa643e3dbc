/* wq_fifo<Item> on the device: its calls, and the kernels that serve a host. */
#ifndef WQ_FIFO_DEVICE_H
#define WQ_FIFO_DEVICE_H

#include "templates/queue/fifo/at_rest.h"

template <class Item> struct wq_fifo {
    static_assert(__is_trivially_copyable(Item), "an item must be a plain value or struct");
    typedef Item item; /* as a parameter's type, it lets the argument be converted */
    wq_fifo_parts parts;
    void *allocation; /* if wq_fifo_create() made it */
};

template <class Item> WM_HOST_DEVICE size_t wq_fifo_capacity(wq_fifo<Item> fifo)
{
    return (size_t)1 << fifo.parts.log_capacity;
}

/* 0 if the queue does not take this capacity or this many threads. */
template <class Item> WM_HOST_DEVICE size_t wq_fifo_bytes(size_t capacity, size_t max_threads)
{
    return wq_fifo_bytes_of(wq_fifo_plan_for(sizeof(Item), capacity, max_threads));
}

/* The fifo that was made in this memory. */
template <class Item> WM_DEVICE wq_fifo<Item> wq_fifo_in(void *memory)
{
    wq_fifo<Item> fifo = {wq_fifo_header_in(memory)->parts, NULL};
    return fifo;
}

template <class Item>
WM_DEVICE wm_result wq_fifo_try_enqueue(wq_fifo<Item> fifo, typename wq_fifo<Item>::item item)
{
    return wq_fifo_call(fifo.parts, sizeof item, true, WQ_FIFO_TRY, &item);
}

template <class Item> WM_DEVICE wm_result wq_fifo_try_dequeue(wq_fifo<Item> fifo, Item *item)
{
    __builtin_assume(item != NULL);
    return wq_fifo_call(fifo.parts, sizeof *item, false, WQ_FIFO_TRY, item);
}

#if WQ_HAS_WAIT
template <class Item>
WM_DEVICE wm_result wq_fifo_enqueue(wq_fifo<Item> fifo, typename wq_fifo<Item>::item item)
{
    return wq_fifo_wait(fifo.parts, sizeof item, true, &item);
}

template <class Item> WM_DEVICE wm_result wq_fifo_dequeue(wq_fifo<Item> fifo, Item *item)
{
    __builtin_assume(item != NULL);
    return wq_fifo_wait(fifo.parts, sizeof *item, false, item);
}

template <class Item> WM_DEVICE void wq_fifo_close(wq_fifo<Item> fifo)
{
    wq_fifo_close_parts(fifo.parts, sizeof(Item));
}
#endif

#if WQ_HAS_BLOCK && WQ_FIFO_SIZED
template <class Item>
WM_DEVICE unsigned wq_fifo_block_enqueue(wq_fifo<Item> fifo, const Item *items, unsigned count)
{
    return wq_fifo_block_call(fifo.parts, sizeof *items, true, (void *)items, count);
}

template <class Item>
WM_DEVICE unsigned wq_fifo_block_dequeue(wq_fifo<Item> fifo, Item *items, unsigned count)
{
    return wq_fifo_block_call(fifo.parts, sizeof *items, false, items, count);
}

template <class Item> WM_DEVICE bool wq_fifo_is_closed(wq_fifo<Item> fifo)
{
    return wq_sized_is_closed(fifo.parts.log_capacity, fifo.parts.used);
}
#endif

/* One thread. */
template <class Item>
WM_KERNEL(32)
wq_fifo_bytes_kernel(size_t *bytes, size_t capacity, size_t max_threads)
{
    *bytes = wq_fifo_bytes<Item>(capacity, max_threads);
}

/* Any grid along x, on zeroed memory. */
template <class Item>
WM_KERNEL(1024)
wq_fifo_init_kernel(void *memory, size_t capacity, size_t max_threads)
{
    wq_fifo_plan plan = wq_fifo_plan_for(sizeof(Item), capacity, max_threads);
    wm_queue_setup setup = {0, wm_thread(), wm_blocks() * wm_block_size(), 0};
    if (plan.end)
        wq_fifo_init(wq_fifo_parts_in(memory, plan), sizeof(Item), setup);
}

/* The rest take one block of WQ_FIFO_HOST_THREADS. */
WM_DEVICE void wq_fifo_answer(size_t *answer, size_t count)
{
    if (answer && wm_thread() == 0)
        *answer = count;
}

template <class Item>
WM_KERNEL(WQ_FIFO_HOST_THREADS)
wq_fifo_size_kernel(void *memory, size_t *size)
{
    wq_fifo_answer(size, wq_fifo_count_items(wq_fifo_in<Item>(memory).parts));
}

template <class Item>
WM_KERNEL(WQ_FIFO_HOST_THREADS)
wq_fifo_fill_kernel(void *memory, const Item *items, size_t count, size_t *moved)
{
    wq_fifo_parts parts = wq_fifo_in<Item>(memory).parts;
    wq_fifo_answer(moved, wq_fifo_move_items(parts, sizeof *items, true, (void *)items, count));
}

template <class Item>
WM_KERNEL(WQ_FIFO_HOST_THREADS)
wq_fifo_drain_kernel(void *memory, Item *items, size_t count, size_t *moved)
{
    wq_fifo_parts parts = wq_fifo_in<Item>(memory).parts;
    wq_fifo_answer(moved, wq_fifo_move_items(parts, sizeof *items, false, items, count));
}

#endif
