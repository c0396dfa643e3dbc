/* Litmus tests of the weak memory. For each it reports how many of the seeds showed the outcome that
 * sequential consistency forbids. litmus_spec.lua judges the report. */
#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/schedule.h"
#include "templates/platform/checking.h"
#include "templates/platform/shared_words.h"

enum { SEEDS = 1500 };

typedef struct {
    uint32_t x, y, seen[4];
    wm_pair pair;
    union {
        uint32_t half;
        uint64_t whole;
    } mixed;
    uint64_t progress;
} cells;

typedef struct {
    cells *c;
    wm_order write, read, fence;
    unsigned variant;
    bool stores, shares;
} litmus;

#define STORE(word, value, order) wm_store32(&t.c->word, value, order)
#define LOAD(word, order) wm_load32(&t.c->word, order)
#define SEEN t.c->seen
/* Each test says whether its outcome was the odd one, from SEEN. */
#define TEST(name, odd)                                                                            \
    static bool name##_is_odd(litmus t)                                                            \
    {                                                                                              \
        return odd;                                                                                \
    }                                                                                              \
    static void name(litmus t, unsigned me);                                                       \
    WM_KERNEL(2) name##_kernel(litmus t)                                                           \
    {                                                                                              \
        name(t, wm_thread());                                                                      \
    }                                                                                              \
    WM_ENTRY(name##_kernel, litmus);                                                               \
    static void name(litmus t, unsigned me)

TEST(message, SEEN[0] == 1 && SEEN[1] == 0)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        wm_fence(t.fence);
        STORE(y, 1, t.write);
    } else {
        SEEN[0] = LOAD(y, t.read);
        wm_fence(t.fence);
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* Plain data behind a 128-bit flag. */
TEST(payload, SEEN[0] == 1 && SEEN[1] == 0)
{
    if (me == 0) {
        t.c->x = 1;
        wm_note_write(&t.c->x);
        wm_store_pair(&t.c->pair, (wm_pair){1, 1}, t.write);
    } else {
        SEEN[0] = (uint32_t)wm_load_pair(&t.c->pair, t.read).high;
        SEEN[1] = t.c->x && wm_is_visible(&t.c->x);
    }
}

TEST(store_buffer, SEEN[0] == 0 && SEEN[1] == 0)
{
    uint32_t *own = me ? &t.c->y : &t.c->x;
    t.stores ? wm_store32(own, 1, t.write) : (void)wm_exchange32(own, 1, t.write);
    wm_fence(t.fence);
    if (t.variant)
        wm_after_update();
    SEEN[me] = wm_load32(me ? &t.c->x : &t.c->y, t.read);
}

/* One thread has seq_cst accesses, and the other a full fence. */
TEST(half_fenced, SEEN[0] == 0 && SEEN[1] == 0)
{
    wm_store32(me ? &t.c->y : &t.c->x, 1, me ? t.write : WM_RELAXED);
    wm_fence(me ? WM_RELAXED : WM_SEQ_CST);
    SEEN[me] = wm_load32(me ? &t.c->x : &t.c->y, me ? WM_SEQ_CST : WM_RELAXED);
}

/* A write that follows a message goes before the sender's store to the same word. */
TEST(overtaking, SEEN[0] == 1 && t.c->x == 1)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        STORE(y, 1, t.write);
        wm_pause(0); /* a block's end would land its stores */
    } else if ((SEEN[0] = LOAD(y, t.read))) {
        t.stores ? STORE(x, 2, WM_RELAXED) : (void)wm_add32(&t.c->x, 2, WM_RELAXED);
    }
}

/* Two adds that overtake a store must not both read the same value. */
TEST(atomicity, SEEN[1] == SEEN[2] || t.c->x < 8 || t.c->x > 10)
{
    if (me == 0)
        STORE(x, 8, WM_RELAXED);
    else
        SEEN[me] = wm_add32(&t.c->x, 1, WM_RELAXED);
}

