#include "runners/streaming/host_work.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "runners/common/point.h"

enum { MAX_THREADS = 32 };

typedef struct {
    wm_slice_work *work;
    const void *context;
    size_t first, end, reached;
    pthread_t thread;
    bool has_thread;
} slice;

static void *run_slice(void *argument)
{
    slice *mine = argument;
    mine->reached = mine->work(mine->context, mine->first, mine->end);
    return NULL;
}

size_t wm_host_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static size_t thread_count(size_t most)
{
    most = most < MAX_THREADS ? most : MAX_THREADS;
    size_t cores = most > 1 ? wm_host_cores() : 1;
    return most > 0 && most < cores ? most : cores;
}

size_t wm_in_slices(wm_slice_work *work, const void *context, size_t count, size_t grain)
{
    slice slices[MAX_THREADS];
    size_t threads = thread_count(count / grain), fault = count;
    for (size_t i = threads; i-- > 0;) {
        slice *next = &slices[i];
        *next = (slice){.work = work, .context = context};
        next->first = count * i / threads;
        next->end = count * (i + 1) / threads;
        next->has_thread = i > 0 && pthread_create(&next->thread, NULL, run_slice, next) == 0;
        if (!next->has_thread)
            run_slice(next);
    }
    for (size_t i = threads; i-- > 0;) {
        if (slices[i].has_thread)
            pthread_join(slices[i].thread, NULL);
        if (slices[i].reached < slices[i].end)
            fault = slices[i].reached;
    }
    return fault;
}

void *wm_staging(wm_staged role, size_t bytes)
{
    static struct {
        void *memory;
        size_t bytes;
    } kept[WM_STAGED_COUNT];
    if (!kept[role].memory || kept[role].bytes < bytes) {
        free(kept[role].memory);
        kept[role].memory = malloc(bytes ? bytes : 1);
        kept[role].bytes = bytes;
        if (!kept[role].memory)
            wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    }
    return kept[role].memory;
}
