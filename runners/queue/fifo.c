#include "runners/queue/fifo.h"

#include <inttypes.h>

#include "runners/common/point.h"
#include "runners/queue/window.h"

typedef struct {
    uint64_t out_of_range, duplicated, missing, out_of_order;
} faults;

/* The last value that a consumer got from a producer. */
typedef struct {
    uint32_t producer_plus_one, place;
} latest;

static size_t value_count(const wm_fifo_log *log)
{
    return (size_t)log->producers * log->values_each;
}

/* Everyone sends a share, everyone asks for a share, and one more consumer takes what is left. */
static void launch_round(wm_queue *queue, wm_queue_args args)
{
    wm_queue_launch(queue, queue->module->fifo, args);
    args.producers = 0;
    wm_queue_launch(queue, queue->module->fifo, args);
    args.first_consumer = args.threads;
    args.threads = 1;
    args.api = WM_API_TRY;
    args.quota = value_count(&args.fifo) + 1;
    wm_queue_launch(queue, queue->module->fifo, args);
}

static void judge_producer(uint32_t producer, const wm_receipt *receipts, unsigned count,
                           uint32_t sent, latest *by_consumer, faults *found)
{
    for (unsigned sequence = 0; sequence < count; sequence++) {
        const wm_receipt *receipt = &receipts[sequence];
        if (sequence >= sent) {
            found->out_of_range += receipt->deliveries;
        } else if (receipt->deliveries == 0) {
            found->missing++;
        } else {
            latest *last = &by_consumer[receipt->consumer];
            found->duplicated += receipt->deliveries - 1;
            found->out_of_order +=
                last->producer_plus_one == producer + 1 && last->place > receipt->place;
            *last = (latest){producer + 1, receipt->place};
        }
    }
}

static faults judge(const wm_fifo_log *log)
{
    size_t mark = wm_mark();
    faults found = {0};
    uint32_t *sent = wm_host_alloc(log->producers * sizeof *sent);
    wm_receipt *receipts = wm_host_alloc(value_count(log) * sizeof *receipts);
    latest *by_consumer = wm_host_alloc((log->producers + (size_t)1) * sizeof *by_consumer);
    wm_download(sent, log->sent, log->producers * sizeof *sent);
    wm_download(receipts, log->receipts, value_count(log) * sizeof *receipts);
    wm_download(&found.out_of_range, log->out_of_range, sizeof found.out_of_range);
    for (uint32_t producer = 0; producer < log->producers; producer++)
        judge_producer(producer, receipts + (size_t)producer * log->values_each, log->values_each,
                       sent[producer], by_consumer, &found);
    wm_release_to(mark);
    return found;
}

static void report_faults(faults found)
{
    wm_report("out_of_range", "%" PRIu64, found.out_of_range);
    wm_report("duplicated", "%" PRIu64, found.duplicated);
    wm_report("missing", "%" PRIu64, found.missing);
    wm_report("out_of_order", "%" PRIu64, found.out_of_order);
}

typedef struct {
    wm_queue *queue;
    wm_queue_args args;
    wm_event *began, *start, *end;
    uint64_t out_of_order; /* so far, by a queue that is allowed to */
} rounds;

/* At least one round, and more until `ms` have passed, the host's judging included. */
static wm_sample run_rounds(void *context, double ms)
{
    rounds *run = context;
    wm_sample sample = {0};
    const wm_fifo_log *log = &run->args.fifo;
    wm_event_record(run->began);
    do {
        wm_device_fill(log->receipts, 0, value_count(log) * sizeof(wm_receipt));
        wm_event_record(run->start);
        launch_round(run->queue, run->args);
        wm_event_record(run->end);
        wm_queue_tally tally = wm_queue_collect(run->queue, run->args.tallies);
        wm_tally_add(&sample.tally, &tally);
        sample.ms += wm_event_ms(run->start, run->end);
        sample.launches += 3;
        faults found = judge(log);
        bool disordered = found.out_of_order && !wm_has("any_order");
        run->out_of_order += found.out_of_order;
        if (found.out_of_range || found.duplicated || found.missing || disordered) {
            report_faults(found);
            wm_wrong("%" PRIu64 " values were out of range, %" PRIu64 " duplicated, %" PRIu64
                     " missing and %" PRIu64 " out of order",
                     found.out_of_range, found.duplicated, found.missing, found.out_of_order);
        }
        wm_event_record(run->end);
        sample.busy_ms = sample.counted_ms = wm_event_ms(run->began, run->end);
    } while (sample.counted_ms < ms);
    return sample;
}

void wm_measure_fifo(wm_queue *queue, const wm_workload *work)
{
    wm_queue_args args = work->args;
    wm_fifo_log *log = &args.fifo;
    args.tallies = queue->tallies;
    args.quota = args.pattern.enqueues;
    log->producers = queue->threads;
    log->values_each = args.pattern.enqueues * (unsigned)wm_number_or("items_per_lane", 1);
    log->sent = wm_device_alloc(log->producers * sizeof *log->sent);
    log->receipts = wm_device_alloc(value_count(log) * sizeof *log->receipts);
    log->out_of_range = wm_device_alloc(sizeof *log->out_of_range);

    rounds run = {queue, args, wm_event_new(), wm_event_new(), wm_event_new(), 0};
    run_rounds(&run, (double)wm_number("warmup_ms"));
    run.out_of_order = 0;
    wm_window window = wm_run_window(queue, "throughput", run_rounds, &run);
    report_faults((faults){.out_of_order = run.out_of_order});
    wm_window_report(&window);
}
