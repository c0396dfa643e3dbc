#include "runners/queue/instance.h"

#include <inttypes.h>

#include "runners/common/point.h"
#include "runners/common/ranges.h"

/* Enough to fill or drain quickly, few enough not to fight over the last values. */
enum { MOVERS = 2048, INIT_BLOCKS = 16 };

wm_grid wm_queue_grid(const wm_queue *queue, unsigned threads)
{
    unsigned size = queue->grid.block_size;
    return (wm_grid){.blocks = (threads - 1) / size + 1, .block_size = size};
}

void wm_queue_set_up(const wm_queue *queue, uint64_t first_ticket)
{
    wm_queue_init_args args = {queue->memory, queue->threads, first_ticket};
    unsigned blocks = queue->grid.blocks < INIT_BLOCKS ? queue->grid.blocks : INIT_BLOCKS;
    wm_launch(queue->module->init, (wm_grid){blocks, queue->grid.block_size, 0, true}, &args);
}

/* The room comes first, so that a memory checker still sees an overrun. */
wm_queue wm_queue_new_with_room(const wm_queue_module *module, unsigned threads,
                                uint64_t first_ticket, size_t room)
{
    wm_queue queue = {.module = module, .threads = threads, .next_serial = 1};
    queue.capacity = wm_number("capacity");
    queue.grid.block_size = (unsigned)wm_number("block_size");
    queue.grid = wm_queue_grid(&queue, threads);
    queue.waves =
        (size_t)queue.grid.blocks * ((queue.grid.block_size - 1) / wm_device()->wave_size + 1);
    queue.bytes = module->bytes(threads);
    queue.memory = (char *)wm_device_alloc(room + queue.bytes) + room;
    queue.tallies = wm_queue_new_tallies(&queue);
    wm_queue_set_up(&queue, first_ticket);
    return queue;
}

wm_queue wm_queue_new(const wm_queue_module *module, unsigned threads, uint64_t first_ticket)
{
    return wm_queue_new_with_room(module, threads, first_ticket, 0);
}

wm_queue_tally *wm_queue_new_tallies(const wm_queue *queue)
{
    return wm_device_alloc(queue->waves * sizeof(wm_queue_tally));
}

void wm_queue_launch(wm_queue *queue, wm_kernel kernel, wm_queue_args args)
{
    args.queue = queue->memory;
    args.first_serial = queue->next_serial;
    queue->next_serial += args.threads * args.serials_per_thread;
    wm_launch(kernel, wm_queue_grid(queue, args.threads), &args);
}

void wm_tally_add(wm_queue_tally *sum, const wm_queue_tally *more)
{
    sum->enqueued += more->enqueued;
    sum->refused += more->refused;
    sum->dequeued += more->dequeued;
    sum->empty += more->empty;
    sum->balance += more->balance;
}

wm_queue_tally wm_queue_collect(wm_queue *queue, wm_queue_tally *tallies)
{
    size_t mark = wm_mark(), bytes = queue->waves * sizeof *tallies;
    wm_queue_tally *copy = wm_host_alloc(bytes), sum = {0};
    wm_download(copy, tallies, bytes);
    wm_device_fill(tallies, 0, bytes);
    for (size_t i = 0; i < queue->waves; i++)
        wm_tally_add(&sum, &copy[i]);
    wm_tally_add(&queue->ledger, &sum);
    wm_release_to(mark);
    return sum;
}

/* Many threads move what they can. One then finishes alone, when a refusal cannot be a lost race. */
static void launch_movers(wm_queue *queue, bool alone, bool in, uint64_t count, bool hold_back)
{
    unsigned crew = alone ? 1 : queue->threads < MOVERS ? queue->threads : MOVERS;
    wm_queue_args args = {.tallies = queue->tallies, .threads = crew, .quota = count};
    args.producers = in ? crew : 0;
    args.serials_per_thread = in ? count / crew + 1 : 0;
    args.hold_back = hold_back;
    wm_queue_launch(queue, queue->module->move, args);
}

