/* The four conditions of Henzinger, Sezgin and Vafeiadis, "Aspect-Oriented Linearizability Proofs"
 * (CONCUR 2013), and two on capacity.
 *
 * A value's stay is the open interval from its enqueue's end to its dequeue's call: the time for
 * which it is certainly in the queue. */
#include <inttypes.h>
#include <stdarg.h>

#include "runners/common/point.h"
#include "runners/history/history.h"
#include "runners/history/sort.h"

#define NONE UINT32_MAX
enum { STRIDE = 32 };

typedef struct {
    const wm_operation *ops;
    size_t count, stored;
    uint32_t *dequeue_of; /* by enqueue; NONE if the value never came out */
    wm_keyed stays;       /* enqueues, by the start of their stay */
    wm_keyed signposts;   /* every STRIDE-th start, few enough to stay in the cache */
    uint64_t *reach;      /* reach[i] is the latest end among stays 0 to i */
    wm_verdict verdict;
} checker;

static bool is(const wm_operation *op, wm_operation_kind kind, wm_result result)
{
    return op->kind == kind && op->result == result;
}

static uint64_t stay_end(const checker *c, size_t enqueue)
{
    return c->dequeue_of[enqueue] == NONE ? WM_NEVER : c->ops[c->dequeue_of[enqueue]].call;
}

static void witness(checker *c, size_t op)
{
    if (op != NONE && c->verdict.witness_count < WM_MAX_WITNESSES)
        c->verdict.witnesses[c->verdict.witness_count++] = op;
}

static void witness_value(checker *c, size_t enqueue)
{
    witness(c, enqueue);
    witness(c, c->dequeue_of[enqueue]);
}

/* Always false, so that a check can return it. */
WM_PRINTF(3) static bool found(checker *c, wm_finding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(c->verdict.summary, sizeof c->verdict.summary, format, arguments);
    va_end(arguments);
    c->verdict.finding = finding;
    return false;
}

static bool is_pending_dequeue(const wm_operation *op)
{
    return op->kind == WM_OP_DEQUEUE && op->end == WM_NEVER;
}

static wm_keyed by_value(const checker *c, wm_operation_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < c->count; i++)
        count += is(&c->ops[i], kind, WM_OK);
    wm_keyed list = wm_keyed_new(count);
    for (size_t i = 0; i < c->count; i++)
        if (is(&c->ops[i], kind, WM_OK) && !is_pending_dequeue(&c->ops[i]))
            wm_keyed_add(&list, c->ops[i].value, i);
    wm_keyed_sort(&list);
    return list;
}

/* Finds each dequeue's enqueue: every value must be fresh, and come out once. */
static bool values_match(checker *c)
{
    wm_keyed in = by_value(c, WM_OP_ENQUEUE), out = by_value(c, WM_OP_DEQUEUE);
    c->stored = in.count;
    for (size_t i = 0; i < in.count; i++) {
        c->dequeue_of[in.items[i]] = NONE;
        if (i > 0 && in.keys[i] == in.keys[i - 1]) {
            witness(c, in.items[i - 1]);
            witness(c, in.items[i]);
            return found(c, WM_VALUE_REUSED, "%" PRIu64 " is enqueued twice", in.keys[i]);
        }
    }
    for (size_t i = 0, j = 0; j < out.count; j++) {
        uint64_t value = out.keys[j];
        while (i < in.count && in.keys[i] < value)
            i++;
        if (i == in.count || in.keys[i] != value) {
            witness(c, out.items[j]);
            return found(c, WM_NOT_FRESH, "%" PRIu64 " is dequeued but never enqueued", value);
        }
        size_t enqueue = in.items[i];
        bool again = c->dequeue_of[enqueue] != NONE;
        if (again || c->ops[out.items[j]].end < c->ops[enqueue].call) {
            witness_value(c, enqueue);
            witness(c, out.items[j]);
            return again ? found(c, WM_REPEATED, "%" PRIu64 " is dequeued twice", value)
                         : found(c, WM_NOT_FRESH, "%" PRIu64 " is dequeued before it is enqueued",
                                 value);
        }
        c->dequeue_of[enqueue] = out.items[j];
    }
    return true;
}

