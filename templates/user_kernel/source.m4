m4_include(«templates/user_kernel/macros.m4»)m4_dnl
wmg_banner
#include "templates/user_kernel/m4_ifelse(wmg_value(«is_host»), 1, «host_»)entry.hpp"

m4_ifelse(wmg_value(«foreign_count»), 0, «», «#include "templates/user_kernel/other_vendor.hpp"
»)m4_dnl
wmg_each(«foreign», «#if defined(wmg_field(«vendor»)) && !defined(wmg_field(«name»))
#define wmg_field(«name») wmg_field(«own»)
#endif
»)m4_dnl
wmg_each(«unrolled», «constexpr int wmg_field(«name») = wmg_field(«value»); /* nvcc expands no macro in a #pragma */
»)m4_dnl
wmg_parameters
wmg_each(«param», «WK_NOTE(wmg_item, wmg_field(«name»))
»)
#ifdef WK_PRUNED
#include WK_PRUNED
#else
#include "wmg_value(«template»)"
#endif

wmg_each(«param», «#ifdef wmg_field(«name»)
wmg_blame(«params»)
static_assert(WK_IS_AS_NOTED(wmg_item, wmg_field(«name»)), "wavemill: the file defines wmg_field(«name») itself; put #ifndef wmg_field(«name») around that");
#endif
»)m4_dnl
wmg_blame(«entry»)
typedef decltype(wk_signature_of(wmg_value(«entry»))) wk_signature;
wmg_blame(«args»)
m4_ifelse(wmg_value(«is_host»), 1, «», «m4_dnl
static_assert(wk_signature::wk_count <= wmg_value(«count»), "wavemill: args gives wmg_value(«counted»), but the kernel takes more");
»)m4_dnl
static_assert(wk_signature::wk_count >= wmg_value(«count»), "wavemill: args gives wmg_value(«counted»), but wmg_value(«callee») takes fewer");
wmg_each(«check», «static_assert(wmg_field(«condition»), "wavemill: wmg_field(«complaint»)");
»)m4_dnl
WK_BEGIN(m4_ifelse(wmg_value(«is_host»), 1, «wmg_value(«count»), »)wmg_value(«entry»))
wmg_each(«constant», «WK_CONSTANT(wmg_field(«place»), wmg_field(«name»))
»)m4_dnl
WK_END
