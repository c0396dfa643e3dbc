/* Uses two exported worklists, named work and other, as a program would, and checks every call. */
#include <stdio.h>
#include <stdlib.h>

#include "other.h"
#include "work.h"

#define GPU(name) WORK_RUNTIME(name)
#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

struct board {
    uint16_t columns, rising, falling;
};

/* Counts the ways to place 12 queens; the index is the next one's column. */
struct place_queen {
    unsigned *count;

    template <class Pusher> __device__ void operator()(Pusher more, board b, uint32_t column) const
    {
        unsigned bit = 1u << column;
        if ((b.columns | b.rising | b.falling) & bit)
            return;
        board next = {(uint16_t)(b.columns | bit), (uint16_t)((b.rising | bit) << 1),
                      (uint16_t)((b.falling | bit) >> 1)};
        if (next.columns == 0xFFF)
            atomicAdd(count, 1);
        else
            more.push(next, 0, 12);
    }
};

struct large {
    double value[8];
};

struct endless {
    __device__ void operator()(work_pusher<large> more, large item, uint32_t) const
    {
        more.push(item);
        more.push(item);
    }
};

static __global__ void wrong_block(void *memory)
{
    work_work<large>(memory, endless());
}

static unsigned take(unsigned *count)
{
    unsigned value;
    EXPECT(!GPU(Memcpy)(&value, count, sizeof value, GPU(MemcpyDeviceToHost)));
    EXPECT(!GPU(Memset)(count, 0, sizeof value) && !GPU(DeviceSynchronize)());
    return value;
}

static void queens(void)
{
    const size_t room = 1 << 20, bytes = work_bytes_for<board>(room);
    char *memory;
    place_queen place;
    work_worklist<board> list;
    GPU(Stream_t) stream;
    EXPECT(!GPU(Malloc)((void **)&memory, bytes + 1) && !GPU(Memset)(memory, 0xA5, bytes + 1));
    EXPECT(!GPU(Malloc)((void **)&place.count, sizeof(unsigned)));
    EXPECT(!GPU(StreamCreateWithFlags)(&stream, GPU(StreamNonBlocking)));
    take(place.count);
    EXPECT(work_place(&list, memory + 1, bytes - 1, room, stream) != 0);
    EXPECT(work_place(&list, memory + 1, bytes, room, stream) == 0);

    GPU(Graph_t) graph;
    GPU(GraphExec_t) runnable;
    EXPECT(!GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
    EXPECT(!work_add(list, board(), 0, 12, stream) && !work_run(list, place, stream));
    EXPECT(!GPU(StreamEndCapture)(stream, &graph));
    EXPECT(!GPU(GraphInstantiate)(&runnable, graph, NULL, NULL, 0));
    for (int round = 0; round < 3; round++) {
        EXPECT(!GPU(GraphLaunch)(runnable, stream) && !work_finish(list, stream));
        EXPECT(take(place.count) == 14200);
    }

    other_worklist<board> second;
    EXPECT(!other_create(&second, room) && !other_add(second, board(), 0, 12));
    EXPECT(!other_run(second, place) && !other_finish(second) && take(place.count) == 14200);
    EXPECT(!other_destroy(second) && !work_destroy(list) && !GPU(Free)(memory));
}

static void filling_and_failing(void)
{
    enum { COUNT = 100000 };
    static large items[COUNT + 3];
    static uint32_t indices[COUNT + 3], seen[COUNT];
    work_worklist<large> list;
    size_t tasks;
    for (unsigned i = 0; i < COUNT; i++)
        items[i].value[0] = items[i].value[7] = i;
    EXPECT(work_create(&list, 0) != 0 && work_create(&list, COUNT) == 0);
    EXPECT(!work_fill(list, items, COUNT) && !work_add(list, items[5], 7, 10));
    EXPECT(!work_size(list, &tasks) && tasks == COUNT + 3);
    EXPECT(work_drain(list, items, indices, COUNT, &tasks) != 0 && tasks == COUNT + 3);
    EXPECT(work_drain(list, items, indices, COUNT + 3, &tasks) == 0);
    for (unsigned i = 0; i < COUNT + 3; i++) {
        EXPECT(items[i].value[0] == items[i].value[7]);
        seen[(unsigned)items[i].value[0]] += 1u << indices[i];
    }
    for (unsigned i = 0; i < COUNT; i++)
        EXPECT(seen[i] == (i == 5 ? 0x381u : 1));
    EXPECT(!work_size(list, &tasks) && tasks == 0);

    EXPECT(!work_add(list, large(), (work_stream)0) && !work_run(list, endless()));
    EXPECT(work_finish(list) == WORK_OUT_OF_ROOM);
    EXPECT(!work_reset(list) && !work_finish(list));
    wrong_block<<<1, 64>>>(list.memory);
    EXPECT(work_finish(list) == WORK_BAD_LAUNCH && !work_destroy(list));
}

int main(void)
{
    queens();
    filling_and_failing();
    puts("ok");
    return 0;
}
