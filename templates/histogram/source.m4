wmg_banner
#include "templates/histogram/module.h"
#include "templates/platform/device.h"

m4_include(«templates/types/constants.m4»)m4_dnl
wmg_constant(«WH_CHANNELS», «channels»)
wmg_constant(«WH_ACTIVE», «active_channels»)
wmg_optional(«WH_BLOCK_SIZE», «block_size»)
wmg_optional(«WH_ITEMS», «items_per_thread»)

wmg_insert(«templates/types/item.h»)

wmg_backend
