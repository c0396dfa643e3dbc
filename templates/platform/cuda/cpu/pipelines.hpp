/* libcu++'s barriers and pipelines. A copy that one of a whole block tracks is made at once, and only the
 * wait orders it for other threads. */
#pragma once
#include "templates/platform/cuda/cpu/async_copies.hpp"
#include "templates/platform/cuda/cpu/atomic_objects.hpp"

/* clang-format off */
namespace wk_cuda {
template <size_t ALIGNMENT> struct aligned_size_t {
    size_t value;
    explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
    constexpr operator size_t() const { return value; }
};

template <thread_scope SCOPE = thread_scope_system> class barrier {
    /* The phase, then 24 bits each for the arrivals that a phase expects and those that are left. */
    enum : uint64_t { FIELD = 0xFFFFFF, EXPECTED = 1 << 24, PHASE = 1ull << 48 };
    uint64_t state;

    /* Releases what this thread has written to those that wait for the phase. */
    uint64_t count_down(uint64_t arrivals, uint64_t drops)
    {
        return wk_update(&state, [=](uint64_t old) {
            old -= arrivals + drops * EXPECTED;
            return old & FIELD ? old : old + PHASE + (old / EXPECTED & FIELD);
        }, memory_order_release, wk_scope_of(SCOPE)) / PHASE;
    }

  public:
    typedef uint64_t arrival_token;
    barrier() = default;
    explicit barrier(ptrdiff_t count) { init(this, count); }
    friend void init(barrier *made, ptrdiff_t count) { made->state = count * EXPECTED + count; }
    arrival_token arrive(ptrdiff_t count = 1) { return count_down(count, 0); }
    void arrive_and_drop() { count_down(1, 1); }
    /* Acquires what all that arrived have written. */
    bool try_wait_parity(bool parity) const { return (wk_load(const_cast<uint64_t *>(&state), memory_order_acquire, wk_scope_of(SCOPE)) / PHASE & 1) != parity; }
    void wait_parity(bool parity) const { while (!try_wait_parity(parity)) wm_cpu_pause(); }
    void wait(arrival_token phase) const { wait_parity(phase & 1); }
    void arrive_and_wait() { wait(arrive()); }
};

enum class pipeline_role { producer, consumer };

struct wk_stage { barrier<thread_scope_block> produced, consumed; };
template <thread_scope, uint8_t STAGES> struct pipeline_shared_state { wk_stage stages[STAGES]; };

template <thread_scope SCOPE> class pipeline {
    wk_stage *stages;
    unsigned count, head = 0, tail = 0;

  public:
    pipeline(wk_stage *stages, unsigned count) : stages(stages), count(count) {}
    void producer_acquire() { if (head >= count) stages[head % count].consumed.wait(head / count - 1); }
    void producer_commit() { stages[head++ % count].produced.arrive(); }
    void consumer_wait() { stages[tail % count].produced.wait(tail / count); }
    void consumer_release() { stages[tail++ % count].consumed.arrive(); }
    void wk_copy(void *to, const void *from, size_t bytes) { memcpy(to, from, bytes); }
};

template <> class pipeline<thread_scope_thread> {
    unsigned in_flight = 0;

  public:
    void producer_acquire() {}
    void producer_commit() { __pipeline_commit(), in_flight++; }
    void consumer_wait() { wk_wait_prior(in_flight ? in_flight - 1 : 0); }
    void consumer_release() {}
    void wk_copy(void *to, const void *from, size_t bytes) { __pipeline_memcpy_async(to, from, bytes); }
    void wk_wait_prior(unsigned latest) { __pipeline_wait_prior(latest), in_flight = in_flight < latest ? in_flight : latest; }
};

template <class Group, thread_scope SCOPE, uint8_t STAGES>
pipeline<SCOPE> wk_make_pipeline(const Group &group, pipeline_shared_state<SCOPE, STAGES> *state, unsigned producers, unsigned consumers)
{
    for (unsigned i = group.thread_rank(); i < STAGES; i += group.size())
        init(&state->stages[i].produced, producers), init(&state->stages[i].consumed, consumers);
    group.sync();
    return {state->stages, STAGES};
}

inline pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <class Group, class State> auto make_pipeline(const Group &group, State *state) { return wk_make_pipeline(group, state, group.size(), group.size()); }
template <class Group, class State> auto make_pipeline(const Group &group, State *state, size_t producers) { return wk_make_pipeline(group, state, producers, group.size() - producers); }
template <class Group, class State> auto make_pipeline(const Group &group, State *state, pipeline_role role)
{
    return make_pipeline(group, state, group.wk_exchange(role, [&](auto role_of) {
        size_t producers = 0;
        for (unsigned rank = 0; rank < group.size(); rank++)
            producers += role_of(rank) == pipeline_role::producer;
        return producers;
    }));
}
template <uint8_t LATEST> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &pipe) { pipe.wk_wait_prior(LATEST); }

template <thread_scope SCOPE> void memcpy_async(void *to, const void *from, size_t bytes, pipeline<SCOPE> &pipe) { pipe.wk_copy(to, from, bytes); }
template <thread_scope SCOPE> void memcpy_async(void *to, const void *from, size_t bytes, barrier<SCOPE> &) { memcpy(to, from, bytes); }
template <class Group, template <thread_scope> class Tracker, thread_scope SCOPE>
void memcpy_async(const Group &group, void *to, const void *from, size_t bytes, Tracker<SCOPE> &tracker)
{
    wk_share_out(group, to, from, bytes, [&](void *part, const void *source, size_t size) { memcpy_async(part, source, size, tracker); });
}
}
/* clang-format on */