/* A dequeue that never returned may have taken any value that no other took. Giving the earliest
 * such call the earliest such value, and so on, shortens the stays the most. */
static void match_pending_dequeues(checker *c)
{
    size_t pending = 0;
    for (size_t i = 0; i < c->count; i++)
        pending += is_pending_dequeue(&c->ops[i]);
    if (pending == 0)
        return;
    wm_keyed calls = wm_keyed_new(pending), left = wm_keyed_new(c->stored);
    for (size_t i = 0; i < c->count; i++) {
        if (is_pending_dequeue(&c->ops[i]))
            wm_keyed_add(&calls, c->ops[i].call, i);
        else if (is(&c->ops[i], WM_OP_ENQUEUE, WM_OK) && c->dequeue_of[i] == NONE)
            wm_keyed_add(&left, c->ops[i].end, i);
    }
    wm_keyed_sort(&calls);
    wm_keyed_sort(&left);
    for (size_t i = 0; i < calls.count && i < left.count; i++)
        c->dequeue_of[left.items[i]] = calls.items[i];
}

static void gather_stays(checker *c)
{
    c->stays = wm_keyed_new(c->stored);
    for (size_t i = 0; i < c->count; i++)
        if (is(&c->ops[i], WM_OP_ENQUEUE, WM_OK) && c->ops[i].end < stay_end(c, i))
            wm_keyed_add(&c->stays, c->ops[i].end, i);
    wm_keyed_sort(&c->stays);
    c->signposts = wm_keyed_new(c->stays.count / STRIDE + 1);
    for (size_t i = STRIDE - 1; i < c->stays.count; i += STRIDE)
        wm_keyed_add(&c->signposts, c->stays.keys[i], 0);
    c->reach = wm_host_alloc(c->stays.count * sizeof *c->reach);
    for (size_t i = 0; i < c->stays.count; i++) {
        uint64_t end = stay_end(c, c->stays.items[i]);
        c->reach[i] = i > 0 && c->reach[i - 1] > end ? c->reach[i - 1] : end;
    }
}

static size_t stays_before(const checker *c, uint64_t time)
{
    size_t first = wm_keyed_below(&c->signposts, time) * STRIDE, count = first;
    for (size_t i = first; i < first + STRIDE && i < c->stays.count; i++)
        count += c->stays.keys[i] < time;
    return count;
}

/* The latest end among the stays that start before `time`. */
static uint64_t reach_from(const checker *c, uint64_t time)
{
    size_t before = stays_before(c, time);
    return before ? c->reach[before - 1] : 0;
}

/* The enqueue of that stay. */
static size_t longest_stay_from(const checker *c, uint64_t time)
{
    wm_keyed reaches = {c->reach, NULL, c->stays.count};
    return c->stays.items[wm_keyed_below(&reaches, reach_from(c, time))];
}

/* No value may pass through the queue while an earlier one stays in it. */
static bool in_order(checker *c)
{
    for (size_t i = 0; i < c->count; i++) {
        if (!is(&c->ops[i], WM_OP_ENQUEUE, WM_OK) || c->dequeue_of[i] == NONE ||
            reach_from(c, c->ops[i].call) <= c->ops[c->dequeue_of[i]].end)
            continue;
        size_t passed = longest_stay_from(c, c->ops[i].call);
        witness_value(c, passed);
        witness_value(c, i);
        return found(c, WM_OUT_OF_ORDER, "%" PRIu64 " overtakes %" PRIu64 "%s", c->ops[i].value,
                     c->ops[passed].value,
                     c->dequeue_of[passed] == NONE ? ", which is never dequeued" : "");
    }
    return true;
}

