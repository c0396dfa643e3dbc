/* A problem's buffers and scalars, as gen/kernel/request.lua gives them. */
#ifndef WK_OPERANDS_H
#define WK_OPERANDS_H

#include "runners/streaming/types.h"

enum { WK_MAX_OPERANDS = 128 };

typedef enum { WK_SCALAR, WK_INPUT, WK_OUTPUT, WK_INOUT, WK_CONSTANT } wk_role;

/* Items in a file. */
typedef struct {
    const char *path; /* NULL if there is none */
    size_t offset;
} wk_stored;

typedef struct {
    unsigned place; /* in `args`, from 1 */
    /* In a struct: its number there, such as "2" or "2.1", where it starts, and the argument's size. */
    const char *member;
    size_t offset, room;
    bool is_null, is_bool; /* of a scalar */
    wk_role role;
    wm_type type;
    size_t count, bytes;
    bool may_race; /* the block says that threads race on it on purpose */

    /* What it holds before a launch, unless it is an output: a file, or items from `min` to `max`. */
    const char *content_key;
    wk_stored file;
    long double min, max;
    bool is_stated; /* the block gives that range */
    uint64_t seed;

    /* Of a result: an output or an inout that is checked. */
    bool is_result;
    double tolerance, absolute; /* a negative `absolute` is not given */
    wk_stored expected;
} wk_operand;

typedef struct {
    wk_operand list[WK_MAX_OPERANDS]; /* in the order of `args` */
    unsigned count;
    const wk_operand *results[WK_MAX_OPERANDS]; /* in the problem's order */
    unsigned result_count;
    size_t buffer_bytes;
} wk_operands;

/* Those whose settings start with `prefix`. They last until the point ends. */
const wk_operands *wk_operands_of(const char *prefix);
/* The setting that the format names; NULL if there is none. */
const char *wk_setting(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline bool wk_is_buffer(const wk_operand *operand)
{
    return operand->role != WK_SCALAR && operand->role != WK_CONSTANT;
}

static inline bool wk_is_zeroed(const wk_operand *operand)
{
    return operand->role != WK_OUTPUT && !operand->file.path && operand->min == 0 &&
           operand->max == 0;
}

/* Whether it is a buffer that starts with anything but poison or zeros. */
static inline bool wk_has_content(const wk_operand *operand)
{
    return wk_is_buffer(operand) && operand->role != WK_OUTPUT && !wk_is_zeroed(operand);
}

/* What every byte of an output holds before the launch: a NaN, or an unlikely integer. */
static inline int wk_poison(const wk_operand *operand)
{
    return operand->type.is_float ? 0xFF : 0xA5;
}

static inline uint64_t wk_poisoned_item(const wk_operand *operand)
{
    uint64_t bits = 0;
    memset(&bits, wk_poison(operand), operand->type.bytes);
    return bits;
}

static inline uint64_t wk_item(const wk_operand *operand, const void *items, size_t index)
{
    return (uint64_t)wm_item(operand->type, items, index);
}

/* An integer's value, exactly. */
static inline long double wk_integer(const wk_operand *operand, uint64_t bits)
{
    uint64_t sign = operand->type.is_signed ? (uint64_t)wm_sign_bit(operand->type) : 0;
    return (long double)(bits ^ sign) - (long double)sign;
}

static inline double wk_value(const wk_operand *operand, uint64_t bits)
{
    return operand->type.is_float ? wm_real_of(operand->type, bits)
                                  : (double)wk_integer(operand, bits);
}

typedef struct {
    char text[96];
} wk_name;
/* Such as "argument 2". */
wk_name wk_name_of(const wk_operand *operand);

#endif
