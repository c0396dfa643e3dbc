/* Copies of a device buffer that launches take in turn, so that none finds its data in the cache. */
#ifndef WM_ROTATION_H
#define WM_ROTATION_H

#include <stddef.h>

typedef struct {
    char *first;
    size_t stride, copies;
} wm_rotation;

/* The size of the last cache before memory: the L2, or an Infinity Cache behind it. */
size_t wm_last_cache_bytes(void);
/* How many copies keep the cache cold if each launch reads this many bytes. */
size_t wm_cold_copies(size_t bytes);
/* Each copy holds `content`, or zeros if that is NULL. */
wm_rotation wm_rotation_new(size_t copies, size_t bytes, const void *content);
/* Gives every copy what the first holds. */
void wm_rotation_spread(wm_rotation rotation);

static inline void *wm_copy_for(const wm_rotation *rotation, size_t turn)
{
    return rotation->first + turn % rotation->copies * rotation->stride;
}

#endif
