/* A runner that fills, drains and counts a fifo between seeded storms of device calls, and holds it
 * against a plain array. fifo_spec.lua compiles it with fifo_backend.h in front. */
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/schedule.h"
#include "runners/common/stats.h"

enum { THREADS = 40, MOST = 2048 };

typedef struct {
    size_t answer;
    uint64_t sent, taken, balance; /* by storms */
    item items[MOST];
} scratch;

typedef struct {
    wq_queue *queue;
    scratch *scratch;
    size_t capacity, count;
    enum { SIZE, FILL, DRAIN } task;
} order;

WM_KERNEL(WQ_FIFO_HOST_THREADS) make(order a)
{
    wm_queue_setup setup = {0, wm_thread(), wm_block_size(), 0};
    wq_fifo_plan plan = wq_fifo_plan_for(ITEM_BYTES, a.capacity, a.count);
    wq_fifo_init(wq_fifo_parts_in(a.queue, plan), ITEM_BYTES, setup);
}
WM_ENTRY(make, order);

WM_KERNEL(WQ_FIFO_HOST_THREADS) serve(order a)
{
    wq_fifo_parts parts = a.queue->parts;
    size_t answer = a.task == SIZE ? wq_fifo_count_items(parts)
                                   : wq_fifo_move_items(parts, ITEM_BYTES, a.task == FILL,
                                                        a.scratch->items, a.count);
    if (wm_thread() == 0)
        a.scratch->answer = answer;
}
WM_ENTRY(serve, order);

/* Leaves stopped gates and spoilt tickets behind. With a count of 0 it dequeues once. */
WM_KERNEL(WQ_FIFO_HOST_THREADS) storm(order a)
{
    for (unsigned i = 0; i < a.count || i == 0; i++) {
        uint64_t value = 1000 * wm_thread() + i;
        bool enqueues = a.count && (wm_block() + i / 3) % 2;
        if (call(a.queue, enqueues, false, &value) != WM_OK)
            continue;
        wm_add64(enqueues ? &a.scratch->sent : &a.scratch->taken, 1, WM_RELAXED);
        wm_add64(&a.scratch->balance, enqueues ? value : 0 - value, WM_RELAXED);
    }
}
WM_ENTRY(storm, order);

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : wm_wrong("capacity %zu: %s", a.capacity, #condition))

static size_t ask(order a, int task, size_t count)
{
    a.task = task, a.count = count;
    wm_launch(WM_ENTRY_OF(serve), (wm_grid){1, WQ_FIFO_HOST_THREADS, 0, true}, &a);
    return a.scratch->answer;
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void try_capacity(size_t capacity, uint64_t *random)
{
    unsigned threads = (unsigned)lesser(capacity, THREADS);
    wq_fifo_plan plan = wq_fifo_plan_for(ITEM_BYTES, capacity, threads);
    order a = {wm_device_alloc(plan.end), wm_device_alloc(sizeof(scratch)), capacity, threads,
               SIZE};
    scratch *s = a.scratch;
    size_t room = (size_t)1 << plan.log_capacity;
    EXPECT(room >= capacity && room < 2 * capacity);
    wm_launch(WM_ENTRY_OF(make), (wm_grid){1, 7, 0, true}, &a);
    for (unsigned round = 0; round < 4; round++) {
        wm_schedule schedule = {*random, round % 2 ? 64 : 32, round < 2, &s->balance};
        s->sent = s->taken = s->balance = 0;
        a.count = 9 + round;
        wm_use_schedule(&schedule);
        wm_launch(WM_ENTRY_OF(storm), (wm_grid){(threads + 3) / 4, lesser(threads, 4), 0, false},
                  &a);
        wm_use_schedule(NULL);
        size_t left = s->sent - s->taken, wanted = 1 + wm_random_below(random, room + room / 2);
        EXPECT(!schedule.hung && ask(a, SIZE, 0) == left);

        for (size_t i = 0; i < wanted; i++)
            s->items[i] = item_of(i + 1);
        size_t added = ask(a, FILL, wanted);
        EXPECT(added == lesser(wanted, room - left) && ask(a, SIZE, 0) == left + added);
        EXPECT(ask(a, DRAIN, left) == left);
        for (size_t i = 0; i < left; i++)
            s->balance -= value_of(s->items[i]);
        EXPECT(s->balance == 0);

        a.count = 0;
        wm_launch(WM_ENTRY_OF(storm), (wm_grid){1, 1, 0, true}, &a);
        EXPECT(s->balance == 0 - lesser(added, 1));
        EXPECT(ask(a, DRAIN, MOST) == added - lesser(added, 1) && ask(a, SIZE, 0) == 0);
        for (size_t i = 0; i + 1 < added; i++)
            EXPECT(value_of(s->items[i]) == i + 2);
    }
}

void wm_run_point(void)
{
    static const size_t CAPACITIES[] = {1, 4, 40, 1000};
    uint64_t random = wm_number("seed");
    for (unsigned i = 0; i < sizeof CAPACITIES / sizeof *CAPACITIES; i++)
        try_capacity(CAPACITIES[i], &random);
    wm_report("agreed", "%s", "yes");
}
