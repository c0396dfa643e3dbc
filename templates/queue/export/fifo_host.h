/* wq_fifo<Item> on the host. Each call returns 0 or the runtime's error code, and works in the order
 * of its stream. */
#ifndef WQ_FIFO_HOST_H
#define WQ_FIFO_HOST_H

#include "templates/queue/export/fifo_device.h"

typedef WM_RUNTIME(Stream_t) wq_fifo_stream;

/* Unlike <<<>>>, this neither reports nor clears an error that the program has left pending. */
template <class... Arguments>
static inline int wq_fifo_launch(void (*kernel)(void *, Arguments...), wq_fifo_parts parts,
                                 unsigned blocks, wq_fifo_stream stream,
                                 typename wq_fifo<Arguments>::item... arguments)
{
    void *addresses[] = {&parts.header, &arguments...};
    if (!parts.header)
        return WM_RUNTIME(ErrorInvalidValue);
    return WM_RUNTIME(LaunchKernel)((const void *)kernel, dim3(blocks), dim3(WQ_FIFO_HOST_THREADS),
                                    addresses, 0, stream);
}

template <class Item> static inline int wq_fifo_reset(wq_fifo<Item> fifo, wq_fifo_stream stream = 0)
{
    wq_fifo_parts parts = fifo.parts;
    if (!parts.header)
        return WM_RUNTIME(ErrorInvalidValue);
    int error =
        WM_RUNTIME(MemsetAsync)(parts.header, 0, parts.cells - (char *)parts.header, stream);
    return error ? error
                 : wq_fifo_launch(wq_fifo_init_kernel<Item>, parts, 256, stream,
                                  wq_fifo_capacity(fifo), parts.threads);
}

template <class Item>
static inline int wq_fifo_place(wq_fifo<Item> *fifo, void *memory, size_t bytes, size_t capacity,
                                size_t max_threads, wq_fifo_stream stream = 0)
{
    wq_fifo_plan plan = wq_fifo_plan_for(sizeof(Item), capacity, max_threads);
    *fifo = wq_fifo<Item>();
    if (!memory || !plan.end || bytes < wq_fifo_bytes_of(plan))
        return WM_RUNTIME(ErrorInvalidValue);
    wq_fifo<Item> made = {wq_fifo_parts_in(memory, plan), NULL};
    int error = wq_fifo_reset(made, stream);
    if (!error)
        *fifo = made;
    return error;
}

template <class Item>
static inline int wq_fifo_create(wq_fifo<Item> *fifo, size_t capacity, size_t max_threads,
                                 wq_fifo_stream stream = 0)
{
    size_t bytes = wq_fifo_bytes<Item>(capacity, max_threads);
    void *memory = NULL;
    *fifo = wq_fifo<Item>();
    int error = bytes ? WM_RUNTIME(Malloc)(&memory, bytes) : WM_RUNTIME(ErrorInvalidValue);
    if (error)
        return error;
    if ((error = wq_fifo_place(fifo, memory, bytes, capacity, max_threads, stream)))
        (void)WM_RUNTIME(Free)(memory);
    else
        fifo->allocation = memory;
    return error;
}

template <class Item> static inline int wq_fifo_destroy(wq_fifo<Item> fifo)
{
    return fifo.allocation ? (int)WM_RUNTIME(Free)(fifo.allocation) : 0;
}

/* These three take pointers that the device can use, and do not wait. */
template <class Item>
static inline int wq_fifo_size_async(wq_fifo<Item> fifo, size_t *size, wq_fifo_stream stream = 0)
{
    return wq_fifo_launch(wq_fifo_size_kernel<Item>, fifo.parts, 1, stream, size);
}

template <class Item>
static inline int wq_fifo_fill_async(wq_fifo<Item> fifo, const Item *items, size_t count,
                                     size_t *moved, wq_fifo_stream stream = 0)
{
    if (count && !items)
        return WM_RUNTIME(ErrorInvalidValue);
    return wq_fifo_launch(wq_fifo_fill_kernel<Item>, fifo.parts, 1, stream, items, count, moved);
}

template <class Item>
static inline int wq_fifo_drain_async(wq_fifo<Item> fifo, Item *items, size_t count, size_t *moved,
                                      wq_fifo_stream stream = 0)
{
    if (count && !items)
        return WM_RUNTIME(ErrorInvalidValue);
    return wq_fifo_launch(wq_fifo_drain_kernel<Item>, fifo.parts, 1, stream, items, count, moved);
}

static inline int wq_fifo_copy(void *to, const void *from, size_t bytes, wq_fifo_stream stream)
{
    int error = WM_RUNTIME(MemcpyAsync)(to, from, bytes, WM_RUNTIME(MemcpyDefault), stream);
    return error ? error : (int)WM_RUNTIME(StreamSynchronize)(stream);
}

/* Passes the items through the fifo's staging area, a part at a time. */
template <class Item>
static inline int wq_fifo_transfer(wq_fifo<Item> fifo, bool fills, Item *items, size_t count,
                                   size_t *moved, wq_fifo_stream stream)
{
    wq_fifo_header *header = fifo.parts.header;
    if (moved)
        *moved = 0;
    if (!header || !moved || (count && !items))
        return WM_RUNTIME(ErrorInvalidValue);
    wq_fifo_plan plan = wq_fifo_plan_for(sizeof(Item), wq_fifo_capacity(fifo), fifo.parts.threads);
    Item *staged = (Item *)((char *)header + plan.staged);
    size_t room = wq_fifo_at_most(plan.log_capacity, WQ_FIFO_STAGED);
    for (size_t done = room; done == room && *moved < count; *moved += done) {
        size_t part = count - *moved < room ? count - *moved : room;
        int error = fills ? wq_fifo_copy(staged, items + *moved, part * sizeof(Item), stream) : 0;
        if (!error)
            error = fills ? wq_fifo_fill_async(fifo, staged, part, &header->answer, stream)
                          : wq_fifo_drain_async(fifo, staged, part, &header->answer, stream);
        if (!error)
            error = wq_fifo_copy(&done, &header->answer, sizeof done, stream);
        if (!error && !fills)
            error = wq_fifo_copy(items + *moved, staged, done * sizeof(Item), stream);
        if (error)
            return error;
    }
    return 0;
}

/* These three wait for the stream. `items` is in host or device memory. */
template <class Item>
static inline int wq_fifo_size(wq_fifo<Item> fifo, size_t *size, wq_fifo_stream stream = 0)
{
    if (!fifo.parts.header || !size)
        return WM_RUNTIME(ErrorInvalidValue);
    int error = wq_fifo_size_async(fifo, &fifo.parts.header->answer, stream);
    return error ? error : wq_fifo_copy(size, &fifo.parts.header->answer, sizeof *size, stream);
}

template <class Item>
static inline int wq_fifo_fill(wq_fifo<Item> fifo, const Item *items, size_t count, size_t *moved,
                               wq_fifo_stream stream = 0)
{
    return wq_fifo_transfer(fifo, true, (Item *)items, count, moved, stream);
}

template <class Item>
static inline int wq_fifo_drain(wq_fifo<Item> fifo, Item *items, size_t count, size_t *moved,
                                wq_fifo_stream stream = 0)
{
    return wq_fifo_transfer(fifo, false, items, count, moved, stream);
}

#endif
