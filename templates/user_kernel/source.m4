m4_include(«templates/user_kernel/macros.m4»)m4_dnl
wmg_banner
#include "templates/user_kernel/entry.hpp"

wmg_parameters
wmg_each(«param», «WK_NOTE(wmg_item, wmg_field(«name»))
»)
#include "wmg_value(«template»)"

wmg_each(«param», «#ifdef wmg_field(«name»)
wmg_blame(«params»)
static_assert(WK_IS_AS_NOTED(wmg_item, wmg_field(«name»)), "wavemill: the file defines wmg_field(«name») itself; put #ifndef wmg_field(«name») around that");
#endif
»)m4_dnl
wmg_blame(«name»)
typedef decltype(wk_signature_of(wmg_value(«entry»))) wk_signature;
wmg_blame(«args»)
static_assert(wk_signature::wk_count <= wmg_value(«count»), "wavemill: args gives wmg_value(«counted»), but the kernel takes more");
static_assert(wk_signature::wk_count >= wmg_value(«count»), "wavemill: args gives wmg_value(«counted»), but the kernel takes fewer");
wmg_each(«check», «static_assert(wmg_field(«condition»), "wavemill: wmg_field(«complaint»)");
»)m4_dnl
WK_BEGIN(wmg_value(«entry»))
wmg_each(«constant», «WK_CONSTANT(wmg_field(«place»), wmg_field(«name»))
»)m4_dnl
WK_END
