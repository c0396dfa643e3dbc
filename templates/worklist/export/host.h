/* An exported worklist on the host. Calls return 0, the runtime's error code, or one of these three. */
#ifndef WL_HOST_H
#define WL_HOST_H

#include "templates/worklist/export/kernels.h"

enum {
    WL_OUT_OF_ROOM = -WM_WORKLIST_OUT_OF_ROOM,
    WL_BAD_LAUNCH = -WM_WORKLIST_BAD_LAUNCH,
    WL_STOPPED = -WM_WORKLIST_STOPPED,
};

typedef WM_RUNTIME(Stream_t) wl_stream;

/* A handle; pass it by value. */
template <class Item> struct wl_worklist {
    void *memory;
    wm_worklist_shape shape;
    bool owns_memory;
    uint32_t delta; /* the width of a bucket of priorities; 0 lets it adapt */
};

/* Since the worklist was made or reset. */
struct wl_usage {
    uint64_t peak; /* the most room that was in use, in items */
    bool turned;   /* room ran low, and the order turned to depth-first */
};

static inline __attribute__((unused)) const char *wl_error_text(int error)
{
    return error == WL_OUT_OF_ROOM ? "the worklist ran out of room; raise its capacity"
           : error == WL_BAD_LAUNCH
               ? "a kernel does not fit the worklist, or added to it during a run"
           : error == WL_STOPPED ? "a task stopped the run; reset the worklist to use it again"
                                 : WM_RUNTIME(GetErrorString)((WM_RUNTIME(Error_t))error);
}

/* Unlike <<<>>>, this neither reports nor clears an error that the program has left pending. */
template <class... Arguments>
static int wl_launch(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                     wl_stream stream, Arguments... arguments)
{
    void *addresses[] = {(void *)&arguments...};
    return WM_RUNTIME(LaunchKernel)((const void *)kernel, dim3(blocks), dim3(threads), addresses, 0,
                                    stream);
}

/* Its shape on the current device. */
static inline int wl_shape_here(wm_worklist_shape *shape, size_t item_bytes, uint64_t capacity)
{
    int device = 0, units = 0, error = WM_RUNTIME(GetDevice)(&device);
    if (!error)
        error = WM_RUNTIME(DeviceGetAttribute)(&units, WM_UNITS_ATTRIBUTE, device);
    *shape = wl_shape_of(item_bytes, capacity, (unsigned)units);
    return error ? error : wl_shape_fits(*shape) ? 0 : (int)WM_RUNTIME(ErrorInvalidValue);
}

/* The memory that wl_place() needs on the current device; 0 if the capacity is out of range. */
template <class Item> static size_t wl_bytes_for(uint64_t capacity)
{
    wm_worklist_shape shape;
    return wl_shape_here(&shape, sizeof(Item), capacity) ? 0 : wl_bytes(shape);
}

/* Empties it, and clears an error. */
template <class Item> static int wl_reset(wl_worklist<Item> list, wl_stream stream = 0)
{
    int error = WM_RUNTIME(MemsetAsync)(list.memory, 0, wl_zeroed_bytes(list.shape), stream);
    if (error)
        return error;
    return wl_launch(&wl_init_kernel<Item>, list.shape.units, 256, stream, list.memory,
                     list.shape.capacity, list.shape.units);
}

/* Makes it in the caller's device memory, of any alignment and contents. */
template <class Item>
static int wl_place(wl_worklist<Item> *list, void *memory, size_t bytes, uint64_t capacity,
                    wl_stream stream = 0)
{
    *list = wl_worklist<Item>();
    wl_worklist<Item> made = {memory, {}, false, 0};
    int error = wl_shape_here(&made.shape, sizeof(Item), capacity);
    if (!error && (!memory || bytes < wl_bytes(made.shape)))
        error = WM_RUNTIME(ErrorInvalidValue);
    if (!error && !(error = wl_reset(made, stream)))
        *list = made;
    return error;
}

template <class Item>
static int wl_create(wl_worklist<Item> *list, uint64_t capacity, wl_stream stream = 0)
{
    *list = wl_worklist<Item>();
    wm_worklist_shape shape;
    void *memory = NULL;
    int error = wl_shape_here(&shape, sizeof(Item), capacity);
    if (error || (error = WM_RUNTIME(Malloc)(&memory, wl_bytes(shape))))
        return error;
    if ((error = wl_place(list, memory, wl_bytes(shape), capacity, stream)))
        (void)WM_RUNTIME(Free)(memory);
    list->owns_memory = !error;
    return error;
}

template <class Item> static int wl_destroy(wl_worklist<Item> list)
{
    return list.owns_memory ? (int)WM_RUNTIME(Free)(list.memory) : 0;
}

/* Adds an item, with a task for each index from `first` up to `end`. */
template <class Item>
static int wl_add(wl_worklist<Item> list, const Item &item, uint32_t first, uint32_t end,
                  wl_stream stream = 0)
{
    if (!list.memory)
        return WM_RUNTIME(ErrorInvalidValue);
    return wl_launch(&wl_add_kernel<Item>, 1, WL_BLOCK_SIZE, stream, list.memory, item, first, end);
}

