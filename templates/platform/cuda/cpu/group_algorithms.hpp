/* Reductions and scans over a tile, or over lanes that have come together. */
#pragma once
#include "templates/platform/cuda/cpu/groups.hpp"

/* clang-format off */
namespace wk_groups {
template <class T> struct plus { T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { T operator()(T a, T b) const { return a ^ b; } };

template <class T, class Combine> T inclusive_scan(const wk_team &group, T value, Combine combine)
{
    for (unsigned by = 1, rank = group.thread_rank(); by < group.size(); by *= 2) {
        T before = group.shfl_up(value, by);
        value = rank >= by ? (T)combine(before, value) : value;
    }
    return value;
}

template <class T, class Combine> T exclusive_scan(const wk_team &group, T value, Combine combine)
{
    T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? before : T();
}

template <class T> T inclusive_scan(const wk_team &group, T value) { return inclusive_scan(group, value, plus<T>()); }
template <class T> T exclusive_scan(const wk_team &group, T value) { return exclusive_scan(group, value, plus<T>()); }
template <class T, class Combine> T reduce(const wk_team &group, T value, Combine combine) { return group.shfl(inclusive_scan(group, value, combine), group.size() - 1); }

template <class Group, class Function, class... Arguments> void invoke_one(const Group &group, Function function, Arguments... arguments)
{
    if (group.thread_rank() == 0)
        function(arguments...);
}
template <class Function, class... Arguments> auto invoke_one_broadcast(const wk_team &group, Function function, Arguments... arguments)
{
    typedef decltype(function(arguments...)) Result;
    return group.shfl(group.thread_rank() == 0 ? function(arguments...) : Result(), 0);
}
}
/* clang-format on */
