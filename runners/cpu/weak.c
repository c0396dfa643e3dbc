/* Each word keeps its last few values. An access may act on any of them that is no older than the
 * newest which the thread knows of: one that it, or an access that happens before, has read or
 * written. Vector clocks hold what happens before what.
 *
 * A thread also knows every value that had settled when it last caught up. On a card, a value settles
 * when it reaches the shared cache, and wm_after_update() catches up. In strict memory, a value
 * settles when a seq_cst access uses it, and a full fence catches up. */
#include "runners/cpu/weak.h"

#include <stdlib.h>
#include <string.h>

#include "runners/common/stats.h"
#include "runners/cpu/allocated.h"
#include "runners/cpu/snapshot.h"
#include "runners/cpu/words.h"

#define UNSETTLED UINT32_MAX

enum { STORES_IN_FLIGHT = 8 };

/* A clock has a part for each thread, and in one more the time of the last catching up. */
typedef struct {
    wm_clock *known;      /* its own part may lag behind `epoch`, and its last behind `caught_up` */
    wm_clock *acquirable; /* what its next acquire fence brings */
    wm_clock *nearby;     /* what its next block fence brings, of that */
    wm_clock *fenced;     /* what its last release fence put before later writes */
    uint32_t epoch, caught_up;
    wm_word *in_flight[STORES_IN_FLIGHT]; /* on a card, where its stores may not have settled */
    unsigned in_flight_count;
} view;

bool wm_weak_is_on;

static struct {
    wm_schedule *schedule;
    bool is_card;
    unsigned threads, block_size, stale_odds;
    view *views;
    wm_clock **block_fences, *full_fences, *ended_calls;
    wm_clock *all_released; /* never shared */
    uint32_t time;
    /* The access that has begun. The real memory holds the word's value number `place`. */
    unsigned thread, place;
    wm_word *word;
    int order;
} memory;

static uint64_t below(uint64_t limit)
{
    return wm_random_below(&memory.schedule->random, limit);
}

