/* Each word keeps its last few values. A load may return any of them that is no older than the newest
 * which the thread knows of: one that it, or an access that happens before, has read or written.
 * Vector clocks hold what happens before what. */
#include "runners/cpu/weak.h"

#include <stdlib.h>
#include <string.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/cpu/clocks.h"

enum { KEPT = 6, FIRST_BUCKETS = 1024 };

/* A stretch of one thread's run, between two of its releases. */
typedef struct {
    uint32_t thread, epoch;
} stretch;

typedef struct {
    unsigned char bytes[16];
    uint32_t written_at; /* by `writes` */
    wm_clock *released;  /* what an acquire of it brings */
    stretch *users;      /* that wrote or read it, without already knowing of it */
    uint32_t user_count, user_room;
} value;

typedef struct word {
    const void *address;
    size_t size; /* 0 for plain data */
    uint32_t count;
    value values[KEPT]; /* the newest is number count - 1, modulo KEPT */
    struct word *next;
} word;

/* A clock has a part for each thread. In one more, it has the last write of any thread that is
 * known because time has passed, which only a card guarantees. */
typedef struct {
    wm_clock *known;      /* its own part may lag behind `epoch` */
    wm_clock *acquirable; /* what its next acquire fence brings */
    wm_clock *fenced;     /* what its last release fence put before later writes */
    uint32_t epoch;
    uint32_t fresh; /* likewise ahead of the last part of `known` */
} view;

bool wm_weak_is_on;

static struct {
    wm_schedule *schedule;
    unsigned threads, block_size, stale_odds;
    view *views;
    wm_clock **block_fences, *full_fences, *ended_calls;
    word **buckets;
    size_t bucket_count, word_count;
    uint32_t writes;
    /* The access that has begun. */
    unsigned thread;
    word *word;
    int order;
} memory;

static void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        wm_crash("the host is out of memory");
    return block;
}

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

/* Ends a thread's stretch, and puts it in a clock that is not yet shared. */
static void close_stretch(wm_clock *clock, unsigned thread)
{
    view *v = &memory.views[thread];
    uint32_t *fresh = &clock->at[memory.threads];
    clock->at[thread] = v->epoch++;
    *fresh = v->fresh > *fresh ? v->fresh : *fresh;
}

/* All that happens before the thread's next access, for it to release. */
static wm_clock *past_of(unsigned thread)
{
    view *v = &memory.views[thread];
    wm_clock *past = wm_clock_copy(v->known, memory.threads + 1);
    close_stretch(past, thread);
    wm_clock_set(&v->known, past);
    return past;
}

static bool was_used_before(const value *old, unsigned thread)
{
    for (const stretch *user = old->users; user < old->users + old->user_count; user++)
        if (user->thread == thread ||
            user->epoch <= wm_clock_part(memory.views[thread].known, user->thread))
            return true;
    return false;
}

static bool is_known(const value *old, unsigned thread)
{
    const view *v = &memory.views[thread];
    return old->written_at <= v->fresh ||
           old->written_at <= wm_clock_part(v->known, memory.threads) ||
           was_used_before(old, thread);
}

static void use(value *used, unsigned thread)
{
    if (is_known(used, thread))
        return;
    if (used->user_count == used->user_room) {
        used->user_room = used->user_room ? 2 * used->user_room : 2;
        stretch *grown = reallocarray(used->users, used->user_room, sizeof *grown);
        if (!grown)
            wm_crash("the host is out of memory");
        used->users = grown;
    }
    used->users[used->user_count++] = (stretch){thread, memory.views[thread].epoch};
}

static value *newest(word *w)
{
    return &w->values[(w->count - 1) % KEPT];
}

/* Adds what the real memory now holds. */
static value *append(word *w, uint32_t written_at)
{
    value *added = &w->values[w->count++ % KEPT];
    memcpy(added->bytes, w->address, w->size);
    added->written_at = written_at;
    added->user_count = 0;
    wm_clock_set(&added->released, NULL);
    return added;
}

static word **bucket_of(const void *address)
{
    return &memory.buckets[((uintptr_t)address * 0x9E3779B97F4A7C15u >> 32) % memory.bucket_count];
}

static void insert(word *w)
{
    w->next = *bucket_of(w->address);
    *bucket_of(w->address) = w;
}

static void grow_buckets(void)
{
    word **old = memory.buckets;
    size_t count = memory.bucket_count;
    memory.buckets = zeroed(memory.bucket_count *= 4, sizeof(word *));
    for (size_t i = 0; i < count; i++) {
        for (word *w = old[i], *next; w; w = next) {
            next = w->next;
            insert(w);
        }
    }
    free(old);
}

/* All threads know what a word held when the launch began. */
static word *find(const void *address, size_t size)
{
    word *w = *bucket_of(address);
    while (w && (w->address != address || w->size != size))
        w = w->next;
    if (w)
        return w;
    if (++memory.word_count > memory.bucket_count)
        grow_buckets();
    w = zeroed(1, sizeof *w);
    w->address = address;
    w->size = size;
    append(w, 0);
    insert(w);
    return w;
}

void wm_weak_fence(unsigned thread, int order)
{
    view *v = &memory.views[thread];
    if (acquires(order))
        wm_clock_join(&v->known, v->acquirable);
    if (order == __ATOMIC_SEQ_CST)
        wm_clock_join(&v->known, memory.full_fences);
    if (releases(order))
        wm_clock_set(&v->fenced, past_of(thread));
    if (order == __ATOMIC_SEQ_CST)
        wm_clock_set(&memory.full_fences, v->fenced);
}

