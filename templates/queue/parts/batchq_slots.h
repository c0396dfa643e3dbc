/* BatchQ's slots, in the layout that WQ_WIDE selects. */
#ifndef WQ_BATCHQ_SLOTS_H
#define WQ_BATCHQ_SLOTS_H

#include "templates/queue/parts/batchq_gates.h"
#include "templates/queue/parts/batchq_shares.h"
#if WQ_WIDE
#include "templates/queue/parts/batchq_wide.h"
#else
#include "templates/queue/parts/batchq_compact.h"
#endif

#endif
