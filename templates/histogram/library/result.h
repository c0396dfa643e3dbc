/* The caller's counts: zeroing them from within a kernel, which saves a launch, and adding to them. */
#ifndef WH_RESULT_H
#define WH_RESULT_H

#include "templates/abi/histogram_request.h"
#include "templates/histogram/library/level.h"
#include "templates/platform/block_atomics.h"
#include "templates/platform/vector.h"

/* In scratch memory. Each word holds the ticket of the latest launch in which that has happened. */
typedef struct {
    uint64_t claimed, apart[15], zeroed;
} wh_gate;

typedef struct {
    void *counts;
    wh_count_type type;
    bool notes_largest;
    uint32_t size;       /* over all channels and both axes */
    uint32_t zero_words; /* how many 32-bit words the kernel must zero */
    wh_gate *gate;       /* NULL if there are none, or only one block */
    uint64_t ticket;     /* 64 bits that no earlier launch had */
} wh_result;

/* Shared memory starts with what a block's threads tell each other. */
typedef struct __attribute__((aligned(16))) {
    uint32_t claims, most, sums[2];
    uint64_t largest;
    bool waits; /* the result has not been seen zeroed yet */
} wh_notes;

WM_DEVICE wh_notes *wh_block_notes(void)
{
    return (wh_notes *)wm_dynamic_shared();
}

WM_DEVICE void *wh_block_counters(void)
{
    return wh_block_notes() + 1;
}

WM_DEVICE void wh_clear_counters(uint32_t bytes)
{
    const wm_vector zero = {{0, 0, 0, 0}};
    for (unsigned i = wm_thread_in_block(); i < bytes / 16; i += WH_BLOCK_SIZE)
        ((wm_vector *)wh_block_counters())[i] = zero;
}

/* Starts the notes. Call it before loading samples, or the gate's answer queues behind them, and the
 * whole block waits for it. */
WM_DEVICE void wh_arrive(const wh_result *result)
{
    if (wm_thread_in_block() != 0)
        return;
    wh_notes notes = {result->zero_words > 0, 0, {0, 0}, 0, result->gate != NULL};
    if (result->gate)
        notes.claims =
            wm_exchange64(&result->gate->claimed, result->ticket, WM_RELAXED) != result->ticket;
    *wh_block_notes() = notes;
}

/* Zeroes the block's counters. The first block to arrive also zeroes the result; since it is
 * running, the others can wait for it without all being resident. */
WM_DEVICE_LARGE void wh_begin_block(const wh_result *result, uint32_t counter_bytes)
{
    unsigned thread = wm_thread_in_block();
    wh_clear_counters(counter_bytes);
    wm_barrier(); /* the zeros and the notes are written before anyone reads them */
    if (!wh_block_notes()->claims)
        return;
    for (unsigned i = thread; i < result->zero_words; i += WH_BLOCK_SIZE)
        ((uint32_t *)result->counts)[i] = 0;
    wm_barrier(); /* every thread's zeros come before the release */
    if (thread == 0 && result->gate)
        wm_store64(&result->gate->zeroed, result->ticket, WM_RELEASE); /* read in wh_look_at_gate */
}

WM_DEVICE void wh_note_samples(wt_word *largest, const wt_word *samples, unsigned count)
{
    WM_UNROLL
    for (unsigned i = 0; WH_NOTES_LARGEST && i < count; i++)
        *largest = samples[i] > *largest ? samples[i] : *largest;
}

/* For a block's first thread. It acquires the zeros, which the barrier in wh_end_counting passes on
 * to the rest of the block. A look while samples are on their way saves the wait for one there. */
WM_DEVICE void wh_look_at_gate(const wh_result *result)
{
    if (wh_block_notes()->waits && wm_load64(&result->gate->zeroed, WM_ACQUIRE) == result->ticket)
        wh_block_notes()->waits = false;
}

/* After this the block may read its counters, and add to the result. */
WM_DEVICE_LARGE void wh_end_counting(const wh_result *result, wt_word largest)
{
    if (WH_NOTES_LARGEST && result->notes_largest) {
        wm_mask wave = wm_whole_wave(WH_BLOCK_SIZE);
        uint64_t most = (uint64_t)largest;
        for (unsigned step = 1; step < wm_wave_size(); step *= 2) {
            uint64_t other = wm_shuffle64(wave, most, (wm_lane() + step) % wm_count(wave));
            most = other > most ? other : most;
        }
        if (wm_lane() == 0)
            wm_shared_apply64(WM_MAX, &wh_block_notes()->largest, most);
    }
    if (wm_thread_in_block() == 0 && wh_block_notes()->waits) {
        wm_wait wait = wm_wait_begin();
        for (wh_look_at_gate(result); wh_block_notes()->waits; wh_look_at_gate(result))
            wm_wait_pause(&wait, 128);
        wm_wait_end(&wait);
    }
    wm_barrier(); /* all counting, and the zeroing of the result, come before the adding up */
    if (WH_NOTES_LARGEST && result->notes_largest && wm_thread_in_block() == 0)
        wm_max64((uint64_t *)result->counts + result->size, wh_block_notes()->largest, WM_RELAXED);
}

WM_DEVICE_LARGE void wh_deliver(const wh_result *result, uint32_t index, int64_t amount)
{
    if (result->type == WH_U32)
        wm_bump32((uint32_t *)result->counts + index, (uint32_t)amount);
    else if (result->type == WH_U64)
        wm_bump64((uint64_t *)result->counts + index, (uint64_t)amount);
    else
        wm_bump_double((double *)result->counts + index, (double)amount);
}

#endif
