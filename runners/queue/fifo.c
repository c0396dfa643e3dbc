#include "runners/queue/fifo.h"

#include <inttypes.h>

#include "runners/common/point.h"
#include "runners/common/ranges.h"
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

/* At least one round, and more until `ms` have passed, the host's judging included. */
static wm_window run_rounds(wm_queue *queue, wm_queue_args args, double ms)
{
    wm_window window = {0};
    wm_event *began = wm_event_new(), *start = wm_event_new(), *end = wm_event_new();
    wm_event_record(began);
    do {
        wm_device_fill(args.fifo.receipts, 0, value_count(&args.fifo) * sizeof(wm_receipt));
        wm_event_record(start);
        launch_round(queue, args);
        wm_event_record(end);
        wm_queue_tally tally = wm_queue_collect(queue, args.tallies);
        wm_window_add_sample(&window, &tally, wm_event_ms(start, end));
        window.launches += 3;
        faults found = judge(&args.fifo);
        if (found.out_of_range || found.duplicated || found.missing || found.out_of_order) {
            report_faults(found);
            wm_wrong("%" PRIu64 " values were out of range, %" PRIu64 " duplicated, %" PRIu64
                     " missing and %" PRIu64 " out of order",
                     found.out_of_range, found.duplicated, found.missing, found.out_of_order);
        }
    } while (wm_event_ms(began, end) < ms);
    return window;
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

    run_rounds(queue, args, (double)wm_number("warmup_ms"));
    wm_queue_reading before = wm_queue_read(queue);
    wm_queue_range_begin("throughput");
    wm_window window = run_rounds(queue, args, (double)wm_number("run_ms"));
    wm_range_end();

    wm_queue_report_slow_share(queue, before);
    wm_queue_check_conservation(queue);
    report_faults((faults){0});
    wm_window_report(&window);
}
