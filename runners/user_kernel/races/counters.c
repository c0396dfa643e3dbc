#include "runners/user_kernel/races/counters.h"

#include <string.h>

#include "runners/user_kernel/races/threads.h"

enum { MAX_COUNTERS = 8, WATCHED_BLOCKS = 8 };

typedef struct {
    void *word;
    size_t size;
    uint64_t step;
    bool is_irregular;
    unsigned updates[WATCHED_BLOCKS + 1]; /* by the block's number */
} counter;

static counter counters[MAX_COUNTERS];
static unsigned counter_count;
static bool has_ended[WATCHED_BLOCKS + 1];

void wr_forget_counters(void)
{
    counter_count = 0;
    memset(has_ended, 0, sizeof has_ended);
}

void wr_note_update(void *word, size_t size, uint64_t old, uint64_t next)
{
    unsigned block = wr_self->block->number, i = 0;
    if (block > WATCHED_BLOCKS)
        return;
    uint64_t step = size == 8 ? next - old : (uint64_t)(int32_t)(next - old);
    while (i < counter_count && counters[i].word != word)
        i++;
    if (i == counter_count) {
        /* The newest takes the last place, since a ticket often follows a histogram. */
        if (step != 1 && step != UINT64_MAX)
            return;
        i = counter_count < MAX_COUNTERS ? counter_count++ : MAX_COUNTERS - 1;
        counters[i] = (counter){.word = word, .size = size, .step = step};
    }
    counters[i].is_irregular |= step != counters[i].step;
    counters[i].updates[block]++;
}

void wr_note_block_ended(unsigned block_number)
{
    if (block_number <= WATCHED_BLOCKS)
        has_ended[block_number] = true;
}

/* 0 unless each block has updated it once, once for each warp, or once for each thread. */
static unsigned updates_per_block(const counter *at)
{
    unsigned each = 0, size = wr_the_launch.block_size;
    for (unsigned block = 1; block <= WATCHED_BLOCKS; block++) {
        if (!has_ended[block])
            continue;
        if (!at->updates[block] || (each && at->updates[block] != each))
            return 0;
        each = at->updates[block];
    }
    bool is_usual = each == 1 || each == size || each == (size - 1) / wr_the_plan.wave_size + 1;
    return is_usual && !at->is_irregular ? each : 0;
}

void wr_count_skipped(unsigned blocks)
{
    for (const counter *at = counters; at < counters + counter_count; at++) {
        uint64_t value = 0;
        memcpy(&value, at->word, at->size);
        value += at->step * updates_per_block(at) * blocks;
        memcpy(at->word, &value, at->size);
    }
}
