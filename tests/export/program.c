/* A user's program: two exported queues in this file, one of which other.c fills. Prints `ok`. */
#include <stdio.h>

#include "first.h"
#include "second.h"

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

enum { THREADS = 240 };

void fill(first_queue *even, first_queue *odd, dim3 grid, dim3 block);

static __device__ unsigned long long sums[2];

/* Lanes of one wave name different queues. */
static __global__ void pass_on(first_queue *even, first_queue *odd, second_queue *to)
{
    uint64_t value = 0;
    while (first_try_dequeue(threadIdx.x % 2 ? odd : even, &value) == WM_BUSY) {
    }
    atomicAdd(&sums[0], value % 2 == threadIdx.x % 2);
    while (second_try_enqueue(to, value) == WM_BUSY) {
    }
}

static __global__ void drain(second_queue *from)
{
    uint64_t value;
    while (second_try_dequeue(from, &value) == WM_OK)
        sums[1] += value;
}

static __global__ void report(unsigned long long *to)
{
    to[threadIdx.x] = sums[threadIdx.x];
}

int main(void)
{
    first_queue *even, *odd;
    second_queue *last;
    unsigned long long found[2] = {0, 0}, *copy;
    if (first_create(&even, 0) == WM_OK || first_create(&even, THREADS) ||
        first_create(&odd, THREADS) || second_create(&last, THREADS) ||
        GPU(Malloc)((void **)&copy, sizeof found))
        return puts("cannot create the queues"), 1;
    fill(even, odd, dim3(2, 2), dim3(5, 4, 3));
    pass_on<<<2, THREADS / 2>>>(even, odd, last);
    drain<<<1, 1>>>(last);
    report<<<1, 2>>>(copy);
    if (GPU(Memcpy)(found, copy, sizeof found, GPU(MemcpyDeviceToHost)) || first_destroy(even) ||
        first_destroy(odd) || second_destroy(last) || GPU(Free)(copy))
        return puts("a call to the runtime failed"), 1;
    if (found[0] != THREADS || found[1] != THREADS * (THREADS - 1) / 2)
        return printf("%llu values came from the right queue; their sum is %llu\n", found[0],
                      found[1]),
               1;
    puts("ok");
    return 0;
}