/* Adds an item with one task. */
template <class Item>
static int wl_add(wl_worklist<Item> list, const Item &item, wl_stream stream = 0)
{
    return wl_add(list, item, 0, 1, stream);
}

/* Adds a task for each of `count` items in device memory. */
template <class Item>
static int wl_fill_async(wl_worklist<Item> list, const Item *items, size_t count,
                         wl_stream stream = 0)
{
    size_t blocks = count / WL_BLOCK_SIZE + 1;
    if (!list.memory || (count && !items))
        return WM_RUNTIME(ErrorInvalidValue);
    blocks = blocks < list.shape.blocks ? blocks : list.shape.blocks;
    return wl_launch(&wl_fill_kernel<Item>, (unsigned)blocks, WL_BLOCK_SIZE, stream, list.memory,
                     items, (uint64_t)count);
}

/* Enqueues a kernel that calls visit(pusher, item, index) for each task, until none is left. */
template <class Item, class Visit>
static int wl_run(wl_worklist<Item> list, Visit visit, wl_stream stream = 0)
{
    if (!list.memory)
        return WM_RUNTIME(ErrorInvalidValue);
    return wl_launch(&wl_run_kernel<Item, Visit>, list.shape.blocks, WL_BLOCK_SIZE, stream,
                     list.memory, visit, list.delta);
}

/* The calls from here on wait for the stream, and report an error of any earlier kernel. */

static inline int wl_read_state(void *memory, wm_worklist_state *state, wl_stream stream)
{
    int error = WM_RUNTIME(MemcpyAsync)(state, wl_state_in(memory), sizeof *state,
                                        WM_RUNTIME(MemcpyDeviceToHost), stream);
    if (!error)
        error = WM_RUNTIME(StreamSynchronize)(stream);
    return error ? error : -(int)state->status;
}

/* Counts the tasks that have been added and not run. */
template <class Item>
static int wl_size(wl_worklist<Item> list, size_t *tasks, wl_stream stream = 0)
{
    wm_worklist_state state = {};
    int error = wl_read_state(list.memory, &state, stream);
    *tasks = state.tasks;
    return error;
}

template <class Item>
static int wl_usage_of(wl_worklist<Item> list, wl_usage *usage, wl_stream stream = 0)
{
    wm_worklist_state state = {};
    int error = wl_read_state(list.memory, &state, stream);
    *usage = {state.peak, state.turned != 0};
    return error;
}

template <class Item> static int wl_finish(wl_worklist<Item> list, wl_stream stream = 0)
{
    size_t tasks;
    return wl_size(list, &tasks, stream);
}

/* wl_fill_async(), from host or device memory. */
template <class Item>
static int wl_fill(wl_worklist<Item> list, const Item *items, size_t count, wl_stream stream = 0)
{
    Item *copy = NULL;
    int error = count ? WM_RUNTIME(Malloc)((void **)&copy, count * sizeof(Item)) : 0;
    if (!error && count)
        error = WM_RUNTIME(MemcpyAsync)(copy, items, count * sizeof(Item),
                                        WM_RUNTIME(MemcpyDefault), stream);
    if (!error && !(error = wl_fill_async(list, copy, count, stream)))
        error = wl_finish(list, stream);
    (void)WM_RUNTIME(Free)(copy);
    return error;
}

/* Takes every task out, in any order, to host or device memory. `indices` may be NULL. `tasks` gets
 * their number; if that is more than `room`, the call fails and takes none. */
template <class Item>
static int wl_drain(wl_worklist<Item> list, Item *items, uint32_t *indices, size_t room,
                    size_t *tasks, wl_stream stream = 0)
{
    int error = wl_size(list, tasks, stream);
    if (error || *tasks == 0)
        return error;
    if (*tasks > room || !items)
        return WM_RUNTIME(ErrorInvalidValue);
    size_t item_bytes = wl_aligned(*tasks * sizeof(Item)), index_bytes = *tasks * sizeof *indices;
    char *copy;
    if ((error = WM_RUNTIME(Malloc)((void **)&copy, item_bytes + sizeof(uint64_t) + index_bytes)))
        return error;
    uint64_t *count = (uint64_t *)(copy + item_bytes);
    wl_drainer<Item> drainer = {(Item *)copy, (uint32_t *)(count + 1), count};
    if (!(error = WM_RUNTIME(MemsetAsync)(count, 0, sizeof *count, stream)) &&
        !(error = wl_run(list, drainer, stream)))
        error = WM_RUNTIME(MemcpyAsync)(items, copy, *tasks * sizeof(Item),
                                        WM_RUNTIME(MemcpyDefault), stream);
    if (!error && indices)
        error = WM_RUNTIME(MemcpyAsync)(indices, drainer.indices, index_bytes,
                                        WM_RUNTIME(MemcpyDefault), stream);
    if (!error)
        error = wl_finish(list, stream);
    (void)WM_RUNTIME(Free)(copy);
    return error;
}

#endif
