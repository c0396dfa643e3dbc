/* How a generated source hands a user's host function to the runner. It takes the place of entry.hpp,
 * with the same macros. */
#pragma once

#include <exception>
#include <stdio.h>
#include <string.h>
#include <type_traits>
#include <utility>

#include "templates/user_kernel/module.h"
#include "templates/user_kernel/signature.hpp"

#ifdef __HIP__
#define WK_RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define WK_RUNTIME(name) cuda##name
#endif

static char wk_failure[400];

static inline int wk_fail(const char *wk_doing, WK_RUNTIME(Error_t) wk_error)
{
    snprintf(wk_failure, sizeof wk_failure, "%s: %s", wk_doing,
             WK_RUNTIME(GetErrorString)(wk_error));
    bool wk_is_too_large = wk_error == WK_RUNTIME(ErrorInvalidConfiguration) ||
                           wk_error == WK_RUNTIME(ErrorLaunchOutOfResources) ||
                           wk_error == WK_RUNTIME(ErrorCooperativeLaunchTooLarge);
    return wk_is_too_large ? WK_PAST_A_LIMIT : WK_FAILED;
}

/* An int or an enum is a status, as in the runtime and its libraries. Any other value is not. */
template <class R> static int wk_judge(R wk_answer)
{
    if constexpr (std::is_same_v<R, WK_RUNTIME(Error_t)>) {
        return wk_answer == WK_RUNTIME(Success) ? 0 : wk_fail("it returns an error", wk_answer);
    } else if constexpr (std::is_same_v<R, bool>) {
        snprintf(wk_failure, sizeof wk_failure, "it returns false");
        return wk_answer ? 0 : WK_FAILED;
    } else if constexpr (std::is_enum_v<R> || std::is_same_v<R, int>) {
        snprintf(wk_failure, sizeof wk_failure, "it returns the status %d", (int)wk_answer);
        return (int)wk_answer == 0 ? 0 : WK_FAILED;
    }
    return 0;
}

template <class Call, class... A> int wk_call_with(Call wk_function, A &&...wk_arguments)
{
    int wk_status = 0;
    try {
        if constexpr (std::is_void_v<decltype(wk_function(wk_arguments...))>)
            wk_function(wk_arguments...);
        else
            wk_status = wk_judge(wk_function(wk_arguments...));
    } catch (const std::exception &wk_thrown) {
        snprintf(wk_failure, sizeof wk_failure, "it throws: %s", wk_thrown.what());
        return WK_FAILED;
    }
    WK_RUNTIME(Error_t) wk_error = WK_RUNTIME(GetLastError)();
    return wk_error != WK_RUNTIME(Success) ? wk_fail("a call or a launch in it fails", wk_error)
                                           : wk_status;
}

/* Parameters after the arguments and the stream must have defaults. */
template <class Signature, class Call, size_t... AT>
int wk_call_host(Call wk_function, void **wk_at, void *wk_stream, std::index_sequence<AT...>)
{
#ifdef WK_CHECKED
    /* A caller's stream may not wait for the default one, so a launch that forgets it is a race. */
    wk_stream = wk_new_queue(false);
#endif
    if constexpr (std::is_same_v<wk_parameter<sizeof...(AT), Signature>, WK_RUNTIME(Stream_t)>)
        return wk_call_with(wk_function, *(wk_parameter<AT, Signature> *)wk_at[AT]...,
                            (WK_RUNTIME(Stream_t))wk_stream);
    else
        return wk_call_with(wk_function, *(wk_parameter<AT, Signature> *)wk_at[AT]...);
}

static inline int wk_copy_to_constant(void *wk_symbol, const void *wk_content, size_t wk_bytes)
{
#if defined(__NVCC__) || defined(__HIP__)
    WK_RUNTIME(Error_t)
    wk_error = WK_RUNTIME(MemcpyToSymbol)((const void *)wk_symbol, wk_content, wk_bytes, 0,
                                          WK_RUNTIME(MemcpyHostToDevice));
    return wk_error == WK_RUNTIME(Success) ? 0 : wk_fail("setting a constant", wk_error);
#else
    memcpy(wk_symbol, wk_content, wk_bytes);
    return 0;
#endif
}

#define WK_BEGIN(wk_count, ...)                                                                    \
    static int wk_host(void **wk_at, void *wk_stream)                                              \
    {                                                                                              \
        auto wk_function = [](auto &...wk_each) { return __VA_ARGS__(wk_each...); };               \
        return wk_call_host<wk_signature>(wk_function, wk_at, wk_stream,                           \
                                          std::make_index_sequence<wk_count>());                   \
    }                                                                                              \
    extern "C" __attribute__((__visibility__("default"))) void wm_module(wk_module *wk_filled)     \
    {                                                                                              \
        wk_fill_host(wk_filled, wk_host);
#define WK_CONSTANT(wk_place, wk_name) wk_note_constant(wk_filled, wk_place, &wk_name);
#define WK_END }

static inline void wk_fill_host(wk_module *wk_filled, int (*wk_function)(void **, void *))
{
    wk_filled->host = wk_function;
    wk_filled->copy_to_constant = wk_copy_to_constant;
    wk_filled->failure = wk_failure;
}

inline void wk_note_constant(wk_module *wk_filled, int wk_place, const volatile void *wk_variable)
{
    wk_filled->constants[wk_place] = (void *)wk_variable;
}
