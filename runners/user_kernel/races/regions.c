#include "runners/user_kernel/races/regions.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "runners/user_kernel/races/image.h"
#include "runners/user_kernel/races/pages.h"

/* Each region starts a quarter into its slot. An index of 32 bits that has wrapped then still lands in
 * a buffer's own slot, and beyond all arrays. */
#define BUFFER_SLOT ((size_t)1 << WR_BUFFER_BITS)
#define ARRAY_SLOT ((size_t)1 << WR_ARRAY_BITS)
enum { FIRST_ARRAY = 4096, MAX_ARRAYS = 12000, CELLS_PER_WORD = 5 };

wr_arena wr_the_arena;
static unsigned buffer_count, array_count;

static size_t shadow_bytes(size_t words)
{
    return words * CELLS_PER_WORD * (sizeof(wr_record) + sizeof(wr_reads) + sizeof(wr_strong));
}

static wr_region *set_up(wr_region *region, wr_space space, char *start, size_t bytes)
{
    size_t words = (bytes + 3) / 4;
    *region = (wr_region){.start = start, .bytes = bytes, .words = words, .space = space};
    region->may_race = wr_the_plan.may_race;
    region->writes = wr_pages(shadow_bytes(words));
    region->reads = (wr_reads *)(region->writes + words * CELLS_PER_WORD);
    region->strong = (wr_strong *)(region->reads + words * CELLS_PER_WORD);
    return region;
}

void wr_open_arena(void)
{
    wr_arena *arena = &wr_the_arena;
    arena->start = mmap(NULL, WR_MAX_BUFFERS * BUFFER_SLOT, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (arena->start == MAP_FAILED)
        wm_skip("the host refuses the checker 16 TiB of address space; see `ulimit -v`");
    arena->buffers = wr_pages(WR_MAX_BUFFERS * sizeof(wr_region));
    arena->arrays = wr_pages(BUFFER_SLOT / ARRAY_SLOT * sizeof(wr_region));
}

void wr_add_variables(void)
{
    set_up(&wr_the_arena.variables, WR_VARIABLES, wr_the_image.data,
           (size_t)(wr_the_image.end - wr_the_image.data));
}

static char *open_slot(size_t slot, size_t slot_bytes, size_t bytes)
{
    char *start = wr_the_arena.start + slot * slot_bytes + slot_bytes / 4;
    return bytes <= slot_bytes / 2 && !mprotect(start, bytes, PROT_READ | PROT_WRITE) ? start
                                                                                      : NULL;
}

/* A freed buffer's slot is taken again as late as can be, so that a use of it is still seen. */
wr_region *wr_new_buffer(size_t bytes)
{
    for (unsigned tried = 1; tried < WR_MAX_BUFFERS; tried++) {
        unsigned slot = 1 + buffer_count++ % (WR_MAX_BUFFERS - 1);
        if (wr_the_arena.buffers[slot].space == WR_BUFFER)
            continue;
        char *start = open_slot(slot, BUFFER_SLOT, bytes);
        return start ? set_up(&wr_the_arena.buffers[slot], WR_BUFFER, start, bytes) : NULL;
    }
    return NULL;
}

void wr_free_buffer(wr_region *buffer)
{
    madvise(buffer->start, buffer->bytes, MADV_DONTNEED);
    munmap(buffer->writes, shadow_bytes(buffer->words) + 1);
    buffer->space = WR_FREED;
    buffer->bytes = 0;
}

wr_region *wr_new_array(size_t bytes)
{
    size_t slot = FIRST_ARRAY + array_count++;
    char *start = array_count <= MAX_ARRAYS ? open_slot(slot, ARRAY_SLOT, bytes) : NULL;
    if (!start)
        return NULL;
    wr_region *array = set_up(&wr_the_arena.arrays[slot], WR_SHARED, start, bytes);
    array->starts_unwritten = true;
    return array;
}

/* Those that no checked block wrote may have been written by the others alone. */
void wr_mark_incomplete(void)
{
    for (unsigned slot = 1; slot < WR_MAX_BUFFERS; slot++) {
        wr_region *buffer = &wr_the_arena.buffers[slot];
        buffer->is_incomplete = buffer->is_changed || buffer->is_workspace;
    }
    wr_the_arena.variables.is_incomplete = wr_the_arena.variables.is_changed;
}

uint64_t wr_hash_written(const wr_region *region)
{
    uint64_t hash = 0;
    for (size_t word = 0; word < region->words; word++) {
        wr_record whole = region->writes[word];
        for (size_t at = 4 * word; whole && at < 4 * word + 4; at++)
            if ((whole & WR_IS_SPLIT ? region->writes[region->words + at] : whole) & WR_WRITTEN)
                hash = (hash ^ hash >> 29 ^ at << 8 ^ (uint8_t)region->start[at]) *
                       0x9E3779B97F4A7C15u;
    }
    return hash;
}

wr_words wr_name_item(const wr_region *region, const void *address, size_t size)
{
    wr_words name;
    char variable[96];
    size_t within;
    ptrdiff_t item_bytes = (ptrdiff_t)(region->item_bytes ? region->item_bytes : size ? size : 1);
    ptrdiff_t offset = (ptrdiff_t)((uintptr_t)address - (uintptr_t)region->start);
    ptrdiff_t item = (offset < 0 ? offset - item_bytes + 1 : offset) / item_bytes;
    if (region->space == WR_VARIABLES &&
        wr_variable_at(address, variable, sizeof variable, &within))
        snprintf(name.text, sizeof name.text, "item %zu of %s", within / (size_t)item_bytes,
                 variable);
    else if (region->space == WR_VARIABLES || region->space == WR_UNUSED)
        snprintf(name.text, sizeof name.text, "an address outside all buffers and arrays");
    else if (region->space != WR_SHARED || !region->item_bytes)
        snprintf(name.text, sizeof name.text, "item %td of %s", item, region->name);
    else if (item == 0 && region->bytes == region->item_bytes)
        snprintf(name.text, sizeof name.text, "%s in shared memory", region->name);
    else
        snprintf(name.text, sizeof name.text, "%s[%td] in shared memory", region->name, item);
    return name;
}
