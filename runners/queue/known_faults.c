/* Each case runs on a fresh queue, and is skipped if the queue cannot take its threads. On cpu each
 * runs at both wave sizes, with independent lanes and in lock-step. */
#include "runners/queue/known_faults.h"

#include <inttypes.h>

#include "runners/common/point.h"
#include "runners/queue/rounds.h"

static size_t count_results(const wm_trial *trial, size_t first, wm_result result)
{
    size_t count = 0;
    for (size_t i = first; i < trial->count; i++)
        count += trial->history[i].result == result;
    return count;
}

/* Drains the queue alone, and expects the values that the operations from `first` on stored. */
static void expect_drain(wm_trial *trial, size_t first, size_t count)
{
    size_t out = wm_round_alone(trial, WM_OP_DEQUEUE, (unsigned)count + 1);
    for (size_t i = 0; i < count && !wm_has("any_order"); i++)
        if (trial->history[out + i].result != WM_OK ||
            trial->history[out + i].value != trial->history[first + i].value)
            wm_trial_fail(trial, "dequeue %zu of %zu did not give the value stored in that place",
                          i + 1, count);
}

static void many_dequeue_three(wm_trial *trial)
{
    wm_round_alone(trial, WM_OP_ENQUEUE, 3);
    wm_script script = wm_script_new(trial, 64, 1);
    for (unsigned t = 0; t < 64; t++)
        wm_script_call(trial, &script, 0, t, WM_OP_DEQUEUE, WM_API_TRY, 1);
    size_t first = wm_script_run(trial, &script);
    size_t values = count_results(trial, first, WM_OK),
           empty = count_results(trial, first, WM_EMPTY);
    if (!wm_has("any_order") && (wm_reports("BUSY") ? values == 0 : values != 3 || empty != 61))
        wm_trial_fail(trial, "64 threads got %zu values and %zu EMPTY", values, empty);
    wm_round_drain(trial);
    expect_drain(trial, wm_round_alone(trial, WM_OP_ENQUEUE, 3), 3);
}

static void one_overfills(wm_trial *trial)
{
    size_t offered = trial->queue.capacity + 4;
    size_t wanted = wm_has("unbounded") ? offered : trial->queue.capacity;
    size_t first = wm_round_alone(trial, WM_OP_ENQUEUE, (unsigned)offered);
    if (count_results(trial, first, WM_OK) != wanted && !wm_has("any_order"))
        wm_trial_fail(trial, "%zu of %zu values were accepted", count_results(trial, first, WM_OK),
                      offered);
    expect_drain(trial, first, wanted);
}

static void lanes_part_ways(wm_trial *trial)
{
    wm_script script = wm_script_new(trial, 64, 8);
    for (unsigned step = 0; step < script.steps; step++)
        for (unsigned t = 0; t < 64; t++)
            wm_script_call(trial, &script, step, t, t % 2 ? WM_OP_ENQUEUE : WM_OP_DEQUEUE,
                           WM_API_TRY, 1);
    wm_script_run(trial, &script);
}

/* Each thread enqueues and then dequeues, in step with its whole wave. */
static void all_call_together(wm_trial *trial, wm_queue_api api)
{
    wm_script script = wm_script_new(trial, 64, 2);
    for (unsigned t = 0; t < 64; t++) {
        wm_script_call(trial, &script, 0, t, WM_OP_ENQUEUE, api, 1);
        wm_script_call(trial, &script, 1, t, WM_OP_DEQUEUE, api, 1);
    }
    wm_script_run(trial, &script);
}

static bool all_can_wait(const wm_trial *trial)
{
    return wm_trial_uses(trial, WM_API_WAIT) && trial->queue.capacity >= 64 && !wm_has("any_order");
}

static void waits_follow_a_refusal(wm_trial *trial)
{
    if (!all_can_wait(trial))
        return;
    wm_round_alone(trial, WM_OP_DEQUEUE, 1);
    all_call_together(trial, WM_API_WAIT);
}

static void lanes_name_two_queues(wm_trial *trial)
{
    if (!wm_has("mixes_queues"))
        return;
    wm_trial *twin = trial->twin = wm_trial_new_twin(trial);
    trial->plan.apis &= ~(1u << WM_API_BLOCK);
    if (all_can_wait(trial))
        all_call_together(trial, WM_API_WAIT);
    all_call_together(trial, WM_API_TRY);
    wm_round_mix(trial, 8, 70);
    wm_round_mix(trial, 8, 30);
    trial->twin = NULL;
    twin->next_serial = trial->next_serial;
    wm_round_drain(twin);
    wm_trial_judge(twin, false);
}

static void many_laps(wm_trial *trial)
{
    while (trial->next_serial < 8 * trial->queue.capacity + 256) {
        wm_round_pairs(trial, 4);
        wm_round_drain(trial);
        expect_drain(trial, wm_round_alone(trial, WM_OP_ENQUEUE, 2), 2);
    }
}

