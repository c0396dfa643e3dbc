/* Tells whether device memory has changed since a launch began. */
#ifndef WM_SNAPSHOT_H
#define WM_SNAPSHOT_H

#include <stdbool.h>
#include <stddef.h>

/* Includes a block in later snapshots. Blocks are excluded in the opposite order. */
void wm_snapshot_include(const void *memory, size_t bytes);
void wm_snapshot_exclude_latest(void);
void wm_snapshot_take(void);
/* Whether these bytes are as in the last snapshot. False if it does not include them. */
bool wm_snapshot_matches(const void *address, size_t size);

#endif
