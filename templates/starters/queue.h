/* STARTER: a ring behind one lock. Correct and slow; docs/extending.md says what a queue must offer.
 *
 * Progress: blocking. A lock holder that stops holds up everyone.
 * Capacity: exactly WQ_CAPACITY values, any 64 bits, for any number of threads.
 * FULL and EMPTY are exact. A call that finds the lock taken answers WM_BUSY instead of waiting, so
 * lanes in lock-step cannot deadlock. FULL and EMPTY are answered without the lock, or threads that
 * poll for room or for a value would keep it from those that they wait for. */
#include "templates/abi/results.h"
#include "templates/platform/device.h"
#include "templates/queue/parts/standalone.h"

typedef struct {
    WM_APART uint32_t lock;
    WM_APART uint64_t head;
    uint64_t tail;
    uint64_t slots[WQ_CAPACITY];
} wq_queue;

WM_HOST_DEVICE size_t wq_bytes(unsigned max_threads)
{
    (void)max_threads;
    return sizeof(wq_queue);
}

/* Many threads run this side by side, on zeroed memory. */
WM_DEVICE void wq_init(wq_queue *queue, wm_queue_setup setup)
{
    if (setup.worker == 0)
        queue->head = queue->tail = setup.first_ticket;
}

WM_DEVICE void wq_inspect(wq_queue *queue, wm_queue_state *state)
{
    state->head = wm_load64(&queue->head, WM_RELAXED);
    state->tail = wm_load64(&queue->tail, WM_RELAXED);
}

/* Acquires all that the last holder wrote before wq_unlock(): the ring, and any payload. */
WM_DEVICE bool wq_try_lock(wq_queue *queue)
{
    return wm_load32(&queue->lock, WM_RELAXED) == 0 &&
           wm_exchange32(&queue->lock, 1, WM_ACQUIRE) == 0;
}

WM_DEVICE void wq_unlock(wq_queue *queue)
{
    wm_store32(&queue->lock, 0, WM_RELEASE);
}

WM_DEVICE bool wq_is_full(wq_queue *queue)
{
    /* Orders Head's load after Tail's. Tail only grows, so the ring was full when Head was read. */
    uint64_t tail = wm_load64(&queue->tail, WM_ACQUIRE);
    return tail - wm_load64(&queue->head, WM_RELAXED) == WQ_CAPACITY;
}

WM_DEVICE bool wq_is_empty(wq_queue *queue)
{
    /* Orders Tail's load after Head's. Head only grows, so the ring was empty when Tail was read. */
    uint64_t head = wm_load64(&queue->head, WM_ACQUIRE);
    return wm_load64(&queue->tail, WM_RELAXED) == head;
}

WM_DEVICE wm_result wq_try_enqueue(wq_queue *queue, uint64_t value)
{
    if (wq_is_full(queue))
        return WM_FULL;
    if (!wq_try_lock(queue))
        return WM_BUSY;
    bool full = wq_is_full(queue);
    if (!full) {
        uint64_t tail = wm_load64(&queue->tail, WM_RELAXED);
        wm_store64(&queue->slots[tail % WQ_CAPACITY], value, WM_RELAXED);
        wm_store64(&queue->tail, tail + 1, WM_RELEASE); /* releases Head, to wq_is_full() */
    }
    wq_unlock(queue);
    return full ? WM_FULL : WM_OK;
}

WM_DEVICE wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value)
{
    if (wq_is_empty(queue))
        return WM_EMPTY;
    if (!wq_try_lock(queue))
        return WM_BUSY;
    bool empty = wq_is_empty(queue);
    if (!empty) {
        uint64_t head = wm_load64(&queue->head, WM_RELAXED);
        *value = wm_load64(&queue->slots[head % WQ_CAPACITY], WM_RELAXED);
        wm_store64(&queue->head, head + 1, WM_RELEASE); /* releases Tail, to wq_is_empty() */
    }
    wq_unlock(queue);
    return empty ? WM_EMPTY : WM_OK;
}
