#include "runners/queue/verdict.h"

#include "runners/common/clock.h"
#include "runners/common/point.h"
#include "runners/queue/rounds.h"

enum {
    ROUND_OPERATIONS = 8192,
    LARGEST_FILL = 1 << 22, /* the history of filling and draining more would take too long */
};

/* Where BUSY only stands for a lost race, no trial can force it. A queue whose order is relaxed
 * may hold more than its capacity. */
static bool is_forced(unsigned result, bool filled)
{
    bool stands_in = !wm_reports("EMPTY");
    return result == WM_FULL ? filled && !wm_has("any_order") : result != WM_BUSY || stands_in;
}

void wm_require_reported_answers(const wm_trial *trial, bool filled)
{
    for (unsigned result = WM_EMPTY; result <= WM_BUSY; result++)
        if (wm_reports(wm_result_name(result)) && !(trial->results >> result & 1) &&
            is_forced(result, filled))
            wm_trial_fail(trial, "the queue never answered %s, though its `reports` lists it",
                          wm_result_name(result));
    if (trial->results >> WM_CLOSED & 1)
        wm_trial_fail(trial, "the queue answered CLOSED before it was closed");
}

/* The same kinds of round, by the lanes that call in the timed run. The queue must be empty. */
static void call_sparsely(wm_trial *trial, unsigned steps)
{
    trial->active_lanes = wm_point_active_lanes();
    if (trial->active_lanes == trial->wave_size)
        return;
    wm_round_handoff(trial, 4 * steps);
    wm_round_pairs(trial, 4 * steps);
    wm_round_mix(trial, 4 * steps, 50);
    trial->active_lanes = trial->wave_size;
}

void wm_give_verdict(const wm_queue_module *module)
{
    if (wm_has("stores_nothing")) {
        wm_report("verdict", "none");
        return;
    }
    uint64_t start = wm_host_ns();
    size_t mark = wm_mark();
    wm_trial_plan plan = {
        .module = module, .seed = wm_number("threads"), .apis = 1u << wm_point_api()};
    plan.threads = (unsigned)wm_number("trial_threads");
    /* A backend that takes few threads gets smaller blocks, so that there are still several. */
    plan.block_size = (unsigned)wm_number("block_size");
    if (plan.threads < 2 * plan.block_size)
        plan.block_size = (plan.threads + 1) / 2;
    wm_trial *trial = wm_trial_new(plan);
    unsigned steps = ROUND_OPERATIONS / plan.threads / trial->items + 2;
    bool fills = wm_reports("FULL") && trial->queue.capacity <= LARGEST_FILL;

    wm_round_handoff(trial, steps);
    wm_round_pairs(trial, steps);
    wm_round_mix(trial, steps, 35);
    wm_round_mix(trial, steps, 55);
    if (fills) {
        wm_round_fill(trial);
        wm_round_mix(trial, steps, 60);
    }
    wm_round_drain(trial);
    wm_round_alone(trial, WM_OP_ENQUEUE, 4);
    wm_round_alone(trial, WM_OP_DEQUEUE, 5);
    call_sparsely(trial, steps);
    wm_round_drain(trial);
    wm_trial_judge(trial, false);
    wm_require_reported_answers(trial, fills);

    wm_report("verdict", wm_has("any_order") ? "exactly_once" : "linearizable");
    wm_report("checked_ops", "%zu", trial->count);
    wm_release_to(mark);
    wm_report("check_ms", "%.1f", (double)(wm_host_ns() - start) / 1e6);
}
