#include "runners/user_kernel/races/accesses.h"

#include <string.h>

#include "runners/user_kernel/races/bounds.h"
#include "runners/user_kernel/races/conflicts.h"
#include "runners/user_kernel/races/counters.h"

enum {
    LOADS_PER_TURN = 1 << 18, /* so that a thread that spins on a plain load gives way */
    REPEATS_OF_A_POLL = 16,
    QUIET_ACCESSES = 1024, /* the same for a poll of several words */
};

/* The atomic access that has begun. Its region is NULL if it is not checked. */
static wr_access begun;

void wr_finish_access(void)
{
    wr_settle_index();
    wr_settle();
}

static void host_access(wr_region *region, const void *address, size_t size, bool writes)
{
    if (writes && region->starts_unwritten)
        wr_set_written(&(wr_access){region, (char *)address, size, 0}, true);
    else if (!writes && region->is_incomplete && region->space == WR_BUFFER)
        wr_stop(); /* the host would act on what skipped blocks have left undone */
}

/* Checks the bounds. Gives the region if the access may race, and otherwise NULL. */
__attribute__((always_inline)) static inline wr_region *locate(const void *address, size_t size,
                                                               bool writes, const wr_frame *frame)
{
    wr_region *region = wr_region_near(address);
    if (!region) {
        region = &wr_the_arena.variables;
        size_t offset = (uintptr_t)address - (uintptr_t)region->start;
        if (!wr_self || wr_is_private(address))
            return NULL;
        if (offset >= region->bytes || size > region->bytes - offset) {
            wr_check_mapped(address, size, writes, frame);
            return NULL;
        }
    }
    size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    if (offset >= region->bytes || size > region->bytes - offset || (writes && region->is_input))
        wr_find_stray(region, address, size, writes, frame);
    wr_the_outcome->accesses++;
    if (region->is_input)
        return NULL;
    if (!wr_self) {
        host_access(region, address, size, writes);
        return NULL;
    }
    if (wr_the_plan.lock_step)
        wr_step(frame);
    return region;
}

static uint64_t value_at(const void *address, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, address, size < sizeof value ? size : sizeof value);
    return value;
}

void wr_read(const void *address, size_t size, const wr_frame *frame)
{
    wr_region *region = locate(address, size, false, frame);
    if (!region)
        return;
    if (++wr_self->loads % LOADS_PER_TURN == 0 && !wr_self->is_in_atomic)
        wr_park(&wr_self->warp->paused);
    wr_site site = wr_quick_site(frame);
    wr_self->plain_load.address = address;
    wr_self->plain_load.site = site;
    wr_check_read(region, address, size, wr_record_here(site));
}

static void note_store(wr_region *region)
{
    region->is_changed = true;
    wr_self->follows_fence = wr_self->has_just_locked = false;
}

void wr_write(const void *address, size_t size, const wr_frame *frame)
{
    wr_region *region = locate(address, size, true, frame);
    if (!region)
        return;
    wr_finish_access();
    wr_site site = wr_quick_site(frame);
    wr_check_write(region, address, size, wr_record_here(site));
    note_store(region);
    wr_self->stored_to[wr_self->stores++ % WR_STORES_KEPT] = address;
    wr_self->store_site = site;
    wr_self->plain_load.address = NULL;
}

void wr_overwrite(void *start, size_t bytes)
{
    wr_region *region = wr_region_near(start);
    wr_write(start, bytes, WR_FRAME);
    if (region)
        wr_set_written(&(wr_access){region, start, bytes, 0}, false);
}

/* Lets others run first if this thread seems to be waiting for them. */
static void give_way_if_polling(const void *address)
{
    wr_thread *self = wr_self;
    if ((self->strong_load.address == address && self->repeats >= REPEATS_OF_A_POLL) ||
        ++self->quiet_accesses % QUIET_ACCESSES == 0)
        wr_poll();
}

static void note_strong_load(const wr_access *access)
{
    wr_thread *self = wr_self;
    wr_load load = {access->address, value_at(access->address, access->size),
                    wr_site_of(access->record)};
    bool is_again = self->strong_load.address == load.address;
    if (is_again && self->strong_load.value == load.value) {
        self->repeats++;
        return;
    }
    if (is_again && self->repeats > 0)
        wr_sites->facts[load.site].is_polling = wr_sites->facts[self->strong_load.site].is_polling =
            true;
    self->strong_load = load;
    self->repeats = 0;
}

static void note_change(wr_region *region)
{
    note_store(region);
    wr_self->strong_load.address = NULL;
    wr_self->quiet_accesses = 0;
    wr_the_launch.events++;
}

