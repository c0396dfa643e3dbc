m4_include(«templates/user_kernel/macros.m4»)m4_dnl
wmg_banner
#include "templates/user_kernel/host_call.h"

#define main wk_unused_main
wmg_parameters
#include "wmg_value(«template»)"

#include "templates/user_kernel/strict_calls.h"

/* It gets the address of each argument. */
WK_HOST_ENTRY void wk_call_reference(void **wk_at)
{
wmg_blame(«reference»)
    reference(wmg_each(«argument», «WK_PASS(wmg_field(«type»), wk_at[m4_decr(wmg_item)])», «, »));
}
