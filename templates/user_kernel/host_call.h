/* How a generated source calls a user's host function, in C or in C++. WK_PASS(type, address) is the
 * argument at that address. */
#ifndef WK_HOST_CALL_H
#define WK_HOST_CALL_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#ifndef __cplusplus

#define WK_HOST_ENTRY __attribute__((visibility("default")))
#define WK_PASS(type, address) (*(type *)(address))

#else

#include <type_traits>

/* As in C, a void * suits any pointer, and the signedness of what one points to does not matter. */
template <class Item, class Wanted> constexpr bool wk_suits()
{
    if constexpr (std::is_void_v<Item> || std::is_void_v<Wanted>)
        return true;
    else if constexpr (std::is_arithmetic_v<Wanted>)
        return sizeof(Item) == sizeof(Wanted) &&
               std::is_floating_point_v<Item> == std::is_floating_point_v<Wanted>;
    else
        return sizeof(Wanted) % sizeof(Item) == 0;
}

template <class Item> struct wk_pointer {
    Item *items;
    template <class Wanted, class = std::enable_if_t<wk_suits<Item, Wanted>()>>
    operator Wanted *() const
    {
        return (Wanted *)items;
    }
};

template <class T> auto wk_pass(void *address)
{
    if constexpr (std::is_pointer_v<T>)
        return wk_pointer<std::remove_pointer_t<T>>{*(T *)address};
    else
        return *(T *)address;
}

#define WK_HOST_ENTRY extern "C" __attribute__((visibility("default")))
#define WK_PASS(type, address) wk_pass<type>(address)

#endif
#endif
