wmg_banner
#include "templates/platform/device.h"
#include "templates/worklist/module.h"

m4_include(«templates/worklist/constants.m4»)m4_dnl
wmg_constant(«WL_ITEM_BYTES», «item_bytes»)

wmg_backend

wmg_insert(«templates/worklist/parts/search.h»)
wmg_insert(«templates/worklist/harness/tasks.h»)
