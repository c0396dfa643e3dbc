#include "runners/queue/verify.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/queue/known_faults.h"
#include "runners/queue/rounds.h"
#include "runners/queue/verdict.h"

typedef struct {
    wm_schedule schedule;
    char label[200];
} seeded_run;

typedef enum { SEEDS, FROZEN, CHURN, EXHAUST } seeded_suite;

enum { CHURN_THREADS = 4, CHURN_STEPS = 400, EXHAUST_ROUNDS = 64 };

static void choose_grid(wm_trial_plan *plan, uint64_t *random, seeded_suite suite)
{
    uint64_t most = wm_number("threads");
    /* A few threads meet in the most ways; many fill whole waves. */
    if (suite == SEEDS && most > 8 && wm_random(random) % 2)
        most = 8;
    plan->threads = (unsigned)(most - wm_random(random) % ((most + 1) / 2));
    unsigned sizes[] = {1, 1 + (unsigned)(wm_random(random) % plan->threads), 64, 96};
    plan->block_size =
        sizes[plan->threads > 16 ? 1 + wm_random(random) % 3 : wm_random(random) % 2];
    if (suite == FROZEN && plan->block_size > plan->threads / 4)
        plan->block_size = (plan->threads + 3) / 4;
    if (plan->block_size > wm_number("block_size"))
        plan->block_size = (unsigned)wm_number("block_size");
    if (suite == CHURN) {
        plan->threads = most < CHURN_THREADS ? (unsigned)most : CHURN_THREADS;
        plan->block_size = 1;
    }
}

/* Everything about a run follows from its seed: its shape, its scripts and its schedule. */
static wm_trial *seeded_trial(seeded_run *run, const wm_queue_module *module, uint64_t seed,
                              seeded_suite suite)
{
    uint64_t random = seed;
    wm_trial_plan plan = {.module = module, .apis = wm_all_apis(module), .label = run->label};
    wm_schedule *schedule = &run->schedule;
    *schedule = (wm_schedule){.random = wm_random(&random), .restless = suite == CHURN};
    schedule->wave_size = wm_random(&random) % 2 ? 32 : 64;
    schedule->lock_step = wm_random(&random) % 2;
    schedule->memory = suite == FROZEN ? WM_MEMORY_SC : wm_memory_for(seed);
    plan.schedule = wm_use_schedule(NULL) ? schedule : NULL;
    plan.seed = wm_random(&random);
    plan.first_ticket = wm_first_ticket(wm_random(&random));
    choose_grid(&plan, &random, suite);
    /* In churn, a stalled thread can keep an unbounded queue's small pool from being reclaimed. */
    plan.may_exhaust = suite == EXHAUST || (suite == CHURN && wm_has("unbounded"));
    if (suite == EXHAUST)
        plan.first_ticket = wm_number("last_tickets");
    plan.payloads = wm_is("ordering", "acq_rel") ? 1 << 14 : 0;
    /* Only waiting calls may need blocks that have not started. */
    if (suite == SEEDS && plan.schedule && wm_random(&random) % 6 == 0) {
        schedule->resident_blocks = 1 + (unsigned)(wm_random(&random) % 3);
        plan.apis &= ~(1u << WM_API_WAIT);
    }
    /* Stamps order calls, as a program need not. Without that, only values and payloads are judged. */
    schedule->loose_calls =
        suite == CHURN && schedule->memory != WM_MEMORY_SC && wm_random(&random) % 3 == 0;

    const char *manner = !plan.schedule        ? ""
                         : schedule->lock_step ? " in lock-step"
                                               : " of independent lanes";
    snprintf(run->label, sizeof run->label,
             "SEED=%" PRIu64
             " (%s%u threads, blocks of %u%s, waves of %u%s%s%s, first ticket %" PRIu64 "): ",
             seed, suite == CHURN ? "churn, " : "", plan.threads, plan.block_size,
             schedule->resident_blocks ? ", few resident" : "",
             plan.schedule ? schedule->wave_size : wm_device()->wave_size, manner,
             plan.schedule ? wm_memory_words(schedule->memory) : "",
             schedule->loose_calls ? ", calls unordered" : "", plan.first_ticket);
    return wm_trial_new(plan);
}

