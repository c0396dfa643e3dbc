wmg_banner
#include "templates/reduce/module.h"
#include "templates/platform/device.h"

m4_include(«templates/types/constants.m4»)m4_dnl
wmg_constant(«WR_OPERATION», «op_name»)
/* A floating sum, as opposed to an operation that can be done on integer keys. */
wmg_constant(«WR_REAL_SUM», «real_sum»)

wmg_insert(«templates/types/item.h»)
wmg_insert(«templates/reduce/parts/operand.h»)

wmg_backend

wmg_insert(«templates/reduce/harness/kernels.h»)
