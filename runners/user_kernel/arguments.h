/* A kernel's arguments, as gen/kernel/launch.lua passes them, and their values. */
#ifndef WK_ARGUMENTS_H
#define WK_ARGUMENTS_H

#include "runners/streaming/types.h"
#include "templates/user_kernel/module.h"

typedef enum { WK_SCALAR, WK_INPUT, WK_OUTPUT, WK_INOUT, WK_CONSTANT } wk_role;

typedef struct {
    unsigned place; /* in `args`, from 1 */
    wk_role role;
    wm_type type;
    bool is_bfloat;
    size_t count, bytes;
    bool is_checked;
    double relative, absolute; /* the tolerance; a negative `absolute` follows from the values */
    size_t offset;             /* of a checked buffer, among all the checked ones */
} wk_argument;

typedef struct {
    wk_argument list[WK_MAX_ARGUMENTS];
    unsigned count;
    size_t buffer_bytes, checked_bytes;
} wk_arguments;

wk_arguments wk_arguments_of_point(void);
/* One of an argument's settings; NULL if it has none of that name. */
const char *wk_setting(const wk_argument *argument, const char *name);

static inline bool wk_is_buffer(const wk_argument *argument)
{
    return argument->role != WK_SCALAR && argument->role != WK_CONSTANT;
}

/* What every byte of an output holds before the launch: a NaN, or an unlikely integer. */
static inline int wk_poison(const wk_argument *argument)
{
    return argument->type.is_float ? 0xFF : 0xA5;
}

double wk_real(const wk_argument *argument, uint64_t bits);
/* Makes the content that the argument has before the launch. */
void wk_fill(const wk_argument *argument, void *content);
/* Copies its items from the file that a setting `OFFSET:PATH` names. */
void wk_read_items(const wk_argument *argument, const char *setting, void *content);

#endif
