m4_include(«templates/user_kernel/macros.m4»)m4_dnl
wmg_banner
#include "templates/user_kernel/host_call.h"

#define main wk_unused_main
wmg_parameters
#include "wmg_value(«template»)"

#include "templates/user_kernel/strict_calls.h"

/* It gets the addresses of the four lists: the results that were found and expected, and their counts. */
WK_HOST_ENTRY int wk_call_compare(void **wk_at)
{
wmg_blame(«compare»)
    return compare(WK_PASS(void *, wk_at[0]), WK_PASS(void *, wk_at[1])m4_ifelse(wmg_value(«takes_counts»), 1,
        «, WK_PASS(size_t *, wk_at[2]), WK_PASS(size_t *, wk_at[3])»)) != 0;
}