/* An EMPTY needs an instant in no stay. Stays that overlap form chains; those that touch do not. */
static bool empties_are_true(checker *c)
{
    uint64_t *chain_end = wm_host_alloc(c->stays.count * sizeof *chain_end);
    for (size_t i = c->stays.count; i-- > 0;) {
        bool joins_next = i + 1 < c->stays.count && c->stays.keys[i + 1] < c->reach[i];
        chain_end[i] = joins_next ? chain_end[i + 1] : c->reach[i];
    }
    for (size_t i = 0; i < c->count; i++) {
        const wm_operation *op = &c->ops[i];
        if (!is(op, WM_OP_DEQUEUE, WM_EMPTY))
            continue;
        size_t before = stays_before(c, op->call), values = 0;
        if (before == 0 || chain_end[before - 1] <= op->end)
            continue;
        witness(c, i);
        for (uint64_t time = op->call; time <= op->end; time = reach_from(c, time), values++)
            witness_value(c, longest_stay_from(c, time));
        if (values == 1)
            return found(c, WM_FALSE_EMPTY, "EMPTY is reported while %" PRIu64 " is in the queue",
                         c->ops[longest_stay_from(c, op->call)].value);
        return found(c, WM_FALSE_EMPTY,
                     "EMPTY is reported while %zu values in turn keep the queue occupied", values);
    }
    return true;
}

static bool within_capacity(checker *c, uint64_t capacity)
{
    wm_keyed ends = wm_keyed_new(c->stays.count);
    for (size_t i = 0; i < c->stays.count; i++)
        wm_keyed_add(&ends, stay_end(c, c->stays.items[i]), 0);
    wm_keyed_sort(&ends);
    for (size_t i = capacity; i < c->stays.count; i++) {
        if (ends.keys[i - capacity] > c->stays.keys[i]) {
            witness(c, c->stays.items[i]);
            return found(c, WM_OVER_CAPACITY,
                         "more than the capacity of %" PRIu64 " is stored just after time %" PRIu64,
                         capacity, c->stays.keys[i]);
        }
    }
    return true;
}

/* A FULL needs an instant at which `capacity` values are between enqueue's call and dequeue's end. */
static bool fulls_are_possible(checker *c, uint64_t capacity)
{
    wm_keyed calls = wm_keyed_new(c->stored), ends = wm_keyed_new(c->stored);
    for (size_t i = 0; i < c->count; i++) {
        if (is(&c->ops[i], WM_OP_ENQUEUE, WM_OK)) {
            wm_keyed_add(&calls, c->ops[i].call, 0);
            wm_keyed_add(&ends, c->dequeue_of[i] == NONE ? WM_NEVER : c->ops[c->dequeue_of[i]].end,
                         0);
        }
    }
    wm_keyed_sort(&calls);
    wm_keyed_sort(&ends);
    /* That many are present from call number i to end number i + 1 - capacity, where that is not
     * earlier. Only those spans are kept; both their ends rise with i. */
    size_t spans = 0;
    for (size_t i = capacity - 1; i < c->stored; i++) {
        if (calls.keys[i] <= ends.keys[i + 1 - capacity]) {
            calls.keys[spans] = calls.keys[i];
            ends.keys[spans++] = ends.keys[i + 1 - capacity];
        }
    }
    ends.count = spans;
    for (size_t i = 0; i < c->count; i++) {
        if (!is(&c->ops[i], WM_OP_ENQUEUE, WM_FULL))
            continue;
        size_t span = wm_keyed_below(&ends, c->ops[i].call);
        if (span == spans || calls.keys[span] > c->ops[i].end) {
            witness(c, i);
            return found(c, WM_FALSE_FULL,
                         "FULL is reported while fewer than %" PRIu64
                         " values are stored or in flight",
                         capacity);
        }
    }
    return true;
}

wm_verdict wm_check_history(const wm_operation *history, size_t count, uint64_t capacity)
{
    size_t outer = wm_mark();
    checker c = {.ops = history, .count = count};
    c.dequeue_of = wm_host_alloc(count * sizeof *c.dequeue_of);
    size_t inner = wm_mark();
    bool legal = values_match(&c);
    if (legal)
        match_pending_dequeues(&c);
    wm_release_to(inner);
    if (legal) {
        gather_stays(&c);
        legal =
            in_order(&c) && empties_are_true(&c) && (!capacity || within_capacity(&c, capacity));
        wm_release_to(inner);
    }
    if (legal && capacity)
        fulls_are_possible(&c, capacity);
    wm_release_to(outer);
    return c.verdict;
}
