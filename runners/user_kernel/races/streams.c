#include "runners/user_kernel/races/streams.h"

#include <stdlib.h>

#include "runners/cpu/allocated.h"
#include "runners/user_kernel/races/threads.h"
#include "templates/abi/race_calls.h"

enum { KEPT = 64 };

/* A set of launches, each by its number modulo KEPT. */
typedef uint64_t launch_set;

struct wr_queue {
    launch_set awaited;
    bool is_blocking; /* it and the default stream wait for each other */
    wr_queue *next;
};

static wr_queue host, default_stream = {.next = &host};
static wr_queue *queues = &default_stream, *next_stream = &default_stream;
static struct {
    uint32_t began, ended;
} times[KEPT];
static unsigned launch_count;
static launch_set concurrent;

wr_queue *wr_new_queue(bool is_blocking)
{
    wr_queue *made = wm_allocated(calloc(1, sizeof *made));
    *made = (wr_queue){.is_blocking = is_blocking, .next = queues};
    return queues = made;
}

/* Gives a stream, having ordered its next work after all that comes before it. */
static wr_queue *enter(wr_queue *stream)
{
    stream = stream ? stream : &default_stream;
    stream->awaited |= host.awaited | (stream->is_blocking ? default_stream.awaited : 0);
    for (const wr_queue *at = queues; at && stream == &default_stream; at = at->next)
        stream->awaited |= at->is_blocking ? at->awaited : 0;
    return stream;
}

void wr_use_stream(wr_queue *stream)
{
    next_stream = enter(stream);
}

void wr_record_event(wr_queue *event, wr_queue *stream)
{
    event->awaited = enter(stream)->awaited;
}

void wr_wait_for_event(wr_queue *stream, wr_queue *event)
{
    enter(stream)->awaited |= event->awaited;
}

void wr_synchronize(wr_queue *queue)
{
    host.awaited |= enter(queue)->awaited;
}

void wr_synchronize_device(void)
{
    host.awaited = ~(launch_set)0;
}

uint32_t wr_begin_launch(uint32_t now)
{
    unsigned own = launch_count % KEPT;
    launch_set bit = (launch_set)1 << own;
    for (wr_queue *at = queues; at; at = at->next)
        at->awaited &= ~bit;
    next_stream->awaited |= bit;
    times[own].began = now;
    concurrent = ~next_stream->awaited & (launch_count < KEPT ? bit - 1 : ~(launch_set)0);
    uint32_t earliest = now;
    WR_EACH_LANE(i, concurrent)
    earliest = times[i].began < earliest ? times[i].began : earliest;
    return earliest;
}

void wr_end_launch(uint32_t now)
{
    times[launch_count++ % KEPT].ended = now;
}

bool wr_is_concurrent(uint32_t time)
{
    WR_EACH_LANE(i, concurrent)
    if (time >= times[i].began && time <= times[i].ended)
        return true;
    return false;
}