void wm_weak_block_fence(unsigned thread)
{
    wm_clock **earlier = &memory.block_fences[thread / memory.block_size];
    wm_clock_join(&memory.views[thread].known, *earlier);
    wm_clock_set(earlier, past_of(thread));
}

void wm_weak_after_update(unsigned thread)
{
    if (memory.schedule->memory == WM_MEMORY_STRICT)
        wm_weak_fence(thread, __ATOMIC_SEQ_CST);
    else
        memory.views[thread].fresh = memory.writes;
}

void wm_weak_stamp(unsigned thread, bool ends)
{
    view *v = &memory.views[thread];
    if (memory.schedule->memory == WM_MEMORY_CARD)
        v->fresh = ends ? v->fresh : memory.writes;
    else if (ends)
        wm_clock_join(&memory.ended_calls, past_of(thread));
    else
        wm_clock_join(&v->known, memory.ended_calls);
}

void wm_weak_meet(unsigned first, unsigned count, uint64_t members)
{
    wm_clock *all = wm_clock_copy(NULL, memory.threads + 1), *held = NULL;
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

void wm_weak_begin_access(unsigned thread, const void *address, size_t size, int order)
{
    word *w = memory.word = find(address, size);
    memory.thread = thread;
    memory.order = order;
    /* A plain store, or one of another size, has changed it. The model cannot tell how that was
     * ordered, and so lets no one see an older value, or miss what came before. */
    if (memcmp(newest(w)->bytes, address, size) != 0) {
        wm_clock *all = wm_clock_copy(NULL, memory.threads + 1);
        for (unsigned other = 0; other < memory.threads; other++)
            close_stretch(all, other);
        wm_clock_set(&append(w, 0)->released, all);
    }
    if (order == __ATOMIC_SEQ_CST)
        wm_weak_fence(thread, order);
}

/* The oldest value that may be read is the likeliest of the stale ones. */
static value *choose(word *w, unsigned thread)
{
    uint32_t number = w->count - 1, oldest = w->count > KEPT ? w->count - KEPT : 0;
    if (number == oldest || below(8) >= memory.stale_odds)
        return newest(w);
    while (number > oldest && !is_known(&w->values[number % KEPT], thread))
        if (--number > oldest && below(4) == 0)
            break;
    memory.schedule->stale_loads += number != w->count - 1;
    return &w->values[number % KEPT];
}

size_t wm_weak_end_access(wm_cpu_access_kind kind, void *loaded)
{
    word *w = memory.word;
    view *v = &memory.views[memory.thread];
    value *read = kind == WM_CPU_STORE ? NULL : loaded ? choose(w, memory.thread) : newest(w);
    if (read) {
        use(read, memory.thread);
        wm_clock_join(acquires(memory.order) ? &v->known : &v->acquirable, read->released);
    }
    if (read && loaded)
        memcpy(loaded, read->bytes, w->size);
    if (kind == WM_CPU_LOAD)
        return w->size;
    value *written = append(w, ++memory.writes);
    use(written, memory.thread);
    wm_clock_set(&written->released, releases(memory.order) ? past_of(memory.thread) : v->fenced);
    if (read) /* an update carries on the release sequence */
        wm_clock_join(&written->released, read->released);
    return w->size;
}

void wm_weak_note_write(unsigned thread, const void *data)
{
    use(append(find(data, 0), ++memory.writes), thread);
}

/* Plain loads may be served from a cache of the compute unit, so no passing of time helps them. */
bool wm_weak_is_visible(unsigned thread, const void *data)
{
    const value *last = newest(find(data, 0));
    return last->written_at == 0 || was_used_before(last, thread);
}

void wm_weak_start(wm_schedule *schedule, unsigned blocks, unsigned block_size)
{
    if (!(wm_weak_is_on = schedule->memory != WM_MEMORY_SC))
        return;
    memset(&memory, 0, sizeof memory);
    memory.schedule = schedule;
    memory.threads = blocks * block_size;
    memory.block_size = block_size;
    memory.stale_odds = 1 + 3 * (unsigned)below(3);
    memory.views = zeroed(memory.threads, sizeof *memory.views);
    memory.block_fences = zeroed(blocks, sizeof(wm_clock *));
    memory.buckets = zeroed(memory.bucket_count = FIRST_BUCKETS, sizeof(word *));
    for (unsigned thread = 0; thread < memory.threads; thread++)
        memory.views[thread].epoch = 1;
}

static void free_word(word *w)
{
    for (value *old = w->values; old < w->values + KEPT; old++) {
        wm_clock_set(&old->released, NULL);
        free(old->users);
    }
    free(w);
}

void wm_weak_finish(void)
{
    if (!wm_weak_is_on)
        return;
    wm_weak_is_on = false;
    for (size_t i = 0; i < memory.bucket_count; i++) {
        for (word *w = memory.buckets[i], *next; w; w = next) {
            next = w->next;
            free_word(w);
        }
    }
    for (unsigned thread = 0; thread < memory.threads; thread++) {
        wm_clock_set(&memory.views[thread].known, NULL);
        wm_clock_set(&memory.views[thread].acquirable, NULL);
        wm_clock_set(&memory.views[thread].fenced, NULL);
        wm_clock_set(&memory.block_fences[thread / memory.block_size], NULL);
    }
    wm_clock_set(&memory.full_fences, NULL);
    wm_clock_set(&memory.ended_calls, NULL);
    free(memory.buckets);
    free(memory.block_fences);
    free(memory.views);
}
