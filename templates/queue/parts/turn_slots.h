/* The slots of a turn ring, in the layout that WQ_WIDE selects. */
#ifndef WQ_TURN_SLOTS_H
#define WQ_TURN_SLOTS_H

#include "templates/platform/device.h"
#include "templates/queue/parts/standalone.h"
#if WQ_WIDE
#include "templates/queue/parts/turn_slots_wide.h"
#else
#include "templates/queue/parts/turn_slots_compact.h"
#endif

#endif
