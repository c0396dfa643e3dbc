/* What the compiler calls in a kernel that it has instrumented for ThreadSanitizer, with the checks of
 * alignment and array bounds of UndefinedBehaviorSanitizer. Their own runtimes are not linked. The
 * compiler chooses these names, and the module's link renames the __ubsan ones, so that a checker that
 * is itself sanitized keeps its own. */
#include <string.h>

#include "runners/user_kernel/races/accesses.h"
#include "runners/user_kernel/races/bounds.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses) */

#define ACCESS(name, size, check)                                                                  \
    void __tsan_##name##size(void *address)                                                        \
    {                                                                                              \
        if (!wr_is_private(address))                                                               \
            check(address, size, WR_FRAME);                                                        \
    }
#define ACCESSES(size)                                                                             \
    ACCESS(read, size, wr_read)                                                                    \
    ACCESS(write, size, wr_write)                                                                  \
    ACCESS(unaligned_read, size, wr_read)                                                          \
    ACCESS(unaligned_write, size, wr_write)                                                        \
    ACCESS(volatile_read, size, wr_volatile_read)                                                  \
    ACCESS(volatile_write, size, wr_volatile_write)                                                \
    ACCESS(unaligned_volatile_read, size, wr_volatile_read)                                        \
    ACCESS(unaligned_volatile_write, size, wr_volatile_write)

ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)

void __tsan_read_range(void *address, size_t size)
{
    if (size && !wr_is_private(address))
        wr_read(address, size, WR_FRAME);
}

void __tsan_write_range(void *address, size_t size)
{
    if (size && !wr_is_private(address))
        wr_write(address, size, WR_FRAME);
}

void *__wrap_memmove(void *to, const void *from, size_t size)
{
    if (size && !wr_is_private(from))
        wr_read(from, size, WR_FRAME);
    if (size && !wr_is_private(to))
        wr_write(to, size, WR_FRAME);
    return memmove(to, from, size);
}

void *__wrap_memset(void *to, int byte, size_t size)
{
    if (size && !wr_is_private(to))
        wr_write(to, size, WR_FRAME);
    return memset(to, byte, size);
}

void *__wrap_memcpy(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memcpy(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memmove(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memset(void *, int, size_t) __attribute__((alias("__wrap_memset")));

/* The compiler's atomic built-ins, which std::atomic and HIP code use. */
#define UPDATE(bits, name, result)                                                                 \
    uint##bits##_t __tsan_atomic##bits##_##name(void *word, uint##bits##_t value, int order)       \
    {                                                                                              \
        uint##bits##_t old;                                                                        \
        wr_begin_atomic_at(word, sizeof old, &old, WR_FRAME);                                      \
        wr_end_atomic(WR_UPDATE, &(uint##bits##_t){result}, order, WR_DEVICE);                     \
        return old;                                                                                \
    }
#define CAS(bits, name, result, Expected, expected, on_failure)                                    \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_##name(                                  \
        void *word, Expected wanted, uint##bits##_t value, int order, int failure)                 \
    {                                                                                              \
        uint##bits##_t old;                                                                        \
        wr_begin_atomic_at(word, sizeof old, &old, WR_FRAME);                                      \
        bool swaps = old == (expected);                                                            \
        wr_end_atomic(swaps ? WR_CAS : WR_FAILED_CAS, &value, swaps ? order : failure, WR_DEVICE); \
        on_failure;                                                                                \
        return result;                                                                             \
    }
#define ATOMICS(bits)                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(void *word, int order)                               \
    {                                                                                              \
        uint##bits##_t old;                                                                        \
        wr_begin_atomic_at(word, sizeof old, &old, WR_FRAME);                                      \
        wr_end_atomic(WR_LOAD, NULL, order, WR_DEVICE);                                            \
        return old;                                                                                \
    }                                                                                              \
    void __tsan_atomic##bits##_store(void *word, uint##bits##_t value, int order)                  \
    {                                                                                              \
        wr_begin_atomic_at(word, sizeof value, NULL, WR_FRAME);                                    \
        wr_end_atomic(WR_STORE, &value, order, WR_DEVICE);                                         \
    }                                                                                              \
    UPDATE(bits, exchange, value)                                                                  \
    UPDATE(bits, fetch_add, old + value)                                                           \
    UPDATE(bits, fetch_sub, old - value)                                                           \
    UPDATE(bits, fetch_and, (old & value))                                                         \
    UPDATE(bits, fetch_or, old | value)                                                            \
    UPDATE(bits, fetch_xor, old ^ value)                                                           \
    CAS(bits, val, old, uint##bits##_t, wanted, (void)0)                                           \
    CAS(bits, strong, swaps, uint##bits##_t *, *wanted, *wanted = old)                             \
    CAS(bits, weak, swaps, uint##bits##_t *, *wanted, *wanted = old)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(int order)
{
    wr_fence(order, WR_DEVICE);
}

/* At the start of each basic block, in a kernel that is compiled for lock-step. */
void __sanitizer_cov_trace_pc(void)
{
    if (wr_self)
        wr_step(WR_FRAME);
}

/* Calls that tell the checker nothing. */
void __tsan_init(void) {}
void __tsan_func_entry(void) __attribute__((alias("__tsan_init")));
void __tsan_func_exit(void) __attribute__((alias("__tsan_init")));
void __tsan_vptr_read(void) __attribute__((alias("__tsan_init")));
void __tsan_vptr_update(void) __attribute__((alias("__tsan_init")));
void __tsan_atomic_signal_fence(void) __attribute__((alias("__tsan_init")));
void __tsan_ignore_thread_begin(void) __attribute__((alias("__tsan_init")));
void __tsan_ignore_thread_end(void) __attribute__((alias("__tsan_init")));

typedef struct {
    const char *file;
    uint32_t line, column;
} source_place;

typedef struct {
    uint16_t kind,
        info; /* of an integer: the logarithm of its bits, and then whether it is signed */
    char name[];
} type_facts;

typedef struct {
    source_place place;
    const type_facts *type;
    unsigned char log_alignment;
} mismatch;

typedef struct {
    source_place place;
    const type_facts *array, *index;
} overrun;

void __wrap___ubsan_handle_type_mismatch_v1(const mismatch *facts, const void *address)
{
    wr_check_aligned(address, (size_t)1 << facts->log_alignment, WR_FRAME);
}

void __wrap___ubsan_handle_out_of_bounds(const overrun *facts, uintptr_t index)
{
    bool is_int = facts->index->info == (5 << 1 | 1);
    wr_note_bad_index(facts->place.file, facts->place.line, facts->array->name,
                      is_int ? (int32_t)index : (int64_t)index, WR_FRAME);
}

/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
