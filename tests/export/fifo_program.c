/* A user's program on q_fifo<Item>, from an export named q. Prints `ok`, or what went wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <vector>

#include "q.h"

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

#define EXPECT(condition)                                                                          \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (printf("line %d, %zu bytes: %s\n", __LINE__, sizeof(Item), #condition), exit(1)))

enum { BLOCK = 128, THREADS = 16 * BLOCK, ROUNDS = 12 };
enum way { TRY, WAIT, WHOLE_BLOCK };

/* Every byte follows from the number, so that a torn item shows. */
template <size_t bytes> struct item {
    unsigned char byte[bytes];
};

template <class Item> static __host__ __device__ Item item_for(unsigned number)
{
    Item made;
    for (unsigned i = 0; i < sizeof made; i++)
        made.byte[i] = (unsigned char)(i < 3 ? number >> 8 * i : (number + i) * 2654435761u >> 24);
    return made;
}

template <class Item> static unsigned number_of(Item found)
{
    unsigned number = found.byte[0] | found.byte[1] << 8 | found.byte[2] << 16;
    Item whole = item_for<Item>(number);
    EXPECT(memcmp(&whole, &found, sizeof found) == 0);
    return number;
}

template <class Item, way how>
static __device__ bool step(q_fifo<Item> fifo, bool enqueues, bool wants, Item *moved)
{
#if Q_HAS_BLOCK && Q_FIFO_SIZED
    if (how == WHOLE_BLOCK)
        return enqueues ? q_fifo_block_enqueue(fifo, moved, wants)
                        : q_fifo_block_dequeue(fifo, moved, wants);
#endif
#if Q_HAS_WAIT
    if (how == WAIT)
        return wants &&
               (enqueues ? q_fifo_enqueue(fifo, *moved) : q_fifo_dequeue(fifo, moved)) == WM_OK;
#endif
    return wants &&
           (enqueues ? q_fifo_try_enqueue(fifo, *moved) : q_fifo_try_dequeue(fifo, moved)) == WM_OK;
}

/* Even blocks each send ROUNDS items a thread, and odd ones keep what they get, in order. */
template <class Item, way how> static __global__ void exchange(q_fifo<Item> fifo, Item *received)
{
    unsigned self = blockIdx.x / 2 * BLOCK + threadIdx.x, done = 0;
    bool sends = blockIdx.x % 2 == 0;
    while (how == WHOLE_BLOCK ? __syncthreads_or(done < ROUNDS) : done < ROUNDS) {
        Item moved = item_for<Item>(self * ROUNDS + done);
        if (!step<Item, how>(fifo, sends, done < ROUNDS, &moved))
            continue;
        if (!sends)
            received[self * ROUNDS + done] = moved;
        done++;
    }
}

template <class Item, way how> static void check_exchange(q_fifo<Item> fifo, GPU(Stream_t) stream)
{
    std::vector<Item> received(THREADS / 2 * ROUNDS);
    std::vector<bool> seen(received.size());
    Item *on_device;
    size_t bytes = received.size() * sizeof(Item), size = 1;
    EXPECT(!GPU(Malloc)((void **)&on_device, bytes));
    exchange<Item, how><<<THREADS / BLOCK, BLOCK, 0, stream>>>(fifo, on_device);
    EXPECT(!q_fifo_size(fifo, &size, stream) && size == 0);
    EXPECT(!GPU(Memcpy)(received.data(), on_device, bytes, GPU(MemcpyDeviceToHost)) &&
           !GPU(Free)(on_device));
    for (size_t i = 0; i < received.size(); i++) {
        unsigned number = number_of(received[i]);
        EXPECT(number < seen.size() && !seen[number]);
        seen[number] = true;
        for (size_t earlier = i - i % ROUNDS; earlier < i; earlier++) {
            unsigned other = number_of(received[earlier]);
            EXPECT(other / ROUNDS != number / ROUNDS || other < number);
        }
    }
}

#if Q_HAS_WAIT
/* More threads than places, each of which waits to enqueue and then to dequeue. */
template <class Item> static __global__ void crowd(q_fifo<Item> fifo)
{
    Item moved = item_for<Item>(threadIdx.x);
    for (unsigned round = 0; round < ROUNDS; round++) {
        q_fifo_enqueue(fifo, moved);
        q_fifo_dequeue(fifo, &moved);
    }
}

template <class Item> static __global__ void close_up(q_fifo<Item> fifo)
{
    q_fifo_close(fifo);
}

template <class Item> static void check_crowd_and_close(GPU(Stream_t) stream)
{
    q_fifo<Item> fifo;
    Item one = item_for<Item>(1);
    size_t count = 1;
    EXPECT(!q_fifo_create(&fifo, 256, THREADS, stream));
    crowd<<<THREADS / BLOCK, BLOCK, 0, stream>>>(fifo);
    EXPECT(!q_fifo_size(fifo, &count, stream) && count == 0);
    close_up<<<1, 1, 0, stream>>>(fifo);
    EXPECT(!q_fifo_fill(fifo, &one, 1, &count, stream) && count == 0);
    EXPECT(!q_fifo_reset(fifo, stream) && !q_fifo_fill(fifo, &one, 1, &count, stream) &&
           count == 1);
    EXPECT(!q_fifo_destroy(fifo));
}
#endif

template <class Item> static __global__ void take_one(q_fifo<Item> fifo, Item *to)
{
    q_fifo_try_dequeue(fifo, to);
}