/* The first thread of each block closes the queue, and then makes a call, which must find it closed. */
static void close_together(wm_trial *trial)
{
    wm_script script = wm_script_new(trial, trial->plan.threads, 2);
    for (unsigned thread = 0; thread < script.threads; thread += trial->plan.block_size) {
        wm_operation_kind kind = wm_trial_below(trial, 2) ? WM_OP_ENQUEUE : WM_OP_DEQUEUE;
        wm_script_call(trial, &script, 0, thread, WM_OP_CLOSE, WM_API_TRY, 0);
        wm_script_call(trial, &script, 1, thread, kind, WM_API_TRY, 1);
    }
    for (size_t i = wm_script_run(trial, &script); i < trial->count; i++)
        if (trial->history[i].result != WM_CLOSED)
            wm_trial_fail(trial, "thread %" PRIu32 " closed an empty queue, and then got %s",
                          trial->history[i].thread, wm_result_name(trial->history[i].result));
}

/* Closing must release every waiter. A queue that promises to keep its values is judged on. */
static void close_and_judge(wm_trial *trial, unsigned steps)
{
    if (wm_has("drains_after_close") && wm_trial_below(trial, 4) == 0)
        close_together(trial);
    else
        wm_round_close(trial, steps, 30 + (unsigned)wm_trial_below(trial, 41));
    size_t late = wm_round_alone(trial, WM_OP_ENQUEUE, 1);
    if (trial->history[late].result != WM_CLOSED)
        wm_trial_fail(trial, "an enqueue after closing did not answer CLOSED");
    if (!wm_has("drains_after_close")) {
        wm_trial_judge(trial, true);
        return;
    }
    wm_round_drain(trial);
    /* Such a queue answers CLOSED to a dequeue only when it is empty. */
    for (wm_operation *op = trial->history; op < trial->history + trial->count; op++)
        if (op->kind == WM_OP_DEQUEUE && op->result == WM_CLOSED)
            op->result = WM_EMPTY;
    wm_trial_judge(trial, false);
    if (trial->held != 0)
        wm_trial_fail(trial, "closing lost %" PRIu64 " values", trial->held);
}

static void exercise(wm_trial *trial, unsigned steps)
{
    bool fills = !wm_has("unbounded") && !(wm_reports("BUSY") && trial->queue.capacity > 4096);
    wm_round_handoff(trial, steps / 2 + 1);
    wm_round_pairs(trial, steps / 2 + 1);
    wm_round_mix(trial, steps, 25 + (unsigned)wm_trial_below(trial, 36));
    if (fills)
        wm_round_fill(trial);
    wm_round_mix(trial, steps, fills ? 40 + (unsigned)wm_trial_below(trial, 36) : 50);
    wm_round_drain(trial);
}

static void judge_to_the_end(wm_trial *trial, unsigned steps)
{
    wm_trial_judge(trial, false);
    wm_require_reported_answers(trial, true);
    if (wm_trial_uses(trial, WM_API_WAIT))
        close_and_judge(trial, steps);
}

/* Takes a queue past the end of its memory or its tickets. It must say so, and must not invent or
 * repeat a value on the way. */
static void exhaust(wm_trial *trial)
{
    unsigned percent = 40 + (unsigned)wm_trial_below(trial, 60), rounds = 0;
    for (; !(trial->results >> WM_EXHAUSTED & 1); rounds++) {
        if (rounds == EXHAUST_ROUNDS)
            wm_trial_fail(trial,
                          "the queue never answered EXHAUSTED, though its `exhausts` says so");
        wm_round_mix(trial, 2 + 64 / trial->plan.threads,
                     rounds < EXHAUST_ROUNDS / 8 ? percent : 90);
    }
    wm_round_mix(trial, 8, 100 - percent);
    wm_round_mix(trial, 4, percent);
    wm_trial_judge(trial, true);
}

