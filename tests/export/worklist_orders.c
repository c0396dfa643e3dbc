/* Uses worklists that are exported as work, with the default order, and as ranked, with priorities.
 * Its items have no default constructor, one kernel has a shared table of its own, and one task calls
 * a function of worklist_callee.c, which this includes unless it is built with -rdc. */
#include <stdio.h>
#include <stdlib.h>

#include "ranked.h"
#include "work.h"

#ifdef __CUDACC_RDC__
__device__ unsigned churn(unsigned seed, unsigned rounds);
#else
#include "worklist_callee.c"
#endif

#define GPU(name) WORK_RUNTIME(name)
#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

struct node {
    unsigned height;

    __host__ __device__ explicit node(unsigned from) : height(from) {}
};

static unsigned *results;

static unsigned take(unsigned which)
{
    unsigned value;
    EXPECT(!GPU(Memcpy)(&value, results + which, sizeof value, GPU(MemcpyDeviceToHost)));
    EXPECT(!GPU(Memset)(results + which, 0, sizeof value));
    return value;
}

enum { TABLE = 4096 };

static __global__ void WORK_BOUNDS count_leaves(void *memory, unsigned children, unsigned *leaves)
{
    __shared__ unsigned ones[TABLE];
    for (unsigned i = threadIdx.x; i < TABLE; i += blockDim.x)
        ones[i] = 1;
    __syncthreads();
    unsigned mine = 0;
    work_work<node>(memory, [&](work_pusher<node> more, node parent, uint32_t index) {
        if (parent.height == 1)
            mine += ones[(mine + index) % TABLE];
        else
            more.push(node(parent.height - 1), 0, children);
    });
    atomicAdd(leaves, mine);
}

/* The level above the leaves is many times the room. */
static void turning(unsigned children, unsigned height)
{
    work_worklist<node> list;
    work_usage usage;
    EXPECT(!work_create(&list, 1 << 16) && !work_add(list, node(height), 0, children));
    count_leaves<<<list.shape.blocks, WORK_BLOCK_SIZE>>>(list.memory, children, results);
    EXPECT(!work_usage_of(list, &usage) && take(0) == 1u << 28);
    EXPECT(usage.turned && usage.peak > 1 << 16 && usage.peak < 1u << 24);
    EXPECT(!work_destroy(list));
}

/* Chains without end, of which one stops the run. */
struct chain {
    unsigned *churned;

    __device__ void operator()(work_pusher<node> more, node link, uint32_t index) const
    {
        if (link.height == 1000) {
            *churned = churn(link.height, index + 1) | 1;
            more.stop();
        }
        more.push(node(link.height + 1));
    }
};

static void stopping(void)
{
    work_worklist<node> list;
    EXPECT(!work_create(&list, 1 << 16) && !work_add(list, node(0)) && !work_add(list, node(1001)));
    EXPECT(!work_run(list, chain{results}) && work_finish(list) == WORK_STOPPED && take(0));
    EXPECT(!work_reset(list) && !work_finish(list) && !work_destroy(list));
}

/* The root pushes an item for each priority, the highest first. Those of odd height are stale. */
struct in_turn {
    unsigned *ran, *late;

    __device__ bool is_stale(node item, uint32_t) const
    {
        return item.height % 2;
    }

    __device__ void operator()(ranked_pusher<node> more, node item, uint32_t index) const
    {
        if (item.height == 0)
            more.push_at(ranked_priority_of(0.5f * (200 - index)), node(200 - index));
        else if (atomicAdd(ran, 1) != item.height / 2 - 1 ||
                 more.priority() != ranked_priority_of(0.5f * item.height))
            atomicAdd(late, 1);
    }
};

static void ranking(void)
{
    ranked_worklist<node> list;
    EXPECT(ranked_priority_of(-2) < ranked_priority_of(-1) &&
           ranked_priority_of(-1) < ranked_priority_of(0));
    EXPECT(!ranked_create(&list, 1 << 16) && !ranked_add(list, node(0), 0, 200));
    list.delta = 1;
    EXPECT(!ranked_run(list, in_turn{results, results + 1}) && !ranked_finish(list));
    EXPECT(take(0) == 100 && take(1) == 0 && !ranked_destroy(list));
}

int main(void)
{
    EXPECT(!GPU(Malloc)((void **)&results, 2 * sizeof *results));
    take(0);
    take(1);
    turning(4, 14);
    turning(16, 7);
    stopping();
    ranking();
    puts("ok");
    return 0;
}
