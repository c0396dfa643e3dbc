#include "runners/user_kernel/races/conflicts.h"

#include <stdio.h>
#include <string.h>

#include "runners/user_kernel/races/races.h"

enum { MAX_UNSETTLED = 64 };

/* A word, or one of its bytes. */
typedef struct {
    size_t index;
    char *address;
    size_t size;
} cell;

/* Stores that race unless they leave their cell as it is. */
static struct {
    wr_race race;
    cell at;
    char old[4];
} unsettled[MAX_UNSETTLED];
static unsigned unsettled_count;

static wr_race race_with(const wr_access *access, cell at, wr_record earlier,
                         const char *earlier_verb, const char *later_verb)
{
    return (wr_race){access->region, at.address,   access->size, earlier,
                     access->record, earlier_verb, later_verb,   false};
}

__attribute__((cold)) static _Noreturn void find(const wr_access *access, cell at,
                                                 wr_record earlier, const char *earlier_verb,
                                                 const char *later_verb)
{
    wr_race race = race_with(access, at, earlier, earlier_verb, later_verb);
    wr_find_race(&race);
}

static void find_if_changed(wr_race race, cell at)
{
    if (unsettled_count == MAX_UNSETTLED)
        return;
    unsettled[unsettled_count].race = race;
    unsettled[unsettled_count].at = at;
    memcpy(unsettled[unsettled_count++].old, at.address, at.size);
}

void wr_settle(void)
{
    for (unsigned i = 0; i < unsettled_count; i++)
        if (memcmp(unsettled[i].at.address, unsettled[i].old, unsettled[i].at.size) != 0)
            wr_find_race(&unsettled[i].race);
    unsettled_count = 0;
}

/* It is a race unless the load turns out to be a poll, or the first guess of a CAS loop. */
static void suspect(wr_race race, wr_record load)
{
    const wr_site_facts *facts = &wr_sites->facts[wr_site_of(load)];
    char *text = facts->is_polling || facts->precedes_cas ? NULL : wr_new_suspect(wr_site_of(load));
    if (text)
        wr_describe_race(text, &race);
}

static const char *verb_of(wr_record strong)
{
    if (strong & WR_IS_VOLATILE)
        return strong & WR_WRITES ? "writes" : "reads";
    return strong & WR_WRITES ? "atomically writes" : "atomically reads";
}

static inline unsigned distance(wr_record a, wr_record b)
{
    return wr_block_of(a) != wr_block_of(b) ? 2 : wr_warp_of(a) != wr_warp_of(b);
}

/* A later access that is ordered after the two that are furthest apart is seldom unordered with a third. */
static inline void remember(wr_record *pair, wr_record record)
{
    if (wr_is_ordered(pair[0], false))
        pair[0] = record;
    else if (wr_is_ordered(pair[1], false) ||
             distance(pair[0], record) >= distance(pair[0], pair[1]))
        pair[1] = record;
}

/* What a skipped block may have written is not known. A finding counts only if other values give it too. */
static bool guess(const wr_access *access, cell at, wr_record *write)
{
    const wr_region *region = access->region;
    bool is_old = wr_time_of(*write) < wr_time.launched;
    if (region->space == WR_SHARED ||
        !(region->is_incomplete ? is_old : region->is_workspace && !(*write & WR_WRITTEN)))
        return false;
    wr_the_outcome->has_guessed = true;
    if (wr_the_plan.guesses && !(*write & (WR_IS_GUESSED | WR_HAS_STRONG))) {
        uint32_t value = (uint32_t)(at.index * 0x9E3779B97F4A7C15u >> 52) + 1;
        memcpy(at.address, &value, at.size);
    }
    *write |= WR_IS_GUESSED;
    return true;
}

static void define(const wr_access *access, cell at)
{
    wr_record *write = &access->region->writes[at.index];
    if (wr_the_outcome->has_skipped && guess(access, at, write))
        return;
    if (*write & WR_WRITTEN || !access->region->starts_unwritten)
        return;
    wr_site site = wr_site_of(access->record);
    char *text = wr_new_undefined(site);
    if (text)
        snprintf(text, WR_TEXT, "unwritten memory: %s reads %s at " WR_AT " before it is written",
                 wr_name_self().text, wr_name_item(access->region, at.address, access->size).text,
                 site);
    memset(at.address, wr_junk_at(site), at.size);
}

/* Of several stores of one value, a load need only follow one. */
static bool follows_twin(const wr_access *access, cell at, bool bypasses_caches)
{
    const wr_region *region = access->region;
    if (!(region->writes[at.index] & WR_HAS_TWIN))
        return false;
    for (size_t i = 0; i < WR_STORES_KEPT; i++)
        if (wr_self->stored_to[i] == access->address)
            return true;
    return wr_is_ordered(region->reads[at.index].twin, bypasses_caches);
}

static void read_after_strong(const wr_access *access, cell at)
{
    const wr_record *stores = access->region->strong[at.index].stores;
    for (size_t i = 0; i < 2; i++)
        if (!wr_is_ordered(stores[i], false))
            suspect(race_with(access, at, stores[i], verb_of(stores[i]), "reads"), access->record);
}

