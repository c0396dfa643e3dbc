/* Creating and destroying an exported queue. */
#ifndef WQ_LIFETIME_H
#define WQ_LIFETIME_H

#include "templates/queue/harness/standalone.h"

static __global__ void wq_measure_kernel(size_t *bytes, unsigned max_threads)
{
    *bytes = wq_bytes(max_threads);
}

static __global__ void wq_init_kernel(wq_queue *queue, void *allocation, unsigned max_threads)
{
    wm_queue_setup setup = {max_threads, wm_thread(), wm_blocks() * wm_block_size(), 0};
    if (setup.worker == 0)
        ((void **)queue)[-1] = allocation;
    wq_init(queue, setup);
}

/* Asks the device, since the layout can depend on what the card offers. */
static inline int wq_measure(size_t *bytes, unsigned max_threads)
{
    size_t *answer;
    int error = WM_RUNTIME(Malloc)((void **)&answer, sizeof *answer);
    if (error)
        return error;
    wq_measure_kernel<<<1, 1>>>(answer, max_threads);
    error = WM_RUNTIME(GetLastError)();
    if (!error)
        error = WM_RUNTIME(Memcpy)(bytes, answer, sizeof *answer, WM_RUNTIME(MemcpyDeviceToHost));
    (void)WM_RUNTIME(Free)(answer);
    return error;
}

/* The queue is aligned within a larger allocation, whose address is kept just before it. */
static inline __attribute__((unused)) int wq_create(wq_queue **queue, unsigned max_threads)
{
    const size_t alignment = 2 * WM_APART_BYTES;
    size_t bytes = 0;
    char *allocation;
    *queue = NULL;
    if (max_threads == 0 || max_threads > WQ_MOST_THREADS)
        return WM_RUNTIME(ErrorInvalidValue);
    int error = wq_measure(&bytes, max_threads);
    if (error || (error = WM_RUNTIME(Malloc)((void **)&allocation, bytes + alignment)))
        return error;
    wq_queue *made = (wq_queue *)(allocation + alignment - (uintptr_t)allocation % alignment);
    error = WM_RUNTIME(Memset)(made, 0, bytes);
    if (!error) {
        wq_init_kernel<<<64, 256>>>(made, allocation, max_threads);
        error = WM_RUNTIME(GetLastError)();
    }
    if (error || (error = WM_RUNTIME(DeviceSynchronize)()))
        (void)WM_RUNTIME(Free)(allocation);
    else
        *queue = made;
    return error;
}

static inline __attribute__((unused)) int wq_destroy(wq_queue *queue)
{
    void *allocation;
    if (!queue)
        return 0;
    int error = WM_RUNTIME(Memcpy)(&allocation, (void **)queue - 1, sizeof allocation,
                                   WM_RUNTIME(MemcpyDeviceToHost));
    return error ? error : (int)WM_RUNTIME(Free)(allocation);
}

#endif
