/* libcu++'s atomics, on integers and floats. */
#pragma once
#include "templates/platform/cuda/cpu/atomics.hpp"

/* clang-format off */
namespace wk_cuda {
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
enum memory_order {
    memory_order_relaxed = __ATOMIC_RELAXED, memory_order_consume = __ATOMIC_CONSUME,
    memory_order_acquire = __ATOMIC_ACQUIRE, memory_order_release = __ATOMIC_RELEASE,
    memory_order_acq_rel = __ATOMIC_ACQ_REL, memory_order_seq_cst = __ATOMIC_SEQ_CST
};

constexpr wr_scope wk_scope_of(thread_scope scope) { return scope < thread_scope_block ? WR_DEVICE : WR_BLOCK; }

/* Orders whatever the user's code orders with it. */
inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) { if (order != memory_order_relaxed) wk_fence(order, wk_scope_of(scope)); }

/* `Word` is the value itself, or a reference to it. */
template <class T, class Word, wr_scope SCOPE> class wk_atomic {
    typedef memory_order order;
    T *at() const { return const_cast<T *>(&word); }
    template <class Change> T update(Change change, order o) const { return wk_update(at(), change, o, SCOPE); }
    Word word;

  public:
    wk_atomic() = default;
    constexpr wk_atomic(Word first) : word(first) {}
    T load(order o = memory_order_seq_cst) const { return wk_load(at(), o, SCOPE); }
    void store(T value, order o = memory_order_seq_cst) const { wk_store(at(), value, o, SCOPE); }
    void wait(T old, order o = memory_order_seq_cst) const { while (load(o) == old) wm_cpu_pause(); }
    void notify_one() const {}
    void notify_all() const {}
    T exchange(T value, order o = memory_order_seq_cst) const { return update([=](T) { return value; }, o); }
    bool compare_exchange_strong(T &expected, T value, order o = memory_order_seq_cst) const { return compare_exchange_strong(expected, value, o, o); }
    bool compare_exchange_strong(T &expected, T value, order success, order failure) const { return wk_swap_if(at(), expected, value, success, failure, SCOPE); }
    template <class... Orders> bool compare_exchange_weak(T &expected, T value, Orders... orders) const { return compare_exchange_strong(expected, value, orders...); }
    T fetch_add(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old + value; }, o); }
    T fetch_sub(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old - value; }, o); }
    T fetch_and(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old & value; }, o); }
    T fetch_or(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old | value; }, o); }
    T fetch_xor(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old ^ value; }, o); }
    T fetch_min(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return value < old ? value : old; }, o); }
    T fetch_max(T value, order o = memory_order_seq_cst) const { return update([=](T old) { return old < value ? value : old; }, o); }
    operator T() const { return load(); }
    T operator=(T value) const { store(value); return value; }
    T operator+=(T value) const { return fetch_add(value) + value; }
    T operator-=(T value) const { return fetch_sub(value) - value; }
    T operator++() const { return *this += 1; }
    T operator--() const { return *this -= 1; }
    T operator++(int) const { return fetch_add(1); }
    T operator--(int) const { return fetch_sub(1); }
};
template <class T, thread_scope SCOPE = thread_scope_system> using atomic = wk_atomic<T, T, wk_scope_of(SCOPE)>;
template <class T, thread_scope SCOPE = thread_scope_system> using atomic_ref = wk_atomic<T, T &, wk_scope_of(SCOPE)>;
}
/* clang-format on */