/* An enqueue that answers EXHAUSTED has changed nothing, but a dequeue that does may have lost a value. */
static bool has_broken_down(const wm_trial *trial)
{
    for (const wm_operation *op = trial->history; op < trial->history + trial->count; op++)
        if (op->kind == WM_OP_DEQUEUE && op->result == WM_EXHAUSTED)
            return true;
    return false;
}

/* One trial for each seed. A frozen one stops its first wave in mid-call. Churn is long, and has a few
 * threads that are stalled all the time, so that slow paths meet each other. */
static size_t check_seeds(const wm_queue_module *module, seeded_suite suite)
{
    size_t checked = 0;
    uint64_t slow = 0, outran = 0, stuck = 0, stale = 0;
    for (uint64_t i = 0; i < wm_number("seeds"); i++) {
        size_t mark = wm_mark();
        seeded_run run;
        uint64_t seed = wm_number("first_seed") + i * wm_number("seed_step");
        wm_trial *trial = seeded_trial(&run, module, seed, suite);
        unsigned steps = 2 + 96 / trial->plan.threads;
        if (suite == EXHAUST) {
            exhaust(trial);
        } else if (suite == CHURN) {
            wm_round_mix(trial, CHURN_STEPS, 35 + (unsigned)wm_trial_below(trial, 20));
            wm_round_drain(trial);
            wm_trial_judge(trial, has_broken_down(trial));
        } else if (suite == FROZEN) {
            /* A barrier or a waiting call blocks by design, unless it is all that a queue has. */
            trial->plan.apis &= wm_reports("BUSY") ? 1u << WM_API_WAIT : 0;
            run.schedule.freeze_after =
                1 + wm_trial_below(trial, 16 * (uint64_t)trial->plan.block_size);
            wm_round_pairs(trial, 2 * steps);
            if (run.schedule.stuck_on_freeze && !wm_is("progress", "blocking"))
                wm_trial_fail(trial, "it is not %s: one frozen wave stopped the others",
                              wm_text("progress"));
            wm_round_drain(trial);
            wm_trial_judge(trial, false);
        } else {
            exercise(trial, steps);
            judge_to_the_end(trial, steps);
        }
        stale += run.schedule.stale_loads;
        outran += run.schedule.outran_freeze;
        stuck += run.schedule.stuck_on_freeze;
        slow += wm_queue_inspect(&trial->queue).slow_operations;
        checked += trial->count;
        wm_release_to(mark);
    }
    wm_report("slow_operations", "%" PRIu64, slow);
    wm_report("stale_loads", "%" PRIu64, stale);
    wm_report("outran_freeze", "%" PRIu64, outran);
    wm_report("stuck_on_freeze", "%" PRIu64, stuck);
    return checked;
}

/* One long trial at full speed. Without stamps, and so without their fences, it checks payloads. */
static size_t check_at_scale(const wm_queue_module *module, bool unstamped)
{
    uint64_t wanted = wm_number("operations");
    wm_trial_plan plan = {.module = module, .apis = wm_all_apis(module), .unstamped = unstamped};
    plan.threads = (unsigned)wm_number("threads");
    plan.block_size = (unsigned)wm_number("block_size");
    plan.seed = wm_number("first_seed");
    plan.payloads = unstamped && wm_is("ordering", "acq_rel") ? 4 * wanted : 0;
    wm_trial *trial = wm_trial_new(plan);
    size_t checked = 0;
    for (size_t seen = 0; checked < wanted;) {
        exercise(trial, 16);
        for (; seen < trial->count; seen++)
            checked += trial->history[seen].result <= WM_FULL;
    }
    judge_to_the_end(trial, 8);
    return checked;
}

void wm_verify(const wm_queue_module *module)
{
    static const char *const names[] = {"seeds", "frozen", "churn", "exhaust"};
    seeded_suite suite = SEEDS;
    while (suite < EXHAUST && !wm_is("suite", names[suite]))
        suite++;
    size_t checked = wm_is("suite", names[suite]) ? check_seeds(module, suite)
                     : wm_is("suite", "faults")   ? wm_check_known_faults(module)
                                                : check_at_scale(module, wm_is("suite", "payload"));
    wm_report("checked_ops", "%zu", checked);
}
