/* Numbers the places in a kernel. They keep their numbers, and what is learnt of them, over all passes.
 * The kernel is compiled with frame pointers, and without optimization, so its code is in the order of
 * its source. */
#ifndef WR_SITES_H
#define WR_SITES_H

#include "runners/user_kernel/races/pass.h"

enum { WR_SITE_BITS = 16, WR_MAX_DEPTH = 16, WR_SITE_SLOTS = 2 << WR_SITE_BITS };

typedef struct wr_frame {
    const struct wr_frame *caller;
    uintptr_t returns_to;
} wr_frame;

/* In a function that the kernel calls. It is a copy, since a tail call would give up the frame itself. */
#define WR_FRAME                                                                                   \
    (&(const wr_frame){*(const wr_frame **)__builtin_frame_address(0),                             \
                       (uintptr_t)__builtin_return_address(0)})

typedef struct {
    uint32_t offsets[WR_MAX_DEPTH]; /* of return addresses, innermost first */
    unsigned depth;
    bool is_polling;   /* a thread has repeated this load until its value changed */
    bool precedes_cas; /* a thread has given what it loaded here to a CAS on the same word */
} wr_site_facts;

typedef struct {
    struct {
        uint64_t key;
        wr_site site;
    } slots[WR_SITE_SLOTS];
    wr_site_facts facts[1 << WR_SITE_BITS];
    unsigned count;
} wr_site_table;

extern wr_site_table *wr_sites;

wr_site wr_look_up_site(const wr_frame *frame, uint64_t key);
/* The site of the call that made this frame. It tells apart all paths of calls. */
wr_site wr_exact_site(const wr_frame *frame);

static inline uint64_t wr_extend_key(uint64_t key, const wr_frame *frame)
{
    return (key ^ frame->returns_to) * 0x9E3779B97F4A7C15u;
}

static inline size_t wr_slot_of(uint64_t key)
{
    return key >> (63 - WR_SITE_BITS);
}

/* The same for a thread of a kernel, by the three innermost calls. */
static inline wr_site wr_quick_site(const wr_frame *frame)
{
    uint64_t key = wr_extend_key(wr_extend_key(0, frame), frame->caller);
    key = wr_extend_key(key, frame->caller->caller);
    size_t slot = wr_slot_of(key);
    return wr_sites->slots[slot].key == key ? wr_sites->slots[slot].site
                                            : wr_look_up_site(frame, key);
}

/* Whether `a` comes before `b` in the source of the function in which their paths part. */
bool wr_site_precedes(wr_site a, wr_site b);
/* The first whose load is not known to be a poll, or the start of a CAS loop; NULL if there is none. */
const wr_suspect *wr_unexcused_suspect(void);
/* Copies a finding, with `file:line` for each site in it. */
void wr_spell_sites(char *text, size_t room, const char *finding);

#endif
