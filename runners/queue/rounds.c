#include "runners/queue/rounds.h"

#include <inttypes.h>

#include "runners/common/point.h"

static wm_operation_kind random_kind(wm_trial *trial, unsigned percent)
{
    return wm_trial_below(trial, 100) < percent ? WM_OP_ENQUEUE : WM_OP_DEQUEUE;
}

static bool one_in(wm_trial *trial, unsigned odds)
{
    return wm_trial_below(trial, odds) == 0;
}

/* Whole batches and ragged ones take different paths. */
static void block_call(wm_trial *trial, wm_script *script, unsigned step, unsigned first,
                       unsigned size, wm_operation_kind kind)
{
    bool whole = one_in(trial, 3);
    for (unsigned t = first; t < first + size; t++)
        wm_script_call(trial, script, step, t, kind, WM_API_BLOCK,
                       whole ? trial->items : (unsigned)wm_trial_below(trial, trial->items + 1));
}

/* A wave calls as one, or its lanes part ways and some sit out. Waiting lanes share one role. */
static void wave_calls(wm_trial *trial, wm_script *script, unsigned step, unsigned first,
                       unsigned size, unsigned percent, bool may_wait)
{
    wm_queue_api api = may_wait && one_in(trial, 2) ? WM_API_WAIT : WM_API_TRY;
    wm_operation_kind kind = random_kind(trial, percent);
    bool ragged = one_in(trial, 2), divergent = ragged && api == WM_API_TRY;
    for (unsigned t = first; t < first + size; t++)
        wm_script_call(trial, script, step, t, divergent ? random_kind(trial, percent) : kind, api,
                       !ragged || !one_in(trial, 4));
}

static unsigned block_size_of(const wm_trial *trial, const wm_script *script)
{
    return script->width < trial->plan.block_size ? script->width : trial->plan.block_size;
}

static void random_calls(wm_trial *trial, wm_script *script, unsigned steps, unsigned percent,
                         bool may_wait)
{
    unsigned size = block_size_of(trial, script), wave = trial->wave_size;
    for (unsigned step = 0; step < steps; step++) {
        for (unsigned first = 0; first < script->width; first += size) {
            if (wm_trial_uses(trial, WM_API_BLOCK) && one_in(trial, 2)) {
                block_call(trial, script, step, first, size, random_kind(trial, percent));
                continue;
            }
            /* The first block never waits, since it holds the thread that closes. */
            for (unsigned lane = 0; lane < size; lane += wave)
                wave_calls(trial, script, step, first + lane,
                           size - lane < wave ? size - lane : wave, percent, may_wait && first > 0);
        }
    }
}

void wm_round_mix(wm_trial *trial, unsigned steps, unsigned percent)
{
    wm_script script = wm_script_new(trial, trial->plan.threads, steps);
    random_calls(trial, &script, steps, percent, false);
    wm_script_run(trial, &script);
}

void wm_round_close(wm_trial *trial, unsigned steps, unsigned percent)
{
    wm_script script = wm_script_new(trial, trial->plan.threads, steps + 1);
    random_calls(trial, &script, steps, percent, true);
    wm_script_call(trial, &script, steps, 0, WM_OP_CLOSE, WM_API_TRY, 0);
    /* A block call says how many values went in, not whether FULL or CLOSED kept the rest out. */
    for (size_t i = wm_script_run(trial, &script); i < trial->count; i++)
        if (trial->history[i].api == WM_API_BLOCK && trial->history[i].result == WM_FULL)
            trial->history[i].result = WM_BUSY;
}

static wm_queue_api api_among(wm_trial *trial, bool may_wait)
{
    if (may_wait && wm_trial_uses(trial, WM_API_WAIT) && one_in(trial, 3))
        return WM_API_WAIT;
    return wm_trial_uses(trial, WM_API_BLOCK) && one_in(trial, 2) ? WM_API_BLOCK : WM_API_TRY;
}

