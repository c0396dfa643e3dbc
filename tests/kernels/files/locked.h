// A ring behind one lock, in CUDA C++.
#include <cuda/atomic>

#include "templates/abi/results.h"

struct wq_queue {
    int lock;
    unsigned long long head, tail;
    uint64_t slots[WQ_CAPACITY];
};

__host__ __device__ size_t wq_bytes(unsigned)
{
    return sizeof(wq_queue);
}

__device__ void wq_init(wq_queue *, wm_queue_setup) {}

__device__ void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = queue->head;
    state->tail = queue->tail;
}

template <class Body> __device__ wm_result with_lock(wq_queue *queue, Body body)
{
    if (atomicCAS(&queue->lock, 0, 1) != 0)
        return WM_BUSY;
    __threadfence(); // acquires what the last holder wrote
    wm_result result = body(*(volatile wq_queue *)queue);
    cuda::atomic_ref<int, cuda::thread_scope_device> lock(queue->lock);
    lock.store(0, cuda::memory_order_release); // publishes the ring to the next holder
    return result;
}

__device__ wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    return with_lock(queue, [&](volatile wq_queue &ring) {
        if (ring.tail - ring.head == WQ_CAPACITY)
            return WM_FULL;
        ring.slots[atomicAdd(&queue->tail, 1) % WQ_CAPACITY] = value;
        return WM_OK;
    });
}

__device__ wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    return with_lock(queue, [&](volatile wq_queue &ring) {
        if (ring.tail == ring.head)
            return WM_EMPTY;
        *value = ring.slots[atomicAdd(&queue->head, 1) % WQ_CAPACITY];
        return WM_OK;
    });
}