/* A history cannot show this, since the values of one call share its stamps. */
static void batches_keep_their_order(wm_trial *trial)
{
    if (!wm_trial_uses(trial, WM_API_BLOCK) || wm_has("any_order"))
        return;
    for (unsigned ragged = 0; ragged < 2; ragged++) {
        wm_script script = wm_script_new(trial, 2, 1);
        wm_script_call(trial, &script, 0, 0, WM_OP_ENQUEUE, WM_API_BLOCK, trial->items);
        wm_script_call(trial, &script, 0, 1, WM_OP_ENQUEUE, WM_API_BLOCK, trial->items - ragged);
        size_t in = wm_script_run(trial, &script), next[] = {in, in + trial->items};
        size_t out = wm_round_alone(trial, WM_OP_DEQUEUE, (unsigned)trial->held);
        for (size_t i = out; i < trial->count; i++) {
            uint64_t value = trial->history[i].value;
            size_t lane = value != trial->history[next[0]].value;
            if (value != trial->history[next[lane]++].value)
                wm_trial_fail(trial, "a lane's batch came out in another order");
        }
    }
}

/* A queue may serve threads up to its capacity, if it was made for fewer. It must refuse the rest. */
static void strangers_call(wm_trial *trial)
{
    if (!wm_reports("NO_RECORD"))
        return;
    unsigned own = trial->plan.threads, capacity = (unsigned)trial->queue.capacity;
    trial->plan.provoked = 1u << WM_NO_RECORD;
    wm_script script = wm_script_new(trial, capacity + own, 2);
    for (unsigned t = 0; t < script.threads; t++) {
        wm_script_call(trial, &script, 0, t, WM_OP_ENQUEUE, WM_API_TRY, 1);
        wm_script_call(trial, &script, 1, t, WM_OP_DEQUEUE, WM_API_TRY, 1);
    }
    for (size_t i = wm_script_run(trial, &script); i < trial->count; i++) {
        const wm_operation *op = &trial->history[i];
        if (op->result == WM_NO_RECORD ? op->thread < own : op->thread >= capacity)
            wm_trial_fail(trial, "thread %" PRIu32 " of a queue for %u got %s", op->thread, own,
                          wm_result_name(op->result));
    }
    trial->plan.provoked = 0;
}

/* Each value is refused, or else comes out as it went in, which the history shows. */
static void highest_values(wm_trial *trial)
{
    if (!wm_reports("RESERVED"))
        return;
    trial->plan.provoked = 1u << WM_RESERVED;
    wm_script script = wm_script_new(trial, 4, 1);
    for (unsigned t = 0; t < script.threads; t++)
        wm_script_call(trial, &script, 0, t, WM_OP_ENQUEUE, WM_API_TRY, 1)->value = UINT64_MAX - t;
    wm_script_run(trial, &script);
    trial->plan.provoked = 0;
}

typedef struct {
    const char *name;
    void (*run)(wm_trial *);
    unsigned threads;
    bool from_each_ticket;
} known_fault;

static const known_fault known_faults[] = {
    {"64 threads dequeue 3 values", many_dequeue_three, 64, false},
    {"one thread offers 4 values too many", one_overfills, 1, false},
    {"even lanes dequeue while odd lanes enqueue", lanes_part_ways, 64, false},
    {"whole waves wait after a refusal", waits_follow_a_refusal, 64, false},
    {"even and odd lanes name different queues", lanes_name_two_queues, 64, false},
    {"45 threads leave the last wave short", many_laps, 45, false},
    {"tickets wrap", many_laps, 8, true},
    {"batches keep their order", batches_keep_their_order, 2, false},
    {"threads call that the queue was not made for", strangers_call, 4, false},
    {"the highest values are offered", highest_values, 4, false},
};

static size_t run_case(const wm_queue_module *module, const known_fault *fault, unsigned manner,
                       uint64_t first_ticket)
{
    size_t mark = wm_mark();
    char label[160];
    wm_schedule schedule = {
        .random = manner, .wave_size = manner % 2 ? 64 : 32, .lock_step = manner / 2};
    wm_trial_plan plan = {module, fault->threads, 64, first_ticket, .seed = manner, .label = label};
    plan.apis = wm_all_apis(module);
    plan.schedule = wm_use_schedule(NULL) ? &schedule : NULL;
    snprintf(label, sizeof label, "%s (first ticket %" PRIu64 "%s): ", fault->name, first_ticket,
             plan.schedule && schedule.lock_step ? ", in lock-step" : "");
    wm_trial *trial = wm_trial_new(plan);
    fault->run(trial);
    wm_round_drain(trial);
    wm_trial_judge(trial, false);
    size_t checked = trial->count;
    wm_release_to(mark);
    return checked;
}

size_t wm_check_known_faults(const wm_queue_module *module)
{
    size_t checked = 0;
    for (size_t i = 0; i < sizeof known_faults / sizeof *known_faults; i++) {
        const known_fault *fault = &known_faults[i];
        size_t tickets = fault->from_each_ticket ? wm_first_ticket_count() : 1;
        if (fault->threads > wm_number("threads"))
            continue;
        for (size_t ticket = 0; ticket < tickets; ticket++)
            for (unsigned manner = 0; manner < 4; manner++)
                checked += run_case(module, fault, manner, wm_first_ticket(ticket));
    }
    return checked;
}
