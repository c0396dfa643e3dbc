#include "runners/user_kernel/problem/operands.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"

const char *wk_setting(const char *format, ...)
{
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return wm_has(name) ? wm_text(name) : NULL;
}

static long double number(const char *start, const char *field, long double otherwise)
{
    const char *text = wk_setting("%s%s", start, field);
    return text ? strtold(text, NULL) : otherwise;
}

static wk_role role_named(const char *name)
{
    static const char *const ROLES[] = {"scalar", "input", "output", "inout", "constant"};
    for (size_t role = 0; role < sizeof ROLES / sizeof *ROLES; role++)
        if (strcmp(name, ROLES[role]) == 0)
            return (wk_role)role;
    wm_crash("an argument has the unknown role %s", name);
}

/* Lua's integers are signed, so the upper half of u64 arrives as negative numbers. */
static long double bound(const char *start, const char *field, wm_type type)
{
    long double value = number(start, field, 0);
    return type.is_float ? (double)value : value < 0 && !type.is_signed ? value + 0x1p64L : value;
}

static wk_operand operand_at(const char *start)
{
    wk_operand operand = {
        .place = (unsigned)number(start, "place", 0),
        .member = wk_setting("%smember", start),
        .offset = (size_t)number(start, "offset", 0),
        .room = (size_t)number(start, "room", sizeof(uint64_t)),
        .is_null = number(start, "is_null", 0) != 0,
        .is_bool = number(start, "is_bool", 0) != 0,
        .role = role_named(wk_setting("%srole", start)),
        .type = wm_type_named(wk_setting("%stype", start)),
        .count = (size_t)number(start, "count", 1),
        .may_race = number(start, "may_race", 0) != 0,
        .content_key = wk_setting("%scontent", start),
        .file = {wk_setting("%sfile", start), (size_t)number(start, "file_offset", 0)},
        .is_stated = number(start, "stated", 0) != 0,
        .seed = (uint64_t)number(start, "seed", 0),
        .is_result = number(start, "result", 0) != 0,
        .tolerance = (double)number(start, "tolerance", 0),
        .absolute = (double)number(start, "absolute", -1),
        .expected = {wk_setting("%sexpected", start), (size_t)number(start, "expected_offset", 0)},
    };
    operand.bytes = operand.count * operand.type.bytes;
    operand.min = bound(start, "min", operand.type);
    operand.max = bound(start, "max", operand.type);
    return operand;
}

const wk_operands *wk_operands_of(const char *prefix)
{
    wk_operands *all = wm_host_alloc(sizeof *all);
    for (; wk_setting("%sarg.%u.role", prefix, all->count + 1); all->count++) {
        char start[64];
        snprintf(start, sizeof start, "%sarg.%u.", prefix, all->count + 1);
        size_t result = (size_t)number(start, "result", 0);
        if (all->count == WK_MAX_OPERANDS || result > WK_MAX_OPERANDS)
            wm_crash("there are more buffers and values than the limit of %d", WK_MAX_OPERANDS);
        wk_operand *operand = &all->list[all->count];
        *operand = operand_at(start);
        all->buffer_bytes += wk_is_buffer(operand) ? operand->bytes : 0;
        if (result > 0) {
            all->results[result - 1] = operand;
            all->result_count++;
        }
    }
    return all;
}

wk_name wk_name_of(const wk_operand *operand)
{
    wk_name name;
    if (operand->member)
        snprintf(name.text, sizeof name.text, "member %s of argument %u", operand->member,
                 operand->place);
    else
        snprintf(name.text, sizeof name.text, "argument %u", operand->place);
    return name;
}
