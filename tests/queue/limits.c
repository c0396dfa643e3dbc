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

#ifdef WQ_PATIENCE
enum { STOPPED_THREAD = 3, STOPPED_VALUE = 99 };

/* Leaves the queue as a thread does that posts a request for help and then stops. */
#ifdef WQ_UNBOUNDED
WM_KERNEL(WQ_BLOCK_SIZE) post_request(call_args args)
{
    wq_pool pool = wq_pool_of(args.queue);
    wq_record *record = wq_record_of(pool, STOPPED_THREAD);
    if (args.enqueues) {
        record->offer_value = STOPPED_VALUE + WQ_FIRST_PAYLOAD;
        record->offer_state = wq_pending(args.queue->tail - 1);
        args.queue->tail += pool.threads; /* tickets whose cells it has not reached */
    } else {
        record->ask_id = args.queue->head - 1;
        *wq_ask_state(pool, STOPPED_THREAD) = wq_pending(record->ask_id);
    }
}
#else
WM_KERNEL(WQ_BLOCK_SIZE) post_request(call_args args)
{
    wq_side used = wq_side_of(args.queue, WQ_USED);
    wq_ring *ring = &used.helped->ring, *free_ring = &args.queue->rings[WQ_FREE].ring;
    wq_request *request = wq_request_of(used, STOPPED_THREAD);
    if (args.enqueues) {
        request->index = (uint32_t)wq_ring_consume(free_ring, wq_ring_find(free_ring, 1, true));
        args.queue->payloads[request->index] = STOPPED_VALUE;
        used.helped->putters[request->index] = STOPPED_THREAD;
    }
    request->kind = args.enqueues ? WQ_PUT : WQ_TAKE;
    request->start = wq_counter_read(args.enqueues ? &ring->tail : &ring->head, WM_RELAXED) - 1;
    request->locals[request->kind] = wq_local_word(request->start, 0);
    request->sequence = 1;
}
#endif
WM_ENTRY(post_request, call_args);

/* Thread 0 sends 1 to 6 past a stopped request, and drains. Its calls must complete the request. */
static void pass_request(void)
{
    call_args args = fresh_queue();
    uint64_t own = 0, stopped = 0;
    call(args, true, 0);
    call(args, false, 0);
    args.enqueues = wm_is("request", "enqueue");
    wm_launch(WM_ENTRY_OF(post_request), (wm_grid){1, 1, 0, true}, &args);
    for (uint64_t value = 1; value <= 6; value++)
        call(args, true, value);
    while (call(args, false, 0) == WM_OK)
        ++*(args.ledger->value == STOPPED_VALUE ? &stopped : &own);
    wm_report("drained", "%" PRIu64 " own, %" PRIu64 " of the stopped thread", own, stopped);
}
#endif

void wm_run_point(void)
{
    if (wm_is("case", "send_one"))
        send_one();
#ifdef WQ_PATIENCE
    else if (wm_is("case", "pass_request"))
        pass_request();
#endif
    else if (wm_is("case", "run_out"))
        run_out();
    else
        recycle();
}