/* Fills past the capacity and drains in parts, twice, so that the second lap wraps. */
template <class Item> static void check_host_calls(q_fifo<Item> fifo, GPU(Stream_t) stream)
{
    size_t capacity = q_fifo_capacity(fifo), part = capacity / 3, moved, size;
    std::vector<Item> in(2 * capacity + 5), out(in.size());
    Item *on_device;
    EXPECT(!GPU(Malloc)((void **)&on_device, sizeof(Item)));
    for (size_t i = 0; i < in.size(); i++)
        in[i] = item_for<Item>((unsigned)i);
    EXPECT(!q_fifo_fill(fifo, in.data(), in.size(), &moved, stream) && moved == capacity);
    EXPECT(!q_fifo_size(fifo, &size, stream) && size == capacity);
    EXPECT(!q_fifo_drain(fifo, out.data(), part, &moved, stream) && moved == part);
    EXPECT(!q_fifo_size(fifo, &size, stream) && size == capacity - part);
    EXPECT(!q_fifo_fill(fifo, &in[capacity], capacity, &moved, stream) && moved == part);
    take_one<<<1, 1, 0, stream>>>(fifo, on_device);
    EXPECT(!q_fifo_drain(fifo, &out[part + 1], capacity + 1, &moved, stream) &&
           moved == capacity - 1);
    EXPECT(!GPU(Memcpy)(&out[part], on_device, sizeof(Item), GPU(MemcpyDeviceToHost)));
    EXPECT(memcmp(in.data(), out.data(), (capacity + part) * sizeof(Item)) == 0);
    EXPECT(!q_fifo_fill(fifo, on_device, 1, &moved, stream) && moved == 1);
    EXPECT(!q_fifo_reset(fifo, stream) && !q_fifo_size(fifo, &size, stream) && size == 0);
    EXPECT(!GPU(Free)(on_device));
}

/* The calls that do not wait, captured in a graph that runs twice. */
template <class Item> static void check_graph(GPU(Stream_t) stream)
{
    q_fifo<Item> fifo;
    Item *items, back[4] = {item_for<Item>(5), item_for<Item>(6)};
    GPU(Graph_t) graph;
    GPU(GraphExec_t) runnable;
    EXPECT(!q_fifo_create(&fifo, 8, 1, stream) && !GPU(Malloc)((void **)&items, sizeof back));
    EXPECT(!GPU(MemcpyAsync)(items, back, sizeof back, GPU(MemcpyHostToDevice), stream));
    EXPECT(!GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
    EXPECT(!q_fifo_reset(fifo, stream) && !q_fifo_fill_async(fifo, items, 2, NULL, stream));
    EXPECT(!q_fifo_drain_async(fifo, items + 2, 1, NULL, stream));
    EXPECT(!GPU(StreamEndCapture)(stream, &graph) &&
           !GPU(GraphInstantiate)(&runnable, graph, NULL, NULL, 0));
    EXPECT(!GPU(GraphLaunch)(runnable, stream) && !GPU(GraphLaunch)(runnable, stream));
    size_t moved;
    EXPECT(!q_fifo_drain(fifo, items + 3, 1, &moved, stream) &&
           !q_fifo_size(fifo, &moved, stream) && moved == 0);
    EXPECT(!GPU(Memcpy)(back, items, sizeof back, GPU(MemcpyDeviceToHost)));
    EXPECT(number_of(back[2]) == 5 && number_of(back[3]) == 6);
    EXPECT(!GPU(Free)(items) && !q_fifo_destroy(fifo));
}

template <class Item> static void check(GPU(Stream_t) stream)
{
    q_fifo<Item> fifo;
    size_t size;
    EXPECT(q_fifo_create(&fifo, 0, 1) && q_fifo_create(&fifo, (size_t)1 << 40, 1) &&
           q_fifo_create(&fifo, 1, 0));
    EXPECT(q_fifo_size(fifo, &size) && !q_fifo_destroy(fifo));
    for (size_t capacity : {1, 3, 1000, 100000}) {
        if (capacity > Q_FIFO_MOST_CAPACITY)
            continue;
        EXPECT(!q_fifo_create(&fifo, capacity, 1, stream) && q_fifo_capacity(fifo) >= capacity);
        EXPECT(!Q_FIFO_SIZED || q_fifo_capacity(fifo) < 2 * capacity);
        check_host_calls(fifo, stream);
        EXPECT(!q_fifo_destroy(fifo));
    }
    check_graph<Item>(stream);
#if Q_HAS_WAIT
    check_crowd_and_close<Item>(stream);
#endif
    for (size_t capacity : {16, 256, 4096}) {
        /* The caller's own memory: dirty, not aligned, and with a guard on either side. */
        size_t bytes = q_fifo_bytes<Item>(capacity, THREADS);
        std::vector<char> after(bytes + 16);
        char *memory;
        EXPECT(!GPU(Malloc)((void **)&memory, after.size()) &&
               !GPU(MemsetAsync)(memory, 'x', after.size(), stream));
        EXPECT(q_fifo_place(&fifo, memory + 8, bytes - 1, capacity, THREADS, stream));
        EXPECT(!q_fifo_place(&fifo, memory + 8, bytes, capacity, THREADS, stream));
        check_exchange<Item, TRY>(fifo, stream);
        if (Q_HAS_WAIT)
            check_exchange<Item, WAIT>(fifo, stream);
        if (Q_HAS_BLOCK)
            check_exchange<Item, WHOLE_BLOCK>(fifo, stream);
        check_host_calls(fifo, stream);
        EXPECT(!GPU(Memcpy)(after.data(), memory, after.size(), GPU(MemcpyDeviceToHost)) &&
               !GPU(Free)(memory));
        EXPECT(after[7] == 'x' && after[bytes + 8] == 'x');
    }
}

int main(void)
{
    GPU(Stream_t) stream;
    if (GPU(StreamCreateWithFlags)(&stream, GPU(StreamNonBlocking)))
        return puts("no device"), 1;
    check<item<5>>(stream);
    check<item<36>>(stream);
    puts("ok");
    return 0;
}
