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
wmg_each(«struct», «    static_assert(sizeof(wmg_field(«type»)) == wmg_field(«bytes»), "a struct has another size");
»)m4_dnl
    reference(wmg_each(«argument», «WK_PASS(wmg_field(«type»), wk_at[m4_decr(wmg_item)])», «, »));
}
