/* Shifts and conversions as a GPU does them, where C++ leaves the result open. */
#pragma once

#include <type_traits>

/* The rewriter turns `a << n` into `a << wk_shift() << n`, and `a <<= n` into `a <<= wk_shift() = n`. */
template <class T> struct wk_shift_count {
    T count;
};
struct wk_shift {
    template <class T> constexpr wk_shift_count<T> operator=(T count) const
    {
        return {count};
    }
};
template <class T> struct wk_shifted {
    T value;
};

template <class A, class B>
constexpr bool wk_are_integers = std::is_integral_v<A> &&std::is_integral_v<B>;

/* clang-format off */
#define WK_SHIFT(op, too_far)                                                                      \
    template <class T, std::enable_if_t<!std::is_class_v<T>, int> = 0>                             \
    constexpr wk_shifted<T> operator op(T value, wk_shift) { return {value}; }                     \
    template <class T, std::enable_if_t<std::is_class_v<std::decay_t<T>>, int> = 0>                \
    constexpr wk_shifted<T &&> operator op(T &&value, wk_shift) { return {static_cast<T &&>(value)}; } \
    template <class T, class Count> constexpr decltype(auto) operator op(wk_shifted<T> left, Count count) \
    {                                                                                              \
        if constexpr (wk_are_integers<T, Count>) {                                                 \
            auto value = +left.value;                                                              \
            return decltype(value)((unsigned)count < 8 * sizeof value ? value op (unsigned)count : too_far); \
        } else {                                                                                   \
            return static_cast<T>(left.value) op count;                                            \
        }                                                                                          \
    }                                                                                              \
    template <class T, class Count> constexpr T operator op##=(T &&value, wk_shift_count<Count> by) \
    {                                                                                              \
        if constexpr (wk_are_integers<std::decay_t<T>, Count>)                                     \
            value = value op wk_shift() op by.count;                                               \
        else                                                                                       \
            value op##= by.count;                                                                  \
        return static_cast<T &&>(value);                                                           \
    }
WK_SHIFT(<<, 0)
WK_SHIFT(>>, value >> (8 * sizeof value - 1) >> 1)
/* clang-format on */

/* runners/cpu/arithmetic.c explains these. Clang saturates by a flag. */
#if defined(__x86_64__) && !defined(__clang__)
typedef int wk_saturates_by_handler;
__asm__(".macro wk_saturate_last operand, rest:vararg\n"
        ".ifb \\rest\n"
        "lea -136(%rsp), %rsp\n"
        "mov \\operand, (%rsp)\n"
        "call *wm_cpu_saturate@GOTPCREL(%rip)\n"
        "mov (%rsp), \\operand\n"
        "lea 136(%rsp), %rsp\n"
        ".else\n"
        "wk_saturate_last \\rest\n"
        ".endif\n"
        ".endm\n"
        ".macro wk_saturating name, plain\n"
        ".macro \\name operands:vararg\n"
        "\\plain \\operands\n"
        "wk_saturate_last \\operands\n"
        ".endm\n"
        ".endm\n"
        ".irp plain, cvttss2si, cvttsd2si, vcvttss2si, vcvttsd2si\n"
        "wk_saturating \\plain\\()l, \\plain\n"
        "wk_saturating \\plain\\()q, \\plain\n"
        ".endr\n");
#endif
