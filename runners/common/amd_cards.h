/* What HIP does not report about AMD's cards, by their targets, such as "gfx942". */
#ifndef WM_AMD_CARDS_H
#define WM_AMD_CARDS_H

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* The digits of a target are hexadecimal: gfx90a gives 0x90a. */
static inline unsigned long wm_gfx_number(const char *arch)
{
    return strncmp(arch, "gfx", 3) == 0 ? strtoul(arch + 3, NULL, 16) : 0;
}

/* The largest Infinity Cache of any card with this target, or 0. It lies behind the L2, which is
 * all that HIP's l2CacheSize counts. A target newer than these is taken to have the largest. */
static inline size_t wm_infinity_cache_bytes(const char *arch)
{
    static const struct {
        unsigned long first, last;
        size_t mebibytes;
    } CACHES[] = {
        {0x940, 0x9ff, 256},  {0x1030, 0x1030, 128}, {0x1031, 0x1031, 96}, {0x1032, 0x1032, 32},
        {0x1034, 0x1034, 16}, {0x1100, 0x1100, 96},  {0x1101, 0x1101, 64}, {0x1102, 0x1102, 32},
        {0x1151, 0x1151, 32}, {0x1200, 0x1200, 32},  {0x1201, 0x1201, 64}, {0x1202, 0xffff, 256},
    };
    unsigned long number = wm_gfx_number(arch);
    for (size_t i = 0; i < sizeof CACHES / sizeof *CACHES; i++)
        if (number >= CACHES[i].first && number <= CACHES[i].last)
            return CACHES[i].mebibytes << 20;
    return 0;
}

#endif
