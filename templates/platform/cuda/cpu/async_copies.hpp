/* A thread's asynchronous copies. Each is made only when it is waited for, and its target holds NaN until
 * then, so a missing wait shows. */
#pragma once
#include "templates/platform/cuda/cpu/groups.hpp"

class wk_copies
{
    struct copy {
        copy *next;
        char *to;
        const char *from;
        size_t bytes, zeros;
        unsigned batch;
    } * oldest, *newest;
    unsigned committed;

  public:
    static wk_copies &own()
    {
        return wk_hardware<wk_copies[1024]>()[wm_flat_thread_in_block()];
    }

    /* The last `zeros` of the bytes are not read. */
    void begin(void *to, const void *from, size_t bytes, size_t zeros = 0)
    {
#ifdef WK_CHECKED
        wr_overwrite(to, bytes);
#else
        memset(to, 0xFF, bytes);
#endif
        copy *added = new copy{nullptr, (char *)to, (const char *)from, bytes, zeros, committed};
        newest = (oldest ? newest->next : oldest) = added;
    }

    void commit()
    {
        committed++;
    }

    /* For all batches but the latest few. */
    void wait(size_t latest)
    {
        while (oldest && oldest->batch + latest < committed) {
            copy done = *oldest;
            delete oldest;
            oldest = done.next;
            memcpy(done.to, done.from, done.bytes - done.zeros);
            memset(done.to + done.bytes - done.zeros, 0, done.zeros);
        }
    }
};

/* Calls copy(to, from, bytes) for this thread's part of a group's copy. */
template <class Group, class Copy>
void wk_share_out(const Group &group, void *to, const void *from, size_t bytes, Copy copy)
{
    size_t step = bytes % 4 ? 1 : 4;
    for (size_t at = group.thread_rank() * step; at < bytes; at += group.size() * step)
        copy((char *)to + at, (const char *)from + at, step);
}

/* clang-format off */
inline void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) { wk_copies::own().begin(to, from, bytes, zeros); }
inline void __pipeline_commit() { wk_copies::own().commit(); }
inline void __pipeline_wait_prior(size_t latest) { wk_copies::own().wait(latest); }

namespace wk_groups {
template <class Group> void memcpy_async(const Group &group, void *to, const void *from, size_t bytes)
{
    wk_share_out(group, to, from, bytes, [](auto... part) { __pipeline_memcpy_async(part...); });
    __pipeline_commit();
}
template <class Group, class T> void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) { memcpy_async(group, to, from, sizeof(T) * (room < count ? room : count)); }
template <unsigned LATEST, class Group> void wait_prior(const Group &group) { __pipeline_wait_prior(LATEST), group.sync(); }
template <class Group> void wait(const Group &group) { wait_prior<0>(group); }
}
/* clang-format on */
