/* Counts a thread's operations in registers, and hands them over once a launch. */
#ifndef WM_HARNESS_TALLY_H
#define WM_HARNESS_TALLY_H

#include "templates/queue/harness/calls.h"

typedef struct {
    uint32_t enqueued, refused, dequeued, empty;
    uint64_t balance;    /* fingerprints of the values enqueued, less those dequeued */
    uint64_t next_value; /* to offer */
} wm_worker;

/* Odd, so that distinct serial numbers give distinct values, which use all 64 bits. */
#define WM_VALUE_STEP 0x9E3779B97F4A7C15u

WM_DEVICE wm_worker wm_worker_start(const wm_queue_args *args)
{
    uint64_t serial = args->first_serial + (uint64_t)wm_thread() * args->serials_per_thread;
    wm_worker worker = {0, 0, 0, 0, 0, serial * WM_VALUE_STEP};
    return worker;
}

/* Not linear in the value, so that errors do not cancel in a sum. */
WM_DEVICE uint64_t wm_fingerprint(uint64_t value)
{
    return (uint64_t)(uint32_t)value * (uint32_t)(value >> 32) + value;
}

/* Their sum over the first `count` of `most` values. */
WM_DEVICE uint64_t wm_fingerprints(uint64_t *values, unsigned count, unsigned most)
{
    uint64_t sum = 0;
    if (count < most) {
        WM_UNROLL
        for (unsigned i = 0; i < most; i++)
            values[i] = i < count ? values[i] : 0;
    }
    WM_UNROLL
    for (unsigned i = 0; i < most; i++)
        sum += wm_fingerprint(values[i]);
    return sum;
}

/* One call that offers `count` fresh values. Returns how many went in. */
WM_DEVICE unsigned wm_produce(wm_worker *worker, wq_queue *queue, wm_queue_api api, unsigned count)
{
    uint64_t values[WQ_ITEMS];
    wm_result result;
    WM_UNROLL
    for (unsigned i = 0; i < WQ_ITEMS; i++)
        values[i] = worker->next_value + i * WM_VALUE_STEP;
    unsigned moved = wm_enqueue(queue, api, values, count, &result);
    worker->balance += wm_fingerprints(values, moved, wm_batch(api));
    worker->next_value += wm_batch(api) * WM_VALUE_STEP;
    worker->enqueued += moved;
    worker->refused += count - moved;
    return moved;
}

/* One call that asks for `count` values. Returns how many came out. */
WM_DEVICE unsigned wm_consume(wm_worker *worker, wq_queue *queue, wm_queue_api api, unsigned count)
{
    uint64_t values[WQ_ITEMS] = {0};
    wm_result result;
    unsigned moved = wm_dequeue(queue, api, values, count, &result);
    worker->balance -= wm_fingerprints(values, moved, wm_batch(api));
    worker->dequeued += moved;
    worker->empty += count - moved;
    return moved;
}

/* Every thread of the block calls this. Each wave has a tally of its own, so nothing contends. */
WM_DEVICE void wm_worker_finish(const wm_worker *worker, wm_queue_tally *tallies)
{
    wm_mask wave = wm_whole_wave(WQ_BLOCK_SIZE);
    uint64_t enqueued = wm_wave_sum64(wave, worker->enqueued);
    uint64_t refused = wm_wave_sum64(wave, worker->refused);
    uint64_t dequeued = wm_wave_sum64(wave, worker->dequeued);
    uint64_t empty = wm_wave_sum64(wave, worker->empty);
    uint64_t balance = wm_wave_sum64(wave, worker->balance);
    if (wm_lane() == 0) {
        unsigned waves = (WQ_BLOCK_SIZE - 1) / wm_wave_size() + 1;
        wm_queue_tally *own = &tallies[wm_block() * waves + wm_thread_in_block() / wm_wave_size()];
        wm_add64(&own->enqueued, enqueued, WM_RELAXED);
        wm_add64(&own->refused, refused, WM_RELAXED);
        wm_add64(&own->dequeued, dequeued, WM_RELAXED);
        wm_add64(&own->empty, empty, WM_RELAXED);
        wm_add64(&own->balance, balance, WM_RELAXED);
    }
}

#endif
