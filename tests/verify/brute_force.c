/* Holds the checker against a search through every order of a small history. Prints how many
 * histories of each kind agreed, or the first that did not. */
#include <stdlib.h>

#include "runners/common/stats.h"
#include "runners/history/history.h"
#include "runners/history/sort.h"

enum { MOST = 9, HISTORIES = 200000 };

typedef struct {
    wm_operation ops[MOST];
    size_t count;
    uint64_t capacity; /* 0 for none */
} history;

typedef struct {
    uint64_t values[MOST];
    size_t head, tail;
} model;

static uint64_t seed = 1;

static uint64_t below(uint64_t limit)
{
    return wm_random(&seed) % limit;
}

static bool apply(model *queue, const wm_operation *op, uint64_t capacity)
{
    size_t held = queue->tail - queue->head;
    if (op->result == WM_EMPTY)
        return held == 0;
    if (op->result == WM_FULL)
        return !capacity || held == capacity;
    if (op->kind == WM_OP_DEQUEUE && op->end == WM_NEVER)
        return held > 0 && ++queue->head;
    if (op->kind == WM_OP_DEQUEUE)
        return held > 0 && queue->values[queue->head++] == op->value;
    queue->values[queue->tail++] = op->value;
    return !capacity || held < capacity;
}

static bool can_finish(const history *h, unsigned done, model queue)
{
    bool finished = true; /* a call that never returned need not take effect */
    for (size_t i = 0; i < h->count; i++)
        finished &= (done >> i & 1) || h->ops[i].end == WM_NEVER;
    if (finished)
        return true;
    for (size_t i = 0; i < h->count; i++) {
        bool next = !(done >> i & 1);
        for (size_t j = 0; next && j < h->count; j++)
            next = (done >> j & 1) || h->ops[j].end >= h->ops[i].call;
        model after = queue;
        if (next && apply(&after, &h->ops[i], h->capacity) && can_finish(h, done | 1u << i, after))
            return true;
    }
    return false;
}

/* A legal run whose operations are stretched, with many equal stamps. */
static history legal_history(uint64_t capacity)
{
    history h = {.count = 1 + below(MOST), .capacity = capacity};
    model queue = {0};
    uint64_t stretch = 1 + below(6), offset = below(2) ? 8 : WM_LAST_TIME - 64;
    for (size_t i = 0; i < h.count; i++) {
        wm_operation *op = &h.ops[i];
        size_t held = queue.tail - queue.head;
        *op = (wm_operation){.call = offset + 2 * i - below(stretch), .kind = (uint8_t)below(2)};
        op->end = offset + 2 * i + below(stretch);
        if (op->kind == WM_OP_ENQUEUE) {
            op->value = wm_random(&seed);
            op->result = capacity && held == capacity ? WM_FULL : WM_OK;
        } else {
            op->value = held ? queue.values[queue.head] : 0;
            op->result = held ? WM_OK : WM_EMPTY;
        }
        apply(&queue, op, capacity);
    }
    return h;
}

static void damage(history *h)
{
    wm_operation *op = &h->ops[below(h->count)], *other = &h->ops[below(h->count)], was = *op;
    uint64_t how = below(3);
    if (how == 0) {
        op->call = other->call;
        op->end = other->end;
        other->call = was.call;
        other->end = was.end;
    } else if (how == 1) {
        op->result = op->kind == WM_OP_DEQUEUE ? WM_EMPTY : WM_FULL;
    } else if (op->kind == WM_OP_DEQUEUE) {
        op->value = other->value;
        op->result = WM_OK;
    }
}

static bool is_legal(const history *h)
{
    return can_finish(h, 0, (model){0});
}

/* The witnesses must be a violation by themselves. */
static bool is_proof(const history *h, const wm_verdict *verdict)
{
    history proof = {0};
    unsigned taken = 0;
    for (size_t i = 0; i < verdict->witness_count; i++) {
        if (!(taken >> verdict->witnesses[i] & 1))
            proof.ops[proof.count++] = h->ops[verdict->witnesses[i]];
        taken |= 1u << verdict->witnesses[i];
    }
    return !is_legal(&proof);
}

/* Small histories never reach the radix sort, so it is tried apart, on keys of every width. */
static bool sorts_stably(void)
{
    for (unsigned width = 1; width <= 64; width += 7) {
        wm_keyed list = wm_keyed_new(20000);
        for (size_t i = 0; i < 20000; i++)
            wm_keyed_add(&list, wm_random(&seed) >> (64 - width) >> below(width), i);
        wm_keyed_sort(&list);
        for (size_t i = 1; i < list.count; i++)
            if (list.keys[i - 1] > list.keys[i] ||
                list.keys[wm_keyed_below(&list, list.keys[i])] != list.keys[i] ||
                (list.keys[i - 1] == list.keys[i] && list.items[i - 1] >= list.items[i]))
                return false;
    }
    return true;
}

int main(void)
{
    if (!sorts_stably()) {
        puts("a list is out of order after sorting");
        return 1;
    }
    size_t findings[WM_FALSE_FULL + 1] = {0};
    for (size_t n = 0; n < HISTORIES; n++) {
        history h = legal_history(n % 4 ? 0 : 1 + below(3));
        for (uint64_t faults = below(3); faults > 0; faults--)
            damage(&h);
        for (uint64_t hangs = n % 3 ? 0 : 1 + below(3); hangs > 0; hangs--) {
            wm_operation *op = &h.ops[below(h.count)];
            op->end = WM_NEVER;
            op->result = WM_OK;
        }
        wm_verdict verdict = wm_check_history(h.ops, h.count, h.capacity);
        bool passed = verdict.finding == WM_LINEARIZABLE;
        /* With a capacity the checker may pass too much, but must not fail a legal history. */
        if (h.capacity ? !passed && is_legal(&h)
                       : passed != is_legal(&h) || (!passed && !is_proof(&h, &verdict))) {
            printf("history %zu is misjudged as \"%s\"\n", n, verdict.summary);
            return 1;
        }
        findings[verdict.finding]++;
    }
    printf("legal=%zu not_fresh=%zu repeated=%zu out_of_order=%zu false_empty=%zu "
           "over_capacity=%zu false_full=%zu\n",
           findings[WM_LINEARIZABLE], findings[WM_NOT_FRESH], findings[WM_REPEATED],
           findings[WM_OUT_OF_ORDER], findings[WM_FALSE_EMPTY], findings[WM_OVER_CAPACITY],
           findings[WM_FALSE_FULL]);
    return 0;
}
