/* What every exported host function shares. */
#ifndef WAVEMILL_EXPORTED_CALL
#define WAVEMILL_EXPORTED_CALL

#ifdef __HIP__
#include <hip/hip_runtime.h>
typedef hipStream_t wavemill_stream;
#else
#include <cuda_runtime.h>
typedef cudaStream_t wavemill_stream;
#endif

#include <atomic>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tuple>
#include <type_traits>

template <class Function> struct wavemill_signature;
template <class R, class... P> struct wavemill_signature<R (*const)(P...)> {
    typedef R result;
    template <size_t AT>
    using parameter = std::decay_t<std::tuple_element_t<AT, std::tuple<P..., void>>>;
};
template <class R, class... P>
struct wavemill_signature<R (*const)(P...) noexcept> : wavemill_signature<R (*const)(P...)> {
};

/* Each variant has its own copy of the file's types, so a struct passes by its bytes. */
template <class To, class From> To wavemill_pass(const From &from)
{
    if constexpr (std::is_class_v<From> && std::is_class_v<To> && !std::is_same_v<To, From>) {
        static_assert(sizeof(To) == sizeof(From), "the variants' structs differ in size");
        To to;
        memcpy((void *)&to, &from, sizeof to);
        return to;
    } else {
        return (To)from;
    }
}

/* Calls a variant, with the stream if it takes one, and gives its status as an R. */
template <class R, class Signature, class Call, size_t... AT, class... A>
R wavemill_call(Call call, std::index_sequence<AT...>, wavemill_stream stream, A... arguments)
{
    auto finish = [&](auto... last) {
        return call(wavemill_pass<typename Signature::template parameter<AT>>(arguments)...,
                    last...);
    };
    auto run = [&] {
        if constexpr (std::is_same_v<typename Signature::template parameter<sizeof...(A)>,
                                     wavemill_stream>) {
            return finish(stream);
        } else {
            if (stream) {
                fputs("wavemill: the winner for this size takes no stream\n", stderr);
                abort();
            }
            return finish();
        }
    };
    if constexpr (std::is_void_v<R> || std::is_void_v<decltype(run())>) {
        run();
        if constexpr (std::is_same_v<R, bool>)
            return true;
        else
            return R();
    } else {
        return (R)run();
    }
}

/* The place of the current device's name in the list; 0 if it is not there. */
template <class Tag, size_t COUNT> int wavemill_device_among(const char *const (&names)[COUNT])
{
    static std::atomic<int> known[64]; /* each place, plus 1 */
    int device = 0, place = 0;
#ifdef __HIP__
    hipDeviceProp_t card;
    bool is_new = hipGetDevice(&device) == hipSuccess && !(device < 64 && known[device]);
    is_new = is_new && hipGetDeviceProperties(&card, device) == hipSuccess;
#else
    cudaDeviceProp card;
    bool is_new = cudaGetDevice(&device) == cudaSuccess && !(device < 64 && known[device]);
    is_new = is_new && cudaGetDeviceProperties(&card, device) == cudaSuccess;
#endif
    if (!is_new)
        return device < 64 && known[device] ? known[device] - 1 : 0;
    for (size_t i = 0; i < COUNT; i++)
        place = strcmp(names[i], card.name) == 0 ? (int)i : place;
    if (device < 64)
        known[device] = place + 1;
    return place;
}

#endif