void wr_volatile_read(const void *address, size_t size, const wr_frame *frame)
{
    wr_region *region = locate(address, size, false, frame);
    if (!region)
        return;
    wr_settle();
    give_way_if_polling(address);
    wr_access access = {region, (char *)address, size, wr_record_here(wr_quick_site(frame))};
    access.record |= WR_IS_VOLATILE | WR_READS;
    wr_define(&access);
    wr_check_strong(&access);
    note_strong_load(&access);
    wr_observe(address, __ATOMIC_RELAXED, WR_DEVICE, false);
}

void wr_volatile_write(const void *address, size_t size, const wr_frame *frame)
{
    wr_region *region = locate(address, size, true, frame);
    if (!region)
        return;
    wr_finish_access();
    wr_access access = {region, (char *)address, size, wr_record_here(wr_quick_site(frame))};
    access.record |= WR_IS_VOLATILE | WR_WRITES | (wr_self->follows_fence ? WR_IS_SIGNAL : 0);
    wr_check_strong(&access);
    wr_publish(address, __ATOMIC_RELAXED, WR_DEVICE);
    note_change(region);
}

void wr_begin_atomic_at(const void *word, size_t size, void *old, const wr_frame *frame)
{
    wr_check_aligned(word, size, frame);
    wr_access access = {locate(word, size, false, frame), (char *)word, size, 0};
    if (access.region) {
        wr_finish_access();
        give_way_if_polling(word);
        access.record = wr_record_here(wr_exact_site(frame));
        if (old)
            wr_define(&access);
    }
    if (wr_self)
        wr_self->is_in_atomic = true;
    begun = access;
    if (old)
        memcpy(old, word, size);
}

void wr_begin_atomic(const void *word, size_t size, void *old)
{
    wr_begin_atomic_at(word, size, old, WR_FRAME);
}

static wr_record flags_of(wr_atomic kind, wr_scope scope, bool changes)
{
    static const wr_record FLAGS[] = {
        [WR_LOAD] = WR_READS,
        [WR_UNCACHED_LOAD] = WR_READS | WR_IS_VOLATILE,
        [WR_FAILED_CAS] = WR_READS,
        [WR_STORE] = WR_WRITES,
        [WR_UPDATE] = WR_READS | WR_WRITES,
        [WR_CAS] = WR_READS | WR_WRITES,
    };
    return FLAGS[kind] | (scope == WR_BLOCK ? WR_IS_NARROW : 0) |
           (changes ? 0 : WR_CHANGES_NOTHING);
}

/* A block that has drawn a ticket lets the next one overtake it, which then has to wait for it. */
static void give_way_once(void)
{
    if (wr_self->block->has_given_way)
        return;
    wr_self->block->has_given_way = true;
    wr_park(&wr_self->warp->paused);
}

void wr_end_atomic(wr_atomic kind, const void *next, int order, wr_scope scope)
{
    wr_access access = begun;
    wr_thread *self = wr_self;
    bool writes = kind == WR_STORE || kind == WR_UPDATE || kind == WR_CAS;
    if (!access.region) {
        if (writes) {
            locate(access.address, access.size, true, WR_FRAME);
            memcpy(access.address, next, access.size);
        }
        if (self)
            self->is_in_atomic = false;
        return;
    }
    uint64_t old = value_at(access.address, access.size);
    bool changes = writes && memcmp(access.address, next, access.size) != 0;
    bool takes_lock = kind == WR_CAS && changes && old == 0;
    if ((kind == WR_CAS || kind == WR_FAILED_CAS) && self->plain_load.address == access.address)
        wr_sites->facts[self->plain_load.site].precedes_cas = true;
    if (kind != WR_STORE)
        wr_observe(access.address, order, scope, takes_lock);
    access.record |= flags_of(kind, scope, changes);
    wr_check_strong(&access);
    if (!changes)
        note_strong_load(&access);
    if (writes) {
        memcpy(access.address, next, access.size);
        wr_settle();
        wr_publish(access.address, order, scope);
    }
    self->is_in_atomic = false;
    if (!changes)
        return;
    note_change(access.region);
    self->has_just_locked = takes_lock;
    if (kind != WR_STORE && access.region->space != WR_SHARED) {
        wr_note_update(access.address, access.size, old, value_at(next, access.size));
        give_way_once();
    }
}

/* It counts accesses, so that every pass sees the same times. */
uint64_t wm_cpu_ticks(void)
{
    static uint64_t calls;
    return wr_the_outcome->accesses + 100 * ++calls;
}