void wm_round_pairs(wm_trial *trial, unsigned pairs)
{
    wm_script script = wm_script_new(trial, trial->plan.threads, 2 * pairs);
    unsigned size = block_size_of(trial, &script);
    /* Enqueuers that wait for room are also the ones who make it, so in a small queue nothing may
     * disturb them: not a BUSY that leaves a value behind, nor a FULL that costs them their place. */
    bool all_wait = wm_trial_uses(trial, WM_API_WAIT) && (wm_reports("BUSY") || one_in(trial, 4));
    bool roomy = trial->queue.capacity >= (uint64_t)script.threads * trial->items;
    for (unsigned step = 0; step < script.steps; step += 2) {
        for (unsigned first = 0; first < script.width; first += size) {
            wm_queue_api in = all_wait ? WM_API_WAIT : api_among(trial, roomy);
            wm_queue_api out = all_wait || in == WM_API_BLOCK ? in : api_among(trial, true);
            if (in == WM_API_BLOCK)
                block_call(trial, &script, step, first, size, WM_OP_ENQUEUE);
            for (unsigned t = first; t < first + size; t++) {
                /* Waiting lanes return together, so no more of a wave wait than the queue holds. */
                bool fits = !all_wait || (t - first) % trial->wave_size < trial->queue.capacity;
                if (in != WM_API_BLOCK)
                    wm_script_call(trial, &script, step, t, WM_OP_ENQUEUE, in, fits);
                wm_script_call(trial, &script, step + 1, t, WM_OP_DEQUEUE, out, trial->items)
                    ->flags |= WM_TRIAL_REPAYS;
            }
        }
    }
    wm_script_run(trial, &script);
}

void wm_round_handoff(wm_trial *trial, unsigned steps)
{
    wm_grid grid = {.block_size = trial->plan.block_size};
    unsigned blocks = trial->plan.threads / grid.block_size;
    unsigned resident = wm_resident_blocks(trial->plan.module->trial, grid);
    unsigned half = (blocks < resident ? blocks : resident) / 2 * grid.block_size;
    if (half == 0 || !wm_trial_uses(trial, WM_API_WAIT))
        return;
    wm_script script = wm_script_new(trial, 2 * half, steps);
    for (unsigned step = 0; step < steps; step++)
        for (unsigned t = 0; t < 2 * half; t++)
            wm_script_call(trial, &script, step, t, t < half ? WM_OP_ENQUEUE : WM_OP_DEQUEUE,
                           WM_API_WAIT, 1);
    wm_script_run(trial, &script);
}

/* `threads` threads make `count` try calls between them. */
static size_t spread(wm_trial *trial, wm_operation_kind kind, uint64_t count, unsigned threads)
{
    threads = count < threads ? (unsigned)count : threads;
    if (threads == 0)
        return trial->count;
    wm_script script = wm_script_new(trial, threads, (unsigned)((count - 1) / threads + 1));
    for (uint64_t i = 0; i < count; i++)
        wm_script_call(trial, &script, (unsigned)(i / threads), (unsigned)(i % threads), kind,
                       WM_API_TRY, 1);
    return wm_script_run(trial, &script);
}

size_t wm_round_alone(wm_trial *trial, wm_operation_kind kind, unsigned count)
{
    size_t first = spread(trial, kind, count, 1);
    /* With no one to race against, BUSY can only mean empty or full, and is checked as such. */
    for (wm_operation *op = trial->history + first; op < trial->history + trial->count; op++)
        if (op->result == WM_BUSY)
            op->result = kind == WM_OP_ENQUEUE ? WM_FULL : WM_EMPTY;
    return first;
}

/* How many more values can go in or come out; 0 if the queue has broken its bounds. */
static uint64_t left(const wm_trial *trial, wm_operation_kind kind)
{
    uint64_t count = kind == WM_OP_ENQUEUE ? trial->queue.capacity - trial->held : trial->held;
    return (int64_t)count < 0 ? 0 : count;
}

static void exhaust(wm_trial *trial, wm_operation_kind kind)
{
    /* All threads, for as long as that works; then one, which cannot lose a race. */
    for (uint64_t before = UINT64_MAX; left(trial, kind) > 0 && left(trial, kind) < before / 2;) {
        before = left(trial, kind);
        spread(trial, kind, before, trial->plan.threads);
    }
    wm_round_alone(trial, kind, (unsigned)left(trial, kind) + 1);
}

void wm_round_fill(wm_trial *trial)
{
    exhaust(trial, WM_OP_ENQUEUE);
}

void wm_round_drain(wm_trial *trial)
{
    exhaust(trial, WM_OP_DEQUEUE);
    /* Of a strict queue, the judge finds a loss as a false EMPTY. */
    if (wm_has("any_order") && trial->held != 0 && !(trial->results >> WM_EXHAUSTED & 1)) {
        wm_trial_judge(trial, true);
        wm_trial_fail(
            trial, "values were lost: %" PRIu64 " did not come out for a thread that called alone",
            trial->held);
    }
}