static inline void read_cell(const wr_access *access, cell at)
{
    wr_region *region = access->region;
    if (!(region->writes[at.index] & WR_WRITTEN) || region->is_incomplete)
        define(access, at);
    if (region->may_race)
        return;
    wr_record write = region->writes[at.index], *reads = region->reads[at.index].reads;
    if (!wr_is_ordered(write, false) && !follows_twin(access, at, false))
        find(access, at, write, "writes", "reads");
    if (write & WR_HAS_STRONG)
        read_after_strong(access, at);
    if (write & WR_HAS_READS) {
        remember(reads, access->record);
    } else {
        reads[0] = access->record;
        reads[1] = 0;
        region->writes[at.index] = write | WR_HAS_READS;
    }
}

/* A thread that has read a word's last value overwrites only older ones, as when it resets a counter. */
static bool has_observed(const wr_access *access, const wr_strong *strong)
{
    return (strong->observer && wr_is_ordered(strong->observer, true)) ||
           (wr_self->strong_load.address == access->address &&
            !memcmp(&wr_self->strong_load.value, access->address,
                    access->size < 8 ? access->size : 8));
}

static void write_after_strong(const wr_access *access, cell at)
{
    const wr_strong *strong = &access->region->strong[at.index];
    for (size_t i = 0; i < 2; i++) {
        wr_record store = strong->stores[i], load = strong->loads[i];
        if (!wr_is_ordered(store, true) && !has_observed(access, strong)) {
            if (store & WR_READS)
                find(access, at, store, verb_of(store), "writes");
            find_if_changed(race_with(access, at, store, verb_of(store), "writes"), at);
        }
        if (!wr_is_ordered(load, true))
            find(access, at, load, verb_of(load), "writes");
    }
}

/* The store races with the last one, which is harmless if both have one value. The loads that followed
 * that one then do no harm either. */
static void write_twin(const wr_access *access, cell at)
{
    wr_record *write = &access->region->writes[at.index];
    wr_record *twin = &access->region->reads[at.index].twin;
    find_if_changed(race_with(access, at, *write, "writes", "writes"), at);
    /* Lanes in lock-step that have all loaded a count store the same sum. */
    if (wr_the_plan.lock_step && wr_self->plain_load.address == access->address)
        find(access, at, *write, "writes", "reads and writes");
    if (!(*write & WR_HAS_TWIN) || wr_is_ordered(*twin, false) ||
        distance(*write, access->record) >= distance(*twin, access->record))
        *twin = *write;
    *write = access->record | (*write & WR_FLAGS) | WR_HAS_TWIN;
}

static inline void write_cell(const wr_access *access, cell at)
{
    wr_region *region = access->region;
    wr_record write = region->writes[at.index];
    if (!region->may_race) {
        const wr_reads *others = &region->reads[at.index];
        if (write & WR_HAS_STRONG)
            write_after_strong(access, at);
        if (!wr_is_ordered(write, true)) {
            write_twin(access, at);
            return;
        }
        if (write & WR_HAS_TWIN && !wr_is_ordered(others->twin, true)) {
            find_if_changed(race_with(access, at, others->twin, "writes", "writes"), at);
            region->writes[at.index] = access->record | (write & WR_FLAGS);
            return;
        }
        for (size_t i = 0; write & WR_HAS_READS && i < 2; i++)
            if (!wr_is_ordered(others->reads[i], true))
                find(access, at, others->reads[i], "reads", "writes");
    }
    region->writes[at.index] = access->record | WR_WRITTEN;
}

static bool is_volatile_store(wr_record record)
{
    return record & WR_IS_VOLATILE && record & WR_WRITES;
}

/* Two strong accesses that nothing orders, of which one writes. Atomics may do that, and so may a volatile
 * load that looks at an atomic's word. A volatile store may if it is a flag, and not data. */
static void compare_strong(const wr_access *access, cell at, wr_record earlier)
{
    wr_record later = access->record;
    wr_race race = race_with(access, at, earlier, verb_of(earlier), verb_of(later));
    race.is_of_scope =
        (earlier | later) & WR_IS_NARROW && wr_block_of(earlier) != wr_block_of(later);
    if (race.is_of_scope)
        wr_find_race(&race);
    wr_record store = is_volatile_store(later) ? later : earlier;
    wr_record other = is_volatile_store(later) ? earlier : later;
    if (!is_volatile_store(store) || (store & WR_IS_SIGNAL && !is_volatile_store(other)))
        return;
    if (!(other & WR_WRITES)) {
        if (other & WR_IS_VOLATILE)
            suspect(race, other);
    } else if (!(other & WR_CHANGES_NOTHING) && !(store & other & WR_IS_SIGNAL) &&
               !has_observed(access, &access->region->strong[at.index])) {
        find_if_changed(race, at);
    }
}

