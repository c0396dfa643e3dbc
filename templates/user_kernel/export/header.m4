m4_include(«templates/user_kernel/macros.m4»)m4_dnl
/* The tuned wmg_value(«name»), exported by wavemill.
 *
 * wmg_value(«name»)_tuned takes the arguments of wmg_value(«entry»), and then a stream. It calls the variant that
 * won at the nearest measured size, on this device or else on the first that was measured.
 * Scratch buffers were zeros before each call that was checked.
 *
wmg_each(«note», « * wmg_field(«text»)
»)m4_dnl
 */
#pragma once

#include "templates/user_kernel/export/call.hpp"

#wavemill variants

typedef wavemill_signature<decltype(wmg_value(«main»)::wk_entry)> wmg_value(«name»)_tuned_signature;

static inline wmg_value(«name»)_tuned_signature::result wmg_value(«name»)_tuned(
wmg_each(«argument», «    wmg_value(«name»)_tuned_signature::parameter<wmg_field(«index»)> wk_«»wmg_item,
»)    wavemill_stream wk_stream = 0)
{
m4_ifelse(wmg_value(«device_count»), 1, «    int wk_device = 0;
», «    static const char *const wk_devices[] = {wmg_each(«device», «wmg_field(«name»)», «, »)};
    int wk_device = wavemill_device_among<wmg_value(«name»)_tuned_signature>(wk_devices);
»)m4_dnl
    int wk_variant = -1;
wmg_each(«device», «    if (wk_device == m4_decr(wmg_item))
        wk_variant = wmg_field(«choice»);
»)m4_dnl
wmg_each(«call», «    if (wk_variant == wmg_field(«number»))
        return wavemill_call<wmg_value(«name»)_tuned_signature::result, wavemill_signature<decltype(wmg_field(«namespace»)::wk_entry)>>(
            [](auto... wk_all) { return wmg_field(«namespace»)::wk_call(wk_all...); },
            std::make_index_sequence<wmg_field(«count»)>(), wk_stream, wmg_field(«arguments»));
»)m4_dnl
    fputs("wavemill: every variant of wmg_value(«name») has failed at some size, and this one was not measured\n", stderr);
    abort();
}