static bool acquires(int order)
{
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases(int order)
{
    return order == __ATOMIC_RELEASE || order == __ATOMIC_ACQ_REL || order == __ATOMIC_SEQ_CST;
}

static wm_clock *copy_of(const wm_clock *clock)
{
    return wm_clock_copy(clock, memory.threads + 1);
}

static wm_clock **block_fences_of(unsigned thread)
{
    return &memory.block_fences[thread / memory.block_size];
}

static void settle(wm_value *value)
{
    if (value->settled_at == UNSETTLED)
        value->settled_at = ++memory.time;
}

static void land_stores(unsigned thread)
{
    for (view *v = &memory.views[thread]; v->in_flight_count > 0;) {
        wm_word *word = v->in_flight[--v->in_flight_count];
        for (wm_value *value = word->values; value < word->values + word->count; value++)
            if (value->writer == thread)
                settle(value);
    }
}

/* Ends a thread's stretch, and puts it in a clock that is not yet shared. */
static void close_stretch(wm_clock *clock, unsigned thread)
{
    view *v = &memory.views[thread];
    uint32_t *caught_up = &clock->at[memory.threads];
    land_stores(thread);
    clock->at[thread] = v->epoch++;
    *caught_up = v->caught_up > *caught_up ? v->caught_up : *caught_up;
}

/* All that happens before the thread's next access. */
static wm_clock *past_of(unsigned thread)
{
    view *v = &memory.views[thread];
    wm_clock *past = copy_of(v->known);
    close_stretch(past, thread);
    wm_clock_set(&v->known, past);
    return past;
}

/* The same, for a release to the whole device. */
static wm_clock *release(unsigned thread)
{
    wm_clock *past = past_of(thread);
    wm_clock_raise(memory.all_released, past);
    return past;
}

static bool was_used(const wm_value *value, unsigned thread, const wm_clock *past)
{
    for (uint32_t i = 0; i < value->user_count; i++) {
        wm_stretch user = value->users[i];
        if (user.thread == thread || user.epoch <= wm_clock_part(past, user.thread))
            return true;
    }
    return false;
}

static bool is_known(const wm_value *value, unsigned thread)
{
    const view *v = &memory.views[thread];
    return value->settled_at <= v->caught_up ||
           value->settled_at <= wm_clock_part(v->known, memory.threads) ||
           was_used(value, thread, v->known);
}

/* Whether the access that has begun is seq_cst as in C++, where that is not a fence. */
static bool is_in_total_order(void)
{
    return memory.order == __ATOMIC_SEQ_CST && !memory.is_card;
}

/* Whether the access that has begun may act on a value older than this. */
static bool may_miss(const wm_value *value)
{
    if (is_in_total_order() &&
        (value->settled_at != UNSETTLED || was_used(value, memory.thread, memory.full_fences)))
        return false;
    return !is_known(value, memory.thread);
}

static void use(wm_value *value, unsigned thread)
{
    if (!is_known(value, thread))
        wm_value_add_user(value, (wm_stretch){thread, memory.views[thread].epoch});
}

void wm_weak_fence(unsigned thread, int order)
{
    view *v = &memory.views[thread];
    if (acquires(order))
        wm_clock_join(&v->known, v->acquirable);
    if (order == __ATOMIC_SEQ_CST) {
        wm_clock_join(&v->known, memory.full_fences);
        v->caught_up = memory.is_card ? v->caught_up : memory.time;
    }
    if (releases(order))
        wm_clock_set(&v->fenced, release(thread));
    if (order == __ATOMIC_SEQ_CST)
        wm_clock_set(&memory.full_fences, v->fenced);
}

void wm_weak_block_fence(unsigned thread)
{
    view *v = &memory.views[thread];
    wm_clock_join(&v->known, v->nearby);
    wm_clock_join(&v->known, *block_fences_of(thread));
    wm_clock_set(block_fences_of(thread), past_of(thread));
}

void wm_weak_shared_access(unsigned thread)
{
    view *v = &memory.views[thread];
    wm_clock_join(&v->acquirable, *block_fences_of(thread));
    wm_clock_join(block_fences_of(thread), v->fenced);
}

void wm_weak_after_update(unsigned thread)
{
    if (memory.is_card)
        memory.views[thread].caught_up = memory.time;
    else
        wm_weak_fence(thread, __ATOMIC_SEQ_CST);
}

void wm_weak_stamp(unsigned thread, bool ends)
{
    if (memory.schedule->loose_calls)
        return;
    if (memory.is_card && ends)
        land_stores(thread);
    else if (memory.is_card)
        wm_weak_after_update(thread);
    else if (ends)
        wm_clock_join(&memory.ended_calls, past_of(thread));
    else
        wm_clock_join(&memory.views[thread].known, memory.ended_calls);
}

void wm_weak_meet(unsigned first, unsigned count, uint64_t members)
{
    wm_clock *all = copy_of(NULL), *held = NULL;
    const wm_clock *last = NULL;
    wm_clock_set(&held, all);
    for (unsigned i = 0; i < count; i++) {
        if (!(members >> i % 64 & 1))
            continue;
        if (memory.views[first + i].known != last)
            wm_clock_raise(all, last = memory.views[first + i].known);
        close_stretch(all, first + i);
    }
    for (unsigned i = 0; i < count; i++)
        if (members >> i % 64 & 1)
            wm_clock_set(&memory.views[first + i].known, all);
    wm_clock_set(&held, NULL);
}

/* All threads know what a word held when the launch began. If a plain store, or an access of another
 * size, has changed it, the model cannot tell whose that was. So no one may see an older value, and
 * this one brings all that anyone has released. */
static void notice_changes(wm_word *word)
{
    if (word->count && memcmp(word->values[word->count - 1].bytes, word->address, word->size) == 0)
        return;
    bool is_first = word->count == 0 && wm_snapshot_matches(word->address, word->size);
    wm_value *found = wm_word_insert(word, word->count);
    found->writer = is_first ? UINT32_MAX : memory.thread;
    wm_clock_set(&found->released, is_first ? NULL : copy_of(memory.all_released));
    wm_word_trim(word);
}

/* The value after which a write would go. It may overtake stores that ran earlier: on a card, only
 * those that are still in flight. */
static unsigned choose_place(const wm_word *word)
{
    unsigned place = word->count - 1;
    for (unsigned n = place; n > 0; n--) {
        const wm_value *value = &word->values[n];
        if ((memory.is_card && value->settled_at != UNSETTLED) || !may_miss(value))
            break;
        if (value->is_store && below(16) < memory.stale_odds)
            place = n - 1;
    }
    return place;
}

/* The oldest value that may be read is the likeliest of the stale ones. */
static unsigned choose_loaded(const wm_word *word)
{
    unsigned n = word->count - 1;
    if (n == 0 || below(8) >= memory.stale_odds)
        return n;
    while (n > 0 && may_miss(&word->values[n]))
        if (--n > 0 && below(4) == 0)
            break;
    return n;
}

void wm_weak_begin_access(unsigned thread, const void *address, size_t size, int order)
{
    wm_word *word = memory.word = wm_word_find(address, size);
    memory.thread = thread;
    memory.order = order;
    notice_changes(word);
    if (order == __ATOMIC_SEQ_CST && memory.is_card)
        wm_weak_fence(thread, order);
    memory.place = choose_place(word);
    if (memory.place != word->count - 1)
        memcpy(word->address, word->values[memory.place].bytes, size);
}

static void read_value(wm_value *value)
{
    view *v = &memory.views[memory.thread];
    wm_clock **brought = acquires(memory.order) ? &v->known : &v->acquirable;
    use(value, memory.thread);
    if (memory.is_card || is_in_total_order())
        settle(value);
    wm_clock_join(brought, value->released);
    /* Within a block, its own fences pair with the device's. */
    if (value->writer / memory.block_size == memory.thread / memory.block_size) {
        wm_clock_join(brought, *block_fences_of(memory.thread));
        if (!acquires(memory.order))
            wm_clock_join(&v->nearby, value->released);
    }
}

/* `read` is what an update read, or NULL for a store. */
static void write_value(wm_word *word, const wm_value *read)
{
    unsigned thread = memory.thread;
    view *v = &memory.views[thread];
    wm_stretch stretch = {thread, v->epoch};
    wm_clock **own = wm_word_release_by(word, thread, releases(memory.order));
    if (releases(memory.order))
        wm_clock_set(own, release(thread));
    else if (v->in_flight_count == STORES_IN_FLIGHT)
        land_stores(thread);

    wm_value *value = wm_word_insert(word, memory.place + 1);
    value->writer = thread;
    value->is_store = !read;
    value->settled_at = UNSETTLED;
    wm_value_add_user(value, stretch);
    /* A write carries on its thread's releases, and an update those of the value that it read. */
    wm_clock_set(&value->released, v->fenced);
    wm_clock_join(&value->released, own ? *own : NULL);
    wm_clock_join(&value->released, read ? read->released : NULL);

    if (memory.is_card && !read)
        v->in_flight[v->in_flight_count++] = word;
    else if (memory.is_card || is_in_total_order())
        settle(value);
    wm_word_trim(word);
}

size_t wm_weak_end_access(wm_cpu_access_kind kind, void *loaded)
{
    wm_word *word = memory.word;
    unsigned newest = word->count - 1, place = loaded ? choose_loaded(word) : memory.place;
    wm_value *read = kind == WM_CPU_STORE ? NULL : &word->values[place];
    if (read) {
        memory.schedule->stale_loads += place != newest;
        read_value(read);
    }
    if (read && loaded)
        memcpy(loaded, read->bytes, word->size);
    if (kind != WM_CPU_LOAD)
        write_value(word, read);
    if (memory.place != newest)
        memcpy(word->address, word->values[word->count - 1].bytes, word->size);
    return word->size;
}

void wm_weak_end_failed_cas(int order)
{
    memory.order = order;
    wm_weak_end_access(WM_CPU_LOAD, NULL);
}

void wm_weak_note_write(unsigned thread, const void *data)
{
    wm_word *word = wm_word_find(data, 0);
    wm_value *value = wm_word_insert(word, word->count);
    wm_value_add_user(value, (wm_stretch){thread, memory.views[thread].epoch});
    wm_word_trim(word);
}

/* Plain loads may be served from a cache of the compute unit, so no catching up helps them. */
bool wm_weak_is_visible(unsigned thread, const void *data)
{
    const wm_word *word = wm_word_find(data, 0);
    return word->count == 0 ||
           was_used(&word->values[word->count - 1], thread, memory.views[thread].known);
}

void wm_weak_start(wm_schedule *schedule, unsigned blocks, unsigned block_size)
{
    if (!(wm_weak_is_on = schedule->memory != WM_MEMORY_SC))
        return;
    memset(&memory, 0, sizeof memory);
    memory.schedule = schedule;
    memory.is_card = schedule->memory == WM_MEMORY_CARD;
    memory.threads = blocks * block_size;
    memory.block_size = block_size;
    memory.stale_odds = 1 + 3 * (unsigned)below(3);
    memory.views = wm_allocated(calloc(memory.threads, sizeof *memory.views));
    memory.block_fences = wm_allocated(calloc(blocks, sizeof(wm_clock *)));
    wm_clock_set(&memory.all_released, copy_of(NULL));
    for (unsigned thread = 0; thread < memory.threads; thread++)
        memory.views[thread].epoch = 1;
    wm_snapshot_take();
}

void wm_weak_finish(void)
{
    if (!wm_weak_is_on)
        return;
    wm_weak_is_on = false;
    wm_words_clear();
    for (unsigned thread = 0; thread < memory.threads; thread++) {
        view *v = &memory.views[thread];
        wm_clock_set(&v->known, NULL);
        wm_clock_set(&v->acquirable, NULL);
        wm_clock_set(&v->nearby, NULL);
        wm_clock_set(&v->fenced, NULL);
        wm_clock_set(block_fences_of(thread), NULL);
    }
    wm_clock_set(&memory.full_fences, NULL);
    wm_clock_set(&memory.ended_calls, NULL);
    wm_clock_set(&memory.all_released, NULL);
    free(memory.block_fences);
    free(memory.views);
}
