/* The speed of an export named q: its q_queue beside q_fifo<Item>, and the host's calls.
 *
 *     make export BACKEND=batchq NAME=q TO=q.h && nvcc -O3 -arch=native -I. benchmarks/fifo.cu && ./a.out
 */
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "q.h"

enum { THREADS = 32768, BLOCK = 256, ROUNDS = 512, SAMPLES = 9, HOST_ITEMS = 1 << 20 };

template <size_t bytes> struct item {
    uint64_t word[bytes / 8];
};

static __device__ unsigned long long refused, balance;

static void require(bool holds)
{
    if (!holds)
        puts("a call failed, or the items did not add up"), exit(1);
}

static __device__ wm_result move(q_queue *queue, bool enqueues, item<8> *moved)
{
    return enqueues ? q_try_enqueue(queue, moved->word[0]) : q_try_dequeue(queue, moved->word);
}

template <class Item>
static __device__ wm_result move(q_fifo<Item> fifo, bool enqueues, Item *moved)
{
    return enqueues ? q_fifo_try_enqueue(fifo, *moved) : q_fifo_try_dequeue(fifo, moved);
}

/* Every thread enqueues and then dequeues, as in the mode `balanced`. */
template <class Item, class Queue> static __global__ void balanced(Queue queue)
{
    unsigned long long sum = 0, failures = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        Item moved;
        for (uint64_t &word : moved.word)
            sum += word = threadIdx.x + round;
        failures += move(queue, true, &moved) != WM_OK;
        failures += move(queue, false, &moved) != WM_OK;
        for (uint64_t word : moved.word)
            sum -= word;
    }
    if (failures)
        atomicAdd(&refused, failures);
    atomicAdd(&balance, sum);
}

template <class Before, class Work> static double median_seconds(Before before, Work work)
{
    std::vector<double> times;
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        before();
        require(!cudaDeviceSynchronize());
        auto start = std::chrono::steady_clock::now();
        work();
        require(!cudaDeviceSynchronize());
        times.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[SAMPLES / 2];
}

template <class Item, class Queue> static void time_calls(const char *name, Queue queue)
{
    double seconds =
        median_seconds([] {}, [=] { balanced<Item><<<THREADS / BLOCK, BLOCK>>>(queue); });
    unsigned long long failures = 1, sum = 1;
    cudaMemcpyFromSymbol(&failures, refused, sizeof failures);
    cudaMemcpyFromSymbol(&sum, balance, sizeof sum);
    require(!failures && !sum);
    printf("%-7s %2zu bytes: %6.0f Mops/s", name, sizeof(Item), 2e-6 * THREADS * ROUNDS / seconds);
}

template <class Item> static void time_fifo(void)
{
    q_fifo<Item> fifo;
    require(!q_fifo_create(&fifo, Q_CAPACITY, THREADS));
    time_calls<Item>("q_fifo", fifo);
    require(!q_fifo_destroy(fifo) && !q_fifo_create(&fifo, HOST_ITEMS, 1));
    std::vector<Item> items(HOST_ITEMS);
    size_t moved;
    auto fill = [&] {
        require(!q_fifo_fill(fifo, items.data(), HOST_ITEMS, &moved) && moved == HOST_ITEMS);
    };
    auto drain = [&] {
        require(!q_fifo_drain(fifo, items.data(), HOST_ITEMS, &moved) && moved == HOST_ITEMS);
    };
    double filling = median_seconds([&] { require(!q_fifo_reset(fifo)); }, fill);
    double draining = median_seconds([&] { require(!q_fifo_reset(fifo)), fill(); }, drain);
    printf("; 2^20 items: fill %.1f ms, drain %.1f ms\n", 1e3 * filling, 1e3 * draining);
    require(!q_fifo_destroy(fifo));
}

int main(void)
{
    q_queue *queue;
    require(!q_create(&queue, THREADS));
    time_calls<item<8>>("q_queue", queue);
    puts("");
    time_fifo<item<8>>();
    time_fifo<item<16>>();
    time_fifo<item<64>>();
    return q_destroy(queue);
}
