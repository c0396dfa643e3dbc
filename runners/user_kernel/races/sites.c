#include "runners/user_kernel/races/sites.h"

#include <stdlib.h>
#include <string.h>

#include "runners/user_kernel/races/image.h"

wr_site_table *wr_sites;

static bool is_kernels(const wr_frame *frame)
{
    return frame->returns_to - (uintptr_t)wr_the_image.start <
           (size_t)(wr_the_image.end - wr_the_image.start);
}

wr_site wr_look_up_site(const wr_frame *frame, uint64_t key)
{
    size_t slot = wr_slot_of(key);
    for (; wr_sites->slots[slot].site; slot = (slot + 1) % WR_SITE_SLOTS)
        if (wr_sites->slots[slot].key == key)
            return wr_sites->slots[slot].site;
    if (wr_sites->count + 1 == 1 << WR_SITE_BITS)
        wr_give_up("it accesses memory in more than %u places", wr_sites->count);
    wr_site site = ++wr_sites->count;
    wr_site_facts *facts = &wr_sites->facts[site];
    for (; facts->depth < WR_MAX_DEPTH && is_kernels(frame); frame = frame->caller)
        facts->offsets[facts->depth++] =
            (uint32_t)(frame->returns_to - (uintptr_t)wr_the_image.start);
    wr_sites->slots[slot].key = key;
    return wr_sites->slots[slot].site = site;
}

wr_site wr_exact_site(const wr_frame *frame)
{
    uint64_t key = 1;
    unsigned depth = 0;
    for (const wr_frame *at = frame; depth < WR_MAX_DEPTH && is_kernels(at);
         at = at->caller, depth++)
        key = wr_extend_key(key, at);
    return wr_look_up_site(frame, key);
}

bool wr_site_precedes(wr_site a, wr_site b)
{
    const wr_site_facts *first = &wr_sites->facts[a], *second = &wr_sites->facts[b];
    for (unsigned i = first->depth, k = second->depth; i > 0 && k > 0; i--, k--)
        if (first->offsets[i - 1] != second->offsets[k - 1])
            return first->offsets[i - 1] < second->offsets[k - 1];
    return false;
}

const wr_suspect *wr_unexcused_suspect(void)
{
    for (unsigned i = 0; i < wr_the_suspects->count; i++) {
        const wr_suspect *suspect = &wr_the_suspects->list[i];
        const wr_site_facts *facts = &wr_sites->facts[suspect->load];
        if (!facts->is_polling && !facts->precedes_cas)
            return suspect;
    }
    return NULL;
}

void wr_spell_sites(char *text, size_t room, const char *finding)
{
    size_t used = 0;
    for (const char *at = finding; *at && used + 1 < room; at += *at != '\0') {
        if (*at != '\1') {
            text[used++] = *at;
            continue;
        }
        char *end;
        const wr_site_facts *facts = &wr_sites->facts[strtoul(at + 1, &end, 10)];
        wr_name_lines(text + used, room - used, facts->offsets, facts->depth);
        used += strlen(text + used);
        at = end;
    }
    text[used] = '\0';
}
