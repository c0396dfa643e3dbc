#include "runners/user_kernel/races/bounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runners/user_kernel/races/image.h"

enum { PAGE_BITS = 12, KNOWN_PAGES = 1024 };

static char bad_index[WR_TEXT];

void wr_find_stray(const wr_region *region, const void *address, size_t size, bool writes,
                   const wr_frame *frame)
{
    size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    size_t item_bytes = region->item_bytes ? region->item_bytes : size <= 16 ? size : 1;
    const char *verb = writes ? "writes" : "reads";
    wr_site site = wr_exact_site(frame);
    wr_words who = wr_name_self();
    if (offset < region->bytes && size <= region->bytes - offset)
        wr_find("write to an input: %s writes %s at " WR_AT "; declare that with inout()", who.text,
                wr_name_item(region, address, item_bytes).text, site);
    const char *first_outside = offset < region->bytes ? region->start + region->bytes : address;
    wr_words item = wr_name_item(region, first_outside, item_bytes);
    if (region->space == WR_FREED)
        wr_find("use of freed memory: %s %s %s at " WR_AT, who.text, verb, item.text, site);
    if (region->space == WR_UNUSED)
        wr_find("out of bounds: %s %s %s at " WR_AT, who.text, verb, item.text, site);
    wr_find("out of bounds: %s %s %s, which has %zu items, at " WR_AT, who.text, verb, item.text,
            region->bytes / item_bytes, site);
}

void wr_check_mapped(const void *address, size_t size, bool writes, const wr_frame *frame)
{
    static uintptr_t known[KNOWN_PAGES];
    uintptr_t page = (uintptr_t)address >> PAGE_BITS;
    if (known[page % KNOWN_PAGES] == page + 1)
        return;
    char *start = (char *)address - (uintptr_t)address % (uintptr_t)sysconf(_SC_PAGESIZE);
    if (msync(start, 1, MS_ASYNC) != 0)
        wr_find_stray(&(wr_region){0}, address, size, writes, frame);
    known[page % KNOWN_PAGES] = page + 1;
}

/* A thread's own arrays are in registers on a GPU, where they have no alignment. */
void wr_check_aligned(const void *address, size_t alignment, const wr_frame *frame)
{
    const wr_region *region = wr_region_near(address);
    alignment = alignment < 16 ? alignment : 16;
    if (region && wr_self && (uintptr_t)address % alignment)
        wr_find("misaligned access: %s needs %s to be aligned to %zu bytes at " WR_AT,
                wr_name_self().text, wr_name_item(region, address, alignment).text, alignment,
                wr_exact_site(frame));
}

/* The compiler also complains of `&array[index]`, which accesses nothing. */
static bool may_take_address(const char *path, unsigned line)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t room = 0;
    while (file && line > 0 && getline(&text, &room, file) > 0)
        line--;
    bool may = line > 0 || !text;
    for (const char *at = may ? "" : text; (at = strchr(at, '&')); at += strspn(at, "&"))
        may |= at[1] != '&' && at[1] != ' ' && at[1] != '=';
    free(text);
    if (file)
        fclose(file);
    return may;
}

void wr_note_bad_index(const char *file, unsigned line, const char *array_type, int64_t index,
                       const wr_frame *frame)
{
    static bool is_excused[1 << WR_SITE_BITS];
    if (!wr_self || bad_index[0])
        return;
    wr_site site = wr_quick_site(frame);
    is_excused[site] = is_excused[site] || strstr(array_type, "][") || !wr_is_users_file(file) ||
                       may_take_address(file, line);
    if (!is_excused[site])
        snprintf(bad_index, sizeof bad_index,
                 "out of bounds: %s takes item %" PRId64 " of an array of the type %s at " WR_AT,
                 wr_name_self().text, index, array_type, site);
}

void wr_settle_index(void)
{
    if (bad_index[0])
        wr_find("%s", bad_index);
}
