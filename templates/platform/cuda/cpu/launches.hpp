/* Launches from host code. The rewriter turns `kernel<<<configuration>>>(arguments)` into
 *
 *     wk_launcher(address_of, call, configuration)(arguments)
 *
 * where the first lambda gives the kernel's address, if its name alone tells that, and the second calls it.
 */
#pragma once
#include <utility>

#include "templates/platform/cuda/cpu/runtime.hpp"

struct wk_configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    bool is_cooperative;

    template <class Body> cudaError_t run(Body body) const
    {
        uint64_t threads = (uint64_t)block.x * block.y * block.z;
        if (!threads || threads > 1024 || block.z > 64 || !grid.x || !grid.y || !grid.z ||
            grid.x > INT_MAX || grid.y > 65535 || grid.z > 65535)
            return wk_fail(cudaErrorInvalidConfiguration);
        if (shared_bytes > wm_cpu_device()->shared_bytes)
            return wk_fail(cudaErrorInvalidValue);
        wm_grid_3d shape = {
            {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, !is_cooperative};
        WK_IF_CHECKED(wr_use_stream(stream));
        wm_cpu_run([](const void *called) { (*(const Body *)called)(); }, &shape, &body);
        return cudaSuccess;
    }
};

struct wk_take_address {
    template <class... P> auto operator()(void (*kernel)(P...)) const
    {
        return kernel;
    }
};

/* Arguments that need the parameters' types, such as 0 for a pointer, suit only the first operator. */
template <class Call, class... P> struct wk_launch_of {
    wk_configuration configuration;
    Call call;

    void operator()(P... arguments) const
    {
        configuration.run([&] { call(arguments...); });
    }
    template <class... A, class = std::enable_if_t<sizeof...(A) != sizeof...(P)>>
    void operator()(A... arguments) const
    {
        configuration.run([&] { call(arguments...); });
    }
};

template <class Call, class... P> wk_launch_of<Call, P...> wk_typed_launch(void (*)(P...));

template <class AddressOf, class Call>
auto wk_launcher(AddressOf address_of, Call call, dim3 grid, dim3 block, size_t shared_bytes = 0,
                 cudaStream_t stream = 0)
{
    wk_configuration configuration = {grid, block, shared_bytes, stream, false};
    if constexpr (std::is_invocable_v<AddressOf, wk_take_address>)
        return decltype(wk_typed_launch<Call>(address_of(wk_take_address()))){configuration, call};
    else
        return wk_launch_of<Call>{configuration, call};
}

/* The rewriter passes host code's casts to void * through this, which remembers each kernel's type. */
struct wk_untyped {
    struct kernel {
        const void *address;
        void (*call)(const void *address, void **arguments);
        kernel *next;
    };
    static inline kernel *kernels;
    void *pointer;

    static kernel *find(const void *address)
    {
        kernel *at = kernels;
        while (at && at->address != address)
            at = at->next;
        return at;
    }
    template <class... P, size_t... AT>
    static void call(void (*typed)(P...), void **arguments, std::index_sequence<AT...>)
    {
        typed(*(P *)arguments[AT]...);
    }
    template <class... P> wk_untyped(void (*typed)(P...)) : pointer((void *)typed)
    {
        auto thunk = [](const void *address, void **arguments) {
            call((void (*)(P...))address, arguments, std::index_sequence_for<P...>());
        };
        if (!find(pointer))
            kernels = new kernel{pointer, thunk, kernels};
    }
    template <class T> wk_untyped(T value) : pointer((void *)value) {}
    operator void *() const
    {
        return pointer;
    }
};

inline cudaError_t wk_launch_untyped(wk_untyped address, wk_configuration configuration,
                                     void **arguments)
{
    const wk_untyped::kernel *found = wk_untyped::find(address.pointer);
    if (!found)
        return wk_fail(cudaErrorInvalidDeviceFunction);
    return configuration.run([=] { found->call(found->address, arguments); });
}

/* clang-format off */
inline cudaError_t cudaLaunchKernel(wk_untyped kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0, cudaStream_t stream = 0)
{ return wk_launch_untyped(kernel, {grid, block, shared_bytes, stream, false}, arguments); }
inline cudaError_t cudaLaunchCooperativeKernel(wk_untyped kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0, cudaStream_t stream = 0)
{ return wk_launch_untyped(kernel, {grid, block, shared_bytes, stream, true}, arguments); }
/* clang-format on */
