/* A runner that takes one queue to its limits and reports what it answers. limits_spec.lua compiles
 * it with a generated source in front, and judges the report. */
#include <inttypes.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/schedule.h"

typedef struct {
    uint64_t in, out, balance;
    uint64_t value;
    wm_result result;
} ledger;

typedef struct {
    wq_queue *queue;
    ledger *ledger;
    unsigned thread;
    bool enqueues;
    uint64_t value, rounds;
} call_args;

WM_KERNEL(WQ_BLOCK_SIZE) call_once(call_args args)
{
    if (wm_thread() == args.thread)
        args.ledger->result = args.enqueues ? wq_try_enqueue(args.queue, args.value)
                                            : wq_try_dequeue(args.queue, &args.ledger->value);
}
WM_ENTRY(call_once, call_args);

/* Dequeues outnumber enqueues, so that many meet an empty queue and spoil tickets. */
WM_KERNEL(WQ_BLOCK_SIZE) churn(call_args args)
{
    for (uint64_t i = 0; i < args.rounds; i++) {
        uint64_t value = (wm_thread() * args.rounds + i) * WM_VALUE_STEP;
        bool enqueues = (wm_thread() + i) % 5 < 2;
        if ((enqueues ? wq_try_enqueue(args.queue, value) : wq_try_dequeue(args.queue, &value)))
            continue;
        wm_add64(enqueues ? &args.ledger->in : &args.ledger->out, 1, WM_RELAXED);
        wm_add64(&args.ledger->balance, enqueues ? value : 0 - value, WM_RELAXED);
    }
}
WM_ENTRY(churn, call_args);

static call_args fresh_queue(void)
{
    unsigned threads = (unsigned)wm_number("threads");
    wm_queue_init_args init = {wm_device_alloc(wq_bytes(threads)), threads,
                               wm_number_or("first_ticket", 0)};
    wm_launch(WM_ENTRY_OF(wm_init), (wm_grid){1, WQ_BLOCK_SIZE, 0, true}, &init);
    return (call_args){.queue = init.queue, .ledger = wm_device_alloc(sizeof(ledger))};
}

static wm_result call(call_args args, bool enqueues, uint64_t value)
{
    args.enqueues = enqueues;
    args.value = value;
    wm_launch(WM_ENTRY_OF(call_once), (wm_grid){args.thread + 1, 1, 0, true}, &args);
    return args.ledger->result;
}

static wm_queue_state inspect(call_args args)
{
    wm_queue_state state = {0};
    wm_queue_inspect_args inspect_args = {args.queue, &state};
    wm_launch(WM_ENTRY_OF(wm_inspect), (wm_grid){1, 1, 0, true}, &inspect_args);
    return state;
}

static void report_result(const char *name, wm_result result)
{
    static const char *const names[] = {"OK",     "EMPTY",     "FULL",     "BUSY",
                                        "CLOSED", "EXHAUSTED", "RESERVED", "NO_RECORD"};
    wm_report(name, "%s", names[result]);
}

/* One thread enqueues one value; thread 0 dequeues. */
static void send_one(void)
{
    call_args args = fresh_queue();
    args.thread = (unsigned)wm_number("sender");
    report_result("enqueue", call(args, true, wm_number("value")));
    args.thread = 0;
    report_result("dequeue", call(args, false, 0));
    wm_report("value", "0x%" PRIx64, args.ledger->value);
}

/* Enqueues until refused, keeping at most `held` values; drains; and enqueues once more. */
static void run_out(void)
{
    call_args args = fresh_queue();
    uint64_t in = 0, out = 0, misplaced = 0;
    while (in < 10000 && call(args, true, in) == WM_OK)
        if (++in - out > wm_number("held") && call(args, false, 0) == WM_OK)
            misplaced += args.ledger->value != out++;
    report_result("refusal", args.ledger->result);
    while (call(args, false, 0) == WM_OK)
        misplaced += args.ledger->value != out++;
    report_result("drained", args.ledger->result);
    report_result("afterwards", call(args, true, 0));
    wm_report("counts", "%" PRIu64 " in, %" PRIu64 " out, %" PRIu64 " misplaced", in, out,
              misplaced);
}

/* Runs through the queue's memory several times under each seeded schedule. */
static void recycle(void)
{
    uint64_t unbalanced = 0, overrun = 0, most_tickets = 0;
    for (uint64_t seed = 1; seed <= wm_number("seeds"); seed++) {
        size_t mark = wm_mark();
        call_args args = fresh_queue();
        wm_schedule schedule = {.random = seed, .wave_size = 32, .progress = &args.ledger->balance};
        args.rounds = wm_number("rounds");
        wm_use_schedule(&schedule);
        wm_launch(WM_ENTRY_OF(churn), (wm_grid){(unsigned)wm_number("threads") / 2, 2, 0, false},
                  &args);
        wm_use_schedule(NULL);
        for (; call(args, false, 0) == WM_OK; args.ledger->out++)
            args.ledger->balance -= args.ledger->value;
        wm_queue_state state = inspect(args);
        overrun += state.overrun;
        unbalanced += schedule.hung || args.ledger->in != args.ledger->out || args.ledger->balance;
        most_tickets = state.head > most_tickets ? state.head : most_tickets;
        wm_release_to(mark);
    }
    wm_report("unbalanced", "%" PRIu64, unbalanced);
    wm_report("overrun", "%" PRIu64, overrun);
    wm_report("tickets", "%" PRIu64, most_tickets);
}

void wm_run_point(void)
{
    if (wm_is("case", "send_one"))
        send_one();
    else if (wm_is("case", "run_out"))
        run_out();
    else
        recycle();
}
