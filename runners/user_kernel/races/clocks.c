#include "runners/user_kernel/races/clocks.h"

#include <string.h>

#include "runners/user_kernel/races/pages.h"
#include "runners/user_kernel/races/pass.h"

enum { DIGIT_BITS = 3, FAN = 1 << DIGIT_BITS, MAX_NODES = 1 << 25, MEMO_BITS = 12 };

/* A leaf holds times, and any other node its children. Node 0 is all zeros. */
typedef struct {
    uint32_t at[FAN];
} node;

static node *nodes;
static uint32_t node_count;
static unsigned height;
static struct {
    wr_clock a, b, both;
} recent[1 << MEMO_BITS];

void wr_reset_clocks(uint64_t parts)
{
    if (!nodes)
        nodes = wr_pages(MAX_NODES * sizeof *nodes);
    if (node_count > 1)
        memset(recent, 0, sizeof recent);
    node_count = 1;
    for (height = 0; parts >> DIGIT_BITS * (height + 1);)
        height++;
}

static unsigned digit(uint64_t part, unsigned level)
{
    return part >> DIGIT_BITS * level & (FAN - 1);
}

uint32_t wr_clock_part(wr_clock clock, uint64_t part)
{
    for (unsigned level = height + 1; clock && level-- > 0;)
        clock = nodes[clock].at[digit(part, level)];
    return clock;
}

static wr_clock keep(node made)
{
    if (node_count == MAX_NODES)
        wr_stop();
    nodes[node_count] = made;
    return node_count++;
}

static wr_clock with_part(wr_clock clock, unsigned level, uint64_t part, uint32_t time)
{
    node copy = nodes[clock];
    uint32_t *child = &copy.at[digit(part, level)];
    *child = level ? with_part(*child, level - 1, part, time) : time;
    return keep(copy);
}

wr_clock wr_clock_raised(wr_clock clock, uint64_t part, uint32_t time)
{
    return wr_clock_part(clock, part) >= time ? clock : with_part(clock, height, part, time);
}

static wr_clock joined(wr_clock a, wr_clock b, unsigned level)
{
    if (!a || !b || a == b)
        return a ? a : b;
    size_t slot = ((uint64_t)a << 32 | b) * 0x9E3779B97F4A7C15u >> (64 - MEMO_BITS);
    if (recent[slot].a == a && recent[slot].b == b)
        return recent[slot].both;
    node made;
    for (unsigned i = 0; i < FAN; i++) {
        uint32_t x = nodes[a].at[i], y = nodes[b].at[i];
        made.at[i] = level ? joined(x, y, level - 1) : x > y ? x : y;
    }
    /* The newer of two equal nodes is the one that later clocks are likelier to share. */
    wr_clock newer = a > b ? a : b, older = a > b ? b : a;
    wr_clock both = !memcmp(&made, &nodes[newer], sizeof made)   ? newer
                    : !memcmp(&made, &nodes[older], sizeof made) ? older
                                                                 : keep(made);
    recent[slot].a = a;
    recent[slot].b = b;
    return recent[slot].both = both;
}

wr_clock wr_join_distinct(wr_clock a, wr_clock b)
{
    return joined(a, b, height);
}
