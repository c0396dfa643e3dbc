/* What a generated source holds the matrix's `args` against the kernel with. It includes no system
 * header, since every point compiles it. */
#pragma once

#if !defined(__CUDACC__) && !defined(__HIP__)
#include "templates/platform/cuda/cpu/vectors.hpp"
#endif

template <class... wk_types> struct wk_list {
    static constexpr int wk_count = sizeof...(wk_types);
};

template <class T> struct wk_is {
    typedef T type;
};
/* A host function may take a reference where a kernel takes a value. */
template <class T> struct wk_value_of : wk_is<T> {
};
template <class T> struct wk_value_of<const T &> : wk_is<T> {
};
template <class R, class... P>
wk_list<typename wk_value_of<P>::type...> wk_signature_of(R (*)(P...));

template <int AT, class List> struct wk_at : wk_is<void> {
};
template <class P, class... Rest> struct wk_at<0, wk_list<P, Rest...>> : wk_is<P> {
};
template <int AT, class P, class... Rest>
struct wk_at<AT, wk_list<P, Rest...>> : wk_at<AT - 1, wk_list<Rest...>> {
};
template <int AT, class List> using wk_parameter = typename wk_at<AT, List>::type;

/* What a buffer's elements or a value are. Of a class only the size is known, unless it is a vector
 * of floats; vectors of integers are how kernels move any bytes. */
struct wk_item {
    enum { POINTER, ANY, CLASS, INTEGER, FLOAT } kind;
    unsigned long long bytes;

    constexpr bool is(bool is_float, unsigned size) const
    {
        if (kind == CLASS)
            return bytes % size == 0;
        return kind == ANY || (kind == (is_float ? FLOAT : INTEGER) && bytes == size);
    }
};

/* clang-format off */
template <class T> struct wk_traits {
    static constexpr wk_item item = {__is_class(T) || __is_union(T) ? wk_item::CLASS : wk_item::INTEGER, sizeof(T)};
};
template <class T> struct wk_traits<T *> { static constexpr wk_item item = {wk_item::POINTER, 8}; };
template <class T> struct wk_traits<const T> : wk_traits<T> {};
template <class T> struct wk_traits<volatile T> : wk_traits<T> {};
template <class T> struct wk_traits<const volatile T> : wk_traits<T> {};
template <class T, decltype(sizeof 0) N> struct wk_traits<T[N]> : wk_traits<T> {};
template <class T, decltype(sizeof 0) N> struct wk_traits<const T[N]> : wk_traits<T> {};
template <> struct wk_traits<void> { static constexpr wk_item item = {wk_item::ANY, 0}; };
template <> struct wk_traits<float> { static constexpr wk_item item = {wk_item::FLOAT, 4}; };
template <> struct wk_traits<double> { static constexpr wk_item item = {wk_item::FLOAT, 8}; };
#ifdef __HIP__
template <> struct wk_traits<_Float16> { static constexpr wk_item item = {wk_item::FLOAT, 2}; };
#endif
#define WK_VECTOR_OF(name, T)                                                                      \
    template <> struct wk_traits<name##2> : wk_traits<T> {};                                       \
    template <> struct wk_traits<name##3> : wk_traits<T> {};                                       \
    template <> struct wk_traits<name##4> : wk_traits<T> {};
WK_VECTOR_OF(float, float)
WK_VECTOR_OF(double, double)

template <class T> struct wk_buffer { static constexpr bool fits(bool, unsigned, bool) { return false; } };
template <class T> struct wk_buffer<T *> {
    static constexpr bool fits(bool is_float, unsigned size, bool) { return wk_traits<T>::item.is(is_float, size); }
};
template <class T> struct wk_buffer<const T *> {
    static constexpr bool fits(bool is_float, unsigned size, bool is_written) { return !is_written && wk_buffer<T *>::fits(is_float, size, false); }
};
template <class T> struct wk_buffer<T *__restrict__> : wk_buffer<T *> {};
template <class T> struct wk_size { static constexpr auto bytes = sizeof(T); };
template <> struct wk_size<void> { static constexpr auto bytes = 0; };
/* clang-format on */

template <class P, bool IS_FLOAT, unsigned SIZE> constexpr bool wk_takes_buffer(bool is_written)
{
    return wk_buffer<P>::fits(IS_FLOAT, SIZE, is_written);
}

template <class P, bool IS_FLOAT, unsigned SIZE> constexpr bool wk_takes_value()
{
    return wk_size<P>::bytes == SIZE && wk_traits<P>::item.is(IS_FLOAT, SIZE);
}

template <class P> constexpr bool wk_takes_null()
{
    return wk_traits<P>::item.kind == wk_item::POINTER;
}

/* Each of these stands for one member of a struct, and converts to the types that it suits. */
/* clang-format off */
template <bool> struct wk_if {};
template <> struct wk_if<true> { typedef int type; };
template <bool IS_FLOAT, unsigned SIZE> struct wk_a_value {
    template <class T> static constexpr bool suits() { return wk_takes_value<T, IS_FLOAT, SIZE>(); }
};
template <bool IS_FLOAT, unsigned SIZE, bool IS_WRITTEN> struct wk_a_buffer {
    template <class T> static constexpr bool suits() { return wk_takes_buffer<T, IS_FLOAT, SIZE>(IS_WRITTEN); }
};
struct wk_a_null { template <class T> static constexpr bool suits() { return wk_takes_null<T>(); } };
struct wk_anything { template <class T> static constexpr bool suits() { return true; } };

/* The deleted conversion keeps the members of an inner struct from being given without their braces. */
template <class Kind> struct wk_member {
    template <class T, typename wk_if<Kind::template suits<T>()>::type = 0> operator T() const;
    template <class T, typename wk_if<!Kind::template suits<T>() && __is_class(T)>::type = 0> operator T() const = delete;
};
template <class T, class... Members> auto wk_try(int, Members... wk_each) -> wk_is<decltype(T{wk_each...})> *;
template <class T, class... Members> char wk_try(long, Members...);
template <class T, class... Kinds> constexpr bool wk_lists = sizeof(wk_try<T>(0, wk_member<Kinds>()...)) > 1;

/* Of a class with constructors, only the size can be checked. ALIGNMENT is 0 for a whole argument. */
template <unsigned BYTES, unsigned ALIGNMENT, class... Kinds> struct wk_a_struct {
    template <class T> static constexpr bool suits()
    {
        if constexpr (!__is_class(T))
            return false;
        else if constexpr (sizeof(T) != BYTES || (ALIGNMENT && alignof(T) != ALIGNMENT))
            return false;
        else if constexpr (__is_aggregate(T))
            return wk_lists<T, Kinds...> && !wk_lists<T, Kinds..., wk_anything>;
        else
            return true;
    }
};
template <class Kind, class P> constexpr bool wk_suits() { return Kind::template suits<P>(); }
/* clang-format on */

template <class Variable, bool IS_FLOAT, unsigned SIZE>
constexpr bool wk_holds(unsigned long long count)
{
    return sizeof(Variable) >= count * SIZE && wk_traits<Variable>::item.is(IS_FLOAT, SIZE);
}

constexpr bool wk_are_alike(const char *a, const char *b)
{
    return *a == *b && (!*a || wk_are_alike(a + 1, b + 1));
}

/* A file that defines a parameter itself would make all points one. */
#define WK_TEXT(...) #__VA_ARGS__
#define WK_NOTE(number, ...) constexpr const char *wk_noted_##number = WK_TEXT(__VA_ARGS__);
#define WK_IS_AS_NOTED(number, ...) wk_are_alike(wk_noted_##number, WK_TEXT(__VA_ARGS__))
