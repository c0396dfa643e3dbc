/* How a generated source hands a user's kernel to the runner:
 *
 *     WK_BEGIN(kernel) WK_CONSTANT(place, variable)... WK_END
 *
 * These expand under the user's macros, so all their own names start with wk_. */
#pragma once

#include "templates/user_kernel/signature.hpp"

#ifdef __NVCC__

/* runners/user_kernel/nvidia/cubin.h follows these pointers to the mangled names. */
#define WK_BEGIN(...) __device__ const void *wk_kernel = (const void *)__VA_ARGS__;
#define WK_CONSTANT(wk_place, wk_name) __device__ const void *wk_constant_##wk_place = &wk_name;
#define WK_END

#else

#include "templates/user_kernel/module.h"

inline void wk_set_constant(wk_module *module, int place, const volatile void *variable)
{
    module->constants[place] = (void *)variable;
}

#ifdef __HIP__
template <auto KERNEL> void wk_set_kernel(wk_module *module)
{
    module->kernel = (wm_kernel)KERNEL;
}
#else
#include <utility>

#include "templates/platform/cuda/cpu/language.hpp"

template <class... P, size_t... AT>
void wk_call(void (*kernel)(P...), void *const *addresses, std::index_sequence<AT...>)
{
    kernel(*(P *)addresses[AT]...);
}

template <auto KERNEL> void wk_entry(const void *addresses)
{
    constexpr int count = decltype(wk_signature_of(KERNEL))::wk_count;
    wk_call(KERNEL, (void *const *)addresses, std::make_index_sequence<count>());
}

template <auto KERNEL> void wk_set_kernel(wk_module *module)
{
    module->kernel = (wm_kernel)wk_entry<KERNEL>;
}
#endif

#define WK_BEGIN(...)                                                                              \
    extern "C" __attribute__((__visibility__("default"))) void wm_module(wk_module *wk_filled)     \
    {                                                                                              \
        wk_set_kernel<(__VA_ARGS__)>(wk_filled);
#define WK_CONSTANT(wk_place, wk_name) wk_set_constant(wk_filled, wk_place, &wk_name);
#define WK_END }

#endif
