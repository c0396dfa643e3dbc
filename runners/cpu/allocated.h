#ifndef WM_ALLOCATED_H
#define WM_ALLOCATED_H

#include "runners/common/point.h"

/* Passes on what malloc() or its kin returned, or ends the run if that is NULL. */
static inline void *wm_allocated(void *block)
{
    if (!block)
        wm_crash("the host is out of memory");
    return block;
}

#endif