static uint64_t move(wm_queue *queue, bool in, uint64_t count)
{
    uint64_t moved = 0;
    for (int alone = 0; alone < 2 && moved < count; alone++) {
        launch_movers(queue, alone, in, count - moved, false);
        wm_queue_tally tally = wm_queue_collect(queue, queue->tallies);
        moved += tally.enqueued + tally.dequeued;
    }
    return moved;
}

void wm_queue_reset(wm_queue *queue, bool full)
{
    /* Producers that are held back overshoot the capacity by a value each. */
    uint64_t most = full ? queue->capacity : queue->capacity + queue->threads;
    launch_movers(queue, false, full, most, true);
    launch_movers(queue, true, full, most, true);
}

void wm_queue_prefill(wm_queue *queue, uint64_t count)
{
    uint64_t taken = wm_queue_fill(queue, count);
    if (taken != count && wm_has("any_order"))
        wm_skip("the queue took only %" PRIu64 " of the %" PRIu64 " values of its prefill", taken,
                count);
    if (taken != count)
        wm_wrong("an idle queue refused a value before holding %" PRIu64, count);
}

uint64_t wm_queue_fill(wm_queue *queue, uint64_t count)
{
    return move(queue, true, count);
}

uint64_t wm_queue_drain(wm_queue *queue, uint64_t count)
{
    return move(queue, false, count);
}

void wm_queue_check_conservation(wm_queue *queue)
{
    const wm_queue_tally *ledger = &queue->ledger;
    if (wm_has("stores_nothing"))
        return;
    if (wm_queue_inspect(queue).overrun)
        wm_wrong("the queue ran out of memory in mid-operation; give it a larger pool");
    /* Asking for one more than should be there exposes a value that is delivered twice. */
    if (ledger->dequeued <= ledger->enqueued)
        wm_queue_drain(queue, ledger->enqueued - ledger->dequeued + 1);
    if (ledger->dequeued != ledger->enqueued)
        wm_wrong("values were %s: %" PRIu64 " went in and %" PRIu64 " came out",
                 ledger->dequeued < ledger->enqueued ? "lost" : "duplicated or invented",
                 ledger->enqueued, ledger->dequeued);
    if (ledger->balance != 0)
        wm_wrong("values were changed: %" PRIu64 " went in and came out, with other checksums",
                 ledger->enqueued);
}

wm_queue_state wm_queue_inspect(const wm_queue *queue)
{
    size_t mark = wm_mark();
    wm_queue_state state;
    wm_queue_inspect_args args = {queue->memory, wm_device_alloc(sizeof state)};
    wm_launch(queue->module->inspect, wm_queue_grid(queue, 1), &args);
    wm_download(&state, args.state, sizeof state);
    wm_release_to(mark);
    return state;
}

wm_queue_reading wm_queue_read(const wm_queue *queue)
{
    const wm_queue_tally *all = &queue->ledger;
    uint64_t operations = all->enqueued + all->refused + all->dequeued + all->empty;
    return (wm_queue_reading){operations - queue->uncounted.operations,
                              wm_queue_inspect(queue).slow_operations - queue->uncounted.slow};
}

void wm_queue_resume_reading(wm_queue *queue, wm_queue_reading from)
{
    wm_queue_reading now = wm_queue_read(queue);
    queue->uncounted.operations += now.operations - from.operations;
    queue->uncounted.slow += now.slow - from.slow;
}

void wm_queue_range_begin(const char *what)
{
    wm_range_begin("%s %s %s%s%s threads=%s", what, wm_text("backend"), wm_text("mode"),
                   wm_has("producer_percent") ? " " : "",
                   wm_has("producer_percent") ? wm_text("producer_percent") : "",
                   wm_text("threads"));
}

wm_queue_api wm_point_api(void)
{
    return wm_is("api", "block") ? WM_API_BLOCK : wm_is("api", "wait") ? WM_API_WAIT : WM_API_TRY;
}

unsigned wm_point_active_lanes(void)
{
    unsigned wave = wm_device()->wave_size;
    if (!wm_has("active_lanes") || wm_is("active_lanes", "all"))
        return wave;
    if (wm_number("active_lanes") > wave)
        wm_skip("active_lanes is %s, but a wave has %u lanes", wm_text("active_lanes"), wave);
    return (unsigned)wm_number("active_lanes");
}
