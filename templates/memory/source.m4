m4_divert(-1)
wmg_each_block(MACRO) calls MACRO(SIZE) for each block size of this source.
m4_define(«wmg_each», «$1(«$2»)m4_ifelse($#, 2, «», «wmg_each(«$1», m4_shift(m4_shift($@)))»)»)
m4_define(«wmg_each_block», «wmg_expect(«$0», 1, $#)wmg_each(«$1», wmg_value_block_sizes)»)

m4_define(«wmg_kernel», «
WM_KERNEL($1) wk_block_of_$1(wk_args args)
{
    wk_process_tile(&args, $1);
}
WM_ENTRY(wk_block_of_$1, wk_args);
»)
m4_define(«wmg_offer», «
    wk_offer(module, $1, WM_ENTRY_OF(wk_block_of_$1));»)
m4_divert(0)m4_dnl
wmg_banner
#include "templates/memory/module.h"
#include "templates/platform/device.h"

m4_ifelse(wmg_value(«backend»), «copy», «wmg_backend», «m4_dnl
m4_include(«templates/types/constants.m4»)m4_dnl
wmg_constant(«WK_ITEMS», «items_per_thread»)
wmg_constant(«WK_OPERATION», «operation_name»)

wmg_insert(«templates/types/item.h»)
wmg_insert(«templates/memory/parts/tile.h»)

wmg_backend

wmg_insert(«templates/memory/harness/scan.h»)
wmg_insert(«templates/memory/harness/operations.h»)
wmg_each_block(«wmg_kernel»)
WM_EXPORT void wm_module(wk_module *module)
{wmg_each_block(«wmg_offer»)
}»)