static void strong_after_plain(const wr_access *access, cell at)
{
    const wr_reads *others = &access->region->reads[at.index];
    wr_record write = access->region->writes[at.index], record = access->record;
    if (!wr_is_ordered(write, true)) {
        if (is_volatile_store(record))
            find_if_changed(race_with(access, at, write, "writes", "writes"), at);
        else if (record & WR_WRITES || !follows_twin(access, at, true))
            find(access, at, write, "writes", verb_of(record));
    }
    for (size_t i = 0; record & WR_WRITES && write & WR_HAS_READS && i < 2; i++)
        if (!wr_is_ordered(others->reads[i], true))
            suspect(race_with(access, at, others->reads[i], "reads", verb_of(record)),
                    others->reads[i]);
}

static void strong_cell(const wr_access *access, cell at)
{
    wr_region *region = access->region;
    wr_record record = access->record, *write = &region->writes[at.index];
    *write |= record & WR_WRITES ? WR_WRITTEN : 0;
    if (region->may_race)
        return;
    wr_strong *strong = &region->strong[at.index];
    if (!(*write & WR_HAS_STRONG))
        *strong = (wr_strong){0};
    *write |= WR_HAS_STRONG;
    strong_after_plain(access, at);
    for (size_t i = 0; i < 2; i++) {
        if (!wr_is_ordered(strong->stores[i], true))
            compare_strong(access, at, strong->stores[i]);
        if (record & WR_WRITES && !wr_is_ordered(strong->loads[i], true))
            compare_strong(access, at, strong->loads[i]);
    }
    remember(record & WR_WRITES ? strong->stores : strong->loads, record);
    strong->observer = record & WR_READS ? record : 0;
}

static void split(wr_region *region, size_t word)
{
    wr_record write = region->writes[word];
    for (size_t index = region->words + 4 * word, i = 0; i < 4; i++) {
        region->writes[index + i] = write;
        if (write & (WR_HAS_READS | WR_HAS_TWIN))
            region->reads[index + i] = region->reads[word];
        if (write & WR_HAS_STRONG)
            region->strong[index + i] = region->strong[word];
    }
    region->writes[word] = WR_IS_SPLIT;
}

__attribute__((always_inline)) static inline void each_cell(const wr_access *access,
                                                            void (*visit)(const wr_access *, cell))
{
    wr_region *region = access->region;
    size_t at = (size_t)(access->address - region->start), end = at + access->size;
    while (at < end) {
        bool is_split = region->writes[at / 4] & WR_IS_SPLIT;
        cell next = {at / 4, region->start + at, 4};
        if (is_split || at % 4 || end - at < 4) {
            if (!is_split)
                split(region, at / 4);
            next.index = region->words + at;
            next.size = 1;
        }
        visit(access, next);
        at += next.size;
    }
}

__attribute__((noinline)) static void read_cells(const wr_access *access)
{
    each_cell(access, read_cell);
}

__attribute__((noinline)) static void write_cells(const wr_access *access)
{
    each_cell(access, write_cell);
}

/* Most accesses are of one word, whose others are all plain and before the last barrier. */
static inline bool is_before_barrier(wr_record record)
{
    return wr_time_of(record) < wr_time.horizon ||
           (wr_time_of(record) >= wr_time.launched && wr_time_of(record) < wr_self->block->passed &&
            wr_block_of(record) == wr_self->block->number);
}

void wr_check_read(wr_region *region, const void *address, size_t size, wr_record record)
{
    size_t at = (size_t)((const char *)address - region->start);
    wr_record write = region->writes[at / 4], *reads = region->reads[at / 4].reads;
    if (size != 4 || at % 4 || (write & (WR_FLAGS - WR_HAS_READS)) != WR_WRITTEN ||
        region->is_incomplete || !is_before_barrier(write)) {
        read_cells(&(wr_access){region, (char *)address, size, record});
    } else if (write & WR_HAS_READS) {
        remember(reads, record);
    } else {
        reads[0] = record;
        reads[1] = 0;
        region->writes[at / 4] = write | WR_HAS_READS;
    }
}

void wr_check_write(wr_region *region, const void *address, size_t size, wr_record record)
{
    size_t at = (size_t)((const char *)address - region->start);
    wr_record *write = &region->writes[at / 4];
    if (size != 4 || at % 4 || *write & (WR_FLAGS - WR_WRITTEN) || !is_before_barrier(*write))
        write_cells(&(wr_access){region, (char *)address, size, record});
    else
        *write = record | WR_WRITTEN;
}

void wr_check_strong(const wr_access *access)
{
    each_cell(access, strong_cell);
}

void wr_define(const wr_access *access)
{
    each_cell(access, define);
}

static void mark_written(const wr_access *access, cell at)
{
    access->region->writes[at.index] |= WR_WRITTEN;
}

static void mark_unwritten(const wr_access *access, cell at)
{
    access->region->writes[at.index] &= ~(wr_record)WR_WRITTEN;
}

void wr_set_written(const wr_access *access, bool is_written)
{
    each_cell(access, is_written ? mark_written : mark_unwritten);
}
