/* What every exported host function shares. */
#ifndef WAVEMILL_EXPORTED_CALL
#define WAVEMILL_EXPORTED_CALL

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define WAVEMILL_RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define WAVEMILL_RUNTIME(name) cuda##name
#endif
typedef WAVEMILL_RUNTIME(Stream_t) wavemill_stream;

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

/* While it lives, work on the default stream takes the place of work on the given one. */
struct wavemill_detour {
    wavemill_stream stream;
    explicit wavemill_detour(wavemill_stream given) : stream(given)
    {
        order(stream, 0);
    }
    ~wavemill_detour()
    {
        order(0, stream);
    }
    /* An error stays with the runtime, for the caller's next check. */
    static void order(wavemill_stream earlier, wavemill_stream later)
    {
        WAVEMILL_RUNTIME(Event_t) event;
        if (earlier == later ||
            WAVEMILL_RUNTIME(EventCreateWithFlags)(&event, WAVEMILL_RUNTIME(EventDisableTiming)))
            return;
        (void)WAVEMILL_RUNTIME(EventRecord)(event, earlier);
        (void)WAVEMILL_RUNTIME(StreamWaitEvent)(later, event, 0);
        (void)WAVEMILL_RUNTIME(EventDestroy)(event);
    }
};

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
            wavemill_detour detour(stream);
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
#else
    cudaDeviceProp card;
#endif
    bool is_new = !WAVEMILL_RUNTIME(GetDevice)(&device) && !(device < 64 && known[device]) &&
                  !WAVEMILL_RUNTIME(GetDeviceProperties)(&card, device);
    if (!is_new)
        return device < 64 && known[device] ? known[device] - 1 : 0;
    for (size_t i = 0; i < COUNT; i++)
        place = strcmp(names[i], card.name) == 0 ? (int)i : place;
    if (device < 64)
        known[device] = place + 1;
    return place;
}

#endif
