/* Which threads produce and which consume. */
#ifndef WM_HARNESS_ROLES_H
#define WM_HARNESS_ROLES_H

#include "templates/queue/harness/tally.h"

/* The number that decides whether this thread produces or consumes. The kernels of block calls have
 * no register to spare for a rotation. */
WM_DEVICE unsigned wm_role_thread(const wm_queue_args *args, wm_queue_api api)
{
    if (api == WM_API_BLOCK)
        return wm_thread();
    unsigned block = wm_block();
    if (block < args->rotating_blocks) {
        block += args->rotation;
        block -= block < args->rotating_blocks ? 0 : args->rotating_blocks;
    }
    return block * WQ_BLOCK_SIZE + wm_thread_in_block();
}

#endif
