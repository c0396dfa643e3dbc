/* A trial: rounds of scripted operations on a fresh queue, whose history is then judged. */
#ifndef WM_QUEUE_TRIAL_H
#define WM_QUEUE_TRIAL_H

#include "runners/common/schedule.h"
#include "runners/history/history.h"
#include "runners/queue/instance.h"

typedef struct {
    const wm_queue_module *module;
    unsigned threads, block_size;
    uint64_t first_ticket;
    uint64_t seed;
    unsigned apis;         /* the set of wm_queue_api that rounds may use, beside try */
    bool unstamped;        /* operations are only known to lie within their round */
    size_t payloads;       /* this many values carry a payload in other memory */
    wm_schedule *schedule; /* to run under, if the platform can */
    bool may_exhaust;      /* EXHAUSTED is a refusal like BUSY, and no fault */
    unsigned provoked;     /* the set of wm_result that only this trial may see */
    const char *label;     /* starts each message */
} wm_trial_plan;

typedef struct wm_trial {
    wm_trial_plan plan;
    struct wm_trial *twin; /* if any, odd threads call its queue, and join its history */
    wm_queue queue;
    unsigned wave_size, items;
    unsigned active_lanes; /* of each wave, in the scripts that follow; at first all */
    uint64_t random, next_serial;
    uint64_t *clock, *payloads; /* on the device */
    wm_operation *history;
    size_t count, room;
    uint64_t held;    /* values in, less values out */
    unsigned results; /* the set of wm_result seen */
} wm_trial;

/* One launch. Thread t of `width` makes up to `items` operations in one call at each step. */
typedef struct {
    wm_operation *ops;
    unsigned steps, threads, width, items;
    size_t mark;
} wm_script;

/* Whether the backend says that its try calls give this answer, such as "EMPTY". */
bool wm_reports(const char *answer);
const char *wm_result_name(unsigned result);

/* Every interface that the backend has, as wm_trial_plan.apis. */
unsigned wm_all_apis(const wm_queue_module *module);
/* Start ticket number `index` of the point's `first_tickets`, which wrap around. */
uint64_t wm_first_ticket(uint64_t index);
size_t wm_first_ticket_count(void);

/* The trial lasts as wm_host_alloc()'s memory does. */
wm_trial *wm_trial_new(wm_trial_plan plan);
/* A second queue like the trial's, on the same clock. */
wm_trial *wm_trial_new_twin(const wm_trial *trial);
uint64_t wm_trial_below(wm_trial *trial, uint64_t limit);
bool wm_trial_uses(const wm_trial *trial, wm_queue_api api);

/* A script in which the first `threads` threads do nothing yet. */
wm_script wm_script_new(wm_trial *trial, unsigned threads, unsigned steps);
/* Has a thread make one call for `count` values, and returns its first operation. For a block call,
 * every thread of the block up to `width` needs this, if only with a count of 0. */
wm_operation *wm_script_call(wm_trial *trial, wm_script *script, unsigned step, unsigned thread,
                             wm_operation_kind kind, wm_queue_api api, unsigned count);
/* Runs and frees the script. Its operations join the history, by step and then by thread; the
 * index of the first is returned. */
size_t wm_script_run(wm_trial *trial, wm_script *script);

/* Ends the point as `wrong`, keeping the history. */
_Noreturn void wm_trial_fail(const wm_trial *trial, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Does so unless the history is linearizable and within the capacity; or, with `values_only` or a
 * queue whose order is relaxed, unless each value that came out had gone in, and came out once. */
void wm_trial_judge(const wm_trial *trial, bool values_only);

#endif
