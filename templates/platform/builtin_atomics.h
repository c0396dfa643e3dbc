/* The atomics, for compilers that have them built in. Updates return the old value. A platform
 * defines WM_BUILTIN and its kin, and then includes this; compiled alone, it takes the cpu's. */
#ifndef WM_BUILTIN
#include "templates/platform/standalone.h"
#elif !defined(WM_BUILTIN_ATOMICS_H)
#define WM_BUILTIN_ATOMICS_H

WM_DEVICE int wm_update_order(wm_order order)
{
    return order == WM_RELAXED   ? __ATOMIC_RELAXED
           : order == WM_ACQUIRE ? __ATOMIC_ACQUIRE
           : order == WM_RELEASE ? __ATOMIC_RELEASE
           : order == WM_ACQ_REL ? __ATOMIC_ACQ_REL
                                 : __ATOMIC_SEQ_CST;
}

WM_DEVICE int wm_load_order(wm_order order)
{
    return order == WM_SEQ_CST                          ? __ATOMIC_SEQ_CST
           : order == WM_RELAXED || order == WM_RELEASE ? __ATOMIC_RELAXED
                                                        : __ATOMIC_ACQUIRE;
}

WM_DEVICE int wm_store_order(wm_order order)
{
    return order == WM_SEQ_CST                          ? __ATOMIC_SEQ_CST
           : order == WM_RELAXED || order == WM_ACQUIRE ? __ATOMIC_RELAXED
                                                        : __ATOMIC_RELEASE;
}

/* clang-format off */
#define WM_DEFINE_UPDATE(type, name, update) \
    WM_DEVICE type name(type *word, type value, wm_order order) \
    { WM_BEFORE_ACCESS(); return update; }
#define WM_DEFINE_FETCH(type, name, builtin) \
    WM_DEFINE_UPDATE(type, name, WM_BUILTIN(builtin, word, value, wm_update_order(order)))
#define WM_DEFINE_ATOMICS(type, bits) \
    WM_DEVICE type wm_load##bits(const type *word, wm_order order) \
    { WM_BEFORE_ACCESS(); return WM_BUILTIN_LOAD(word, wm_load_order(order)); } \
    WM_DEVICE void wm_store##bits(type *word, type value, wm_order order) \
    { WM_BEFORE_ACCESS(); WM_BUILTIN_STORE(word, value, wm_store_order(order)); } \
    WM_DEVICE type wm_cas##bits(type *word, type expected, type value, wm_order order) \
    { \
        WM_BEFORE_ACCESS(); \
        WM_BUILTIN_CAS(word, &expected, value, wm_update_order(order), wm_load_order(order)); \
        return expected; \
    } \
    WM_DEFINE_FETCH(type, wm_add##bits, fetch_add) \
    WM_DEFINE_FETCH(type, wm_or##bits, fetch_or) \
    WM_DEFINE_FETCH(type, wm_and##bits, fetch_and) \
    WM_DEFINE_UPDATE(type, wm_max##bits, WM_BUILTIN_MAX(word, value, wm_update_order(order))) \
    WM_DEFINE_UPDATE(type, wm_exchange##bits, \
                     WM_BUILTIN_EXCHANGE(word, value, wm_update_order(order)))

WM_DEFINE_ATOMICS(uint32_t, 32)
WM_DEFINE_ATOMICS(uint64_t, 64)
/* clang-format on */

WM_DEVICE wm_pair wm_load_words(const wm_pair *pair, wm_order order)
{
    wm_pair value;
    value.low = wm_load64(&pair->low, WM_RELAXED);
    value.high = wm_load64(&pair->high, order);
    return value;
}

WM_DEVICE void wm_store_words(wm_pair *pair, wm_pair value, wm_order order)
{
    wm_store64(&pair->high, value.high, order);
    wm_store64(&pair->low, value.low, WM_RELAXED);
}

#endif