/* The flag is released, and then stored again by the same thread. */
TEST(second_store, SEEN[0] == 2 && SEEN[1] == 0)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        STORE(y, 1, t.write);
        STORE(y, 2, WM_RELAXED);
    } else {
        SEEN[0] = LOAD(y, WM_ACQUIRE);
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* The flag is written unseen by the model: as volatile, or in the variant at another size. */
TEST(unseen_flag, SEEN[0] == 1 && SEEN[1] == 0)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        wm_fence(t.fence);
        if (t.variant)
            STORE(mixed.half, 1, t.write);
        else
            *(volatile uint64_t *)&t.c->mixed.whole = 1;
    } else {
        SEEN[0] = wm_load64(&t.c->mixed.whole, WM_ACQUIRE) != 0;
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* A block's fence on one side and the device's on the other; `variant` is the thread with the
 * block's. With `shares`, the flag is in shared memory. */
TEST(scopes, SEEN[0] == 1 && SEEN[1] == 0)
{
    WM_SHARED(uint32_t, flag, 1);
    *flag = 0;
    wm_barrier();
    if (me == 0)
        STORE(x, 1, WM_RELAXED);
    else
        SEEN[0] = t.shares ? wm_local_load(flag) : LOAD(y, WM_RELAXED);
    me == t.variant ? wm_block_fence() : wm_fence(t.fence);
    if (me == 0)
        t.shares ? wm_local_store(flag, 1) : STORE(y, 1, WM_RELAXED);
    else
        SEEN[1] = LOAD(x, WM_RELAXED);
}

/* A thread reads a word twice, or reads what it has written itself. */
TEST(coherence, SEEN[1] < SEEN[0] || SEEN[2] != 2)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        STORE(x, 2, WM_RELAXED);
        SEEN[2] = LOAD(x, WM_RELAXED);
    } else {
        SEEN[0] = LOAD(x, WM_RELAXED);
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* A third thread takes the flag from 1 to 2: by an add, or in the variant by a store. */
TEST(release_sequence, SEEN[0] == 2 && SEEN[1] == 0)
{
    if (me == 0) {
        STORE(x, 1, WM_RELAXED);
        STORE(y, 1, WM_RELEASE);
    } else if (me == 1 && LOAD(y, WM_RELAXED) == 1) {
        t.variant ? STORE(y, 2, WM_RELAXED) : (void)wm_add32(&t.c->y, 1, WM_RELAXED);
    } else if (me == 2) {
        for (unsigned polls = 0; polls < 4 && SEEN[0] != 2; polls++)
            SEEN[0] = LOAD(y, WM_ACQUIRE);
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* What a thread has only read is passed on too. */
TEST(causality, SEEN[0] == 1 && SEEN[1] == 0)
{
    if (me == 0)
        STORE(x, 1, WM_RELAXED);
    if (me == 1 && LOAD(x, WM_RELAXED))
        STORE(y, 1, t.write);
    if (me == 2) {
        SEEN[0] = LOAD(y, t.read);
        SEEN[1] = LOAD(x, WM_RELAXED);
    }
}

/* Two readers see two writes in opposite orders. */
TEST(independent_reads, SEEN[0] && !SEEN[1] && SEEN[2] && !SEEN[3])
{
    if (me < 2) {
        wm_store32(me ? &t.c->y : &t.c->x, 1, WM_RELEASE);
        return;
    }
    SEEN[2 * me - 4] = wm_load32(me == 2 ? &t.c->x : &t.c->y, WM_ACQUIRE);
    wm_fence(t.fence);
    SEEN[2 * me - 3] = wm_load32(me == 2 ? &t.c->y : &t.c->x, WM_ACQUIRE);
}

TEST(load_buffer, SEEN[0] == 1 && SEEN[1] == 1)
{
    SEEN[me] = wm_load32(me ? &t.c->x : &t.c->y, WM_RELAXED);
    wm_store32(me ? &t.c->y : &t.c->x, 1, WM_RELAXED);
}

/* Two lanes meet at a ballot, a wave's sync or a barrier. */
TEST(meeting, SEEN[0] == 0)
{
    if (me == 0)
        STORE(x, 1, WM_RELAXED);
    t.variant == 0 ? (void)wm_ballot(3, true) : t.variant == 1 ? wm_wave_sync(3) : wm_barrier();
    if (me == 1)
        SEEN[0] = LOAD(x, WM_RELAXED);
}

static void run(const char *name, wm_kernel kernel, bool (*is_odd)(litmus), wm_grid grid, litmus t)
{
    unsigned odd = 0;
    t.c = wm_device_alloc(sizeof *t.c);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        wm_schedule schedule = {.random = seed, .wave_size = 32, .progress = &t.c->progress};
        schedule.memory = wm_memory_for(seed);
        schedule.restless = true;
        *t.c = (cells){0};
        wm_use_schedule(&schedule);
        wm_launch(kernel, grid, &t);
        wm_use_schedule(NULL);
        odd += is_odd(t);
    }
    wm_report(name, "%u", odd);
}

#define RUN(test, name, count, size, ...)                                                          \
    run(#test "_" name, WM_ENTRY_OF(test##_kernel), test##_is_odd,                                 \
        (wm_grid){count, size, 0, false}, (litmus){__VA_ARGS__})

void wm_run_point(void)
{
    RUN(message, "relaxed", 2, 1, 0);
    RUN(message, "release_only", 2, 1, .write = WM_RELEASE);
    RUN(message, "acquire_only", 2, 1, .read = WM_ACQUIRE);
    RUN(message, "ordered", 2, 1, .write = WM_RELEASE, .read = WM_ACQUIRE);
    RUN(message, "fenced", 2, 1, .fence = WM_ACQ_REL);
    RUN(payload, "release_only", 2, 1, .write = WM_RELEASE);
    RUN(payload, "ordered", 2, 1, .write = WM_RELEASE, .read = WM_ACQUIRE);
    RUN(store_buffer, "ordered", 2, 1, .write = WM_ACQ_REL, .read = WM_ACQUIRE,
        .fence = WM_ACQ_REL);
    RUN(store_buffer, "full_fence", 2, 1, .fence = WM_SEQ_CST);
    RUN(store_buffer, "seq_cst", 2, 1, .write = WM_SEQ_CST, .read = WM_SEQ_CST);
    RUN(store_buffer, "after_update", 2, 1, .variant = 1);
    RUN(store_buffer, "after_store", 2, 1, .variant = 1, .stores = true);
    RUN(store_buffer, "seq_cst_stores", 2, 1, .write = WM_SEQ_CST, .read = WM_SEQ_CST,
        .stores = true);
    RUN(store_buffer, "seq_cst_loads", 2, 1, .read = WM_SEQ_CST);
    RUN(half_fenced, "seq_cst", 2, 1, .write = WM_SEQ_CST);
    RUN(half_fenced, "relaxed", 2, 1, 0);
    RUN(overtaking, "store", 2, 1, .stores = true);
    RUN(overtaking, "add", 2, 1, 0);
    RUN(overtaking, "ordered", 2, 1, .write = WM_RELEASE, .read = WM_ACQUIRE);
    RUN(atomicity, "relaxed", 3, 1, 0);
    RUN(second_store, "relaxed", 2, 1, 0);
    RUN(second_store, "released", 2, 1, .write = WM_RELEASE);
    RUN(unseen_flag, "relaxed", 2, 1, 0);
    RUN(unseen_flag, "fenced", 2, 1, .fence = WM_RELEASE);
    RUN(unseen_flag, "narrower", 2, 1, .write = WM_RELEASE, .variant = 1);
    RUN(scopes, "block_then_device", 1, 2, .fence = WM_ACQUIRE);
    RUN(scopes, "device_then_block", 1, 2, .fence = WM_RELEASE, .variant = 1);
    RUN(scopes, "shared_block_then_device", 1, 2, .fence = WM_ACQUIRE, .shares = true);
    RUN(scopes, "shared_device_then_block", 1, 2, .fence = WM_RELEASE, .variant = 1,
        .shares = true);
    RUN(scopes, "one_fence", 1, 2, 0);
    RUN(scopes, "block_then_far", 2, 1, .fence = WM_ACQUIRE);
    RUN(scopes, "far_then_block", 2, 1, .fence = WM_RELEASE, .variant = 1);
    RUN(coherence, "relaxed", 2, 1, 0);
    RUN(release_sequence, "add", 3, 1, 0);
    RUN(release_sequence, "store", 3, 1, .variant = 1);
    RUN(causality, "relaxed", 3, 1, 0);
    RUN(causality, "ordered", 3, 1, .write = WM_RELEASE, .read = WM_ACQUIRE);
    RUN(independent_reads, "acquire", 4, 1, 0);
    RUN(independent_reads, "full_fence", 4, 1, .fence = WM_SEQ_CST);
    RUN(load_buffer, "relaxed", 2, 1, 0);
    RUN(meeting, "ballot", 1, 2, 0);
    RUN(meeting, "sync", 1, 2, .variant = 1);
    RUN(meeting, "barrier", 1, 2, .variant = 2);
}
