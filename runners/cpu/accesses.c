/* A lane's atomic accesses and fences, as the schedulers and the weak memory see them. */
#include "runners/cpu/lanes.h"
#include "runners/cpu/weak.h"

static unsigned thread(void)
{
    const wm_cpu_lane_place *place = wm_cpu_place();
    return place->block * place->block_size + place->thread_in_block;
}

void wm_cpu_access(void)
{
    wm_lane_may_switch(__builtin_return_address(0));
    if (wm_weak_is_on)
        wm_weak_shared_access(thread());
}

bool wm_cpu_begin_access(const void *word, size_t size, int order)
{
    wm_lane_may_switch(__builtin_return_address(0));
    if (wm_weak_is_on)
        wm_weak_begin_access(thread(), word, size, order);
    return wm_weak_is_on;
}

void wm_cpu_end_access(wm_cpu_access_kind kind, void *loaded)
{
    wm_weak_end_access(kind, loaded);
}

void wm_cpu_end_failed_cas(int order)
{
    wm_weak_end_failed_cas(order);
}

uint64_t wm_cpu_end_load(void)
{
    union {
        uint32_t narrow;
        uint64_t wide;
    } loaded;
    return wm_weak_end_access(WM_CPU_LOAD, &loaded) == sizeof loaded.wide ? loaded.wide
                                                                          : loaded.narrow;
}

/* The host's own fences below are for the worker threads. */

void wm_cpu_fence(int order)
{
    if (wm_weak_is_on)
        wm_weak_fence(thread(), order);
    else if (order == __ATOMIC_SEQ_CST)
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    else
        __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

void wm_cpu_block_fence(void)
{
    if (wm_weak_is_on)
        wm_weak_block_fence(thread());
}

void wm_cpu_after_update(void)
{
    if (wm_weak_is_on)
        wm_weak_after_update(thread());
    else
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

uint64_t wm_cpu_stamp(uint64_t *clock, bool ends)
{
    wm_lane_may_switch(__builtin_return_address(0));
    if (wm_weak_is_on)
        wm_weak_stamp(thread(), ends);
    __atomic_thread_fence(__ATOMIC_SEQ_CST); /* a call comes before its end stamp */
    uint64_t time = __atomic_fetch_add(clock, 1, __ATOMIC_RELAXED);
    __atomic_thread_fence(__ATOMIC_SEQ_CST); /* a call stamp comes before its call */
    return time;
}

void wm_cpu_note_write(const void *data)
{
    if (wm_weak_is_on)
        wm_weak_note_write(thread(), data);
}

bool wm_cpu_is_visible(const void *data)
{
    return !wm_weak_is_on || wm_weak_is_visible(thread(), data);
}
