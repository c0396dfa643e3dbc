#include "runners/user_kernel/arguments.h"

#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/files.h"

enum { GRAIN = 1 << 16, ALIGNMENT = 64 };

const char *wk_setting(const wk_argument *argument, const char *name)
{
    char full[32];
    snprintf(full, sizeof full, "k.%u.%s", argument->place, name);
    return wm_has(full) ? wm_text(full) : NULL;
}

/* `is` holds ROLE:TYPE:COUNT, and for a checked buffer :RELATIVE:ABSOLUTE. */
static void describe(wk_argument *argument, const char *is)
{
    static const char *const ROLES[] = {"scalar:", "input:", "output:", "inout:", "constant:"};
    while (strncmp(is, ROLES[argument->role], strlen(ROLES[argument->role])) != 0)
        if (argument->role++ == WK_CONSTANT)
            wm_crash("argument %u has an unknown role: %s", argument->place, is);
    const char *type = is + strlen(ROLES[argument->role]);
    char *rest;
    argument->is_bfloat = *type == 'b';
    type += argument->is_bfloat;
    unsigned bytes = (unsigned)strtoul(type + 1, &rest, 10) / 8;
    argument->type = (wm_type){"", bytes, *type == 'i', *type == 'f'};
    argument->count = strtoull(rest + 1, &rest, 10);
    argument->bytes = argument->count * bytes;
    argument->is_checked = *rest != '\0';
    if (argument->is_checked) {
        argument->relative = strtod(rest + 1, &rest);
        argument->absolute = strtod(rest + 1, NULL);
    }
}

wk_arguments wk_arguments_of_point(void)
{
    wk_arguments all = {0};
    for (; all.count < WK_MAX_ARGUMENTS; all.count++) {
        wk_argument *argument = &all.list[all.count];
        argument->place = all.count + 1;
        const char *is = wk_setting(argument, "is");
        if (!is)
            break;
        describe(argument, is);
        argument->offset = all.checked_bytes;
        all.buffer_bytes += wk_is_buffer(argument) ? argument->bytes : 0;
        if (argument->is_checked)
            all.checked_bytes += (argument->bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return all;
}

static const wm_type F32 = {"f32", 4, false, true};

double wk_real(const wk_argument *argument, uint64_t bits)
{
    return argument->is_bfloat ? wm_real_of(F32, bits << 16) : wm_real_of(argument->type, bits);
}

static uint64_t bits_of_real(const wk_argument *argument, double value)
{
    if (!argument->is_bfloat)
        return wm_bits_of_real(argument->type, value);
    uint64_t bits = wm_bits_of_real(F32, value);
    return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

/* Items from `low` to `high`. */
typedef struct {
    const wk_argument *argument;
    void *content;
    uint64_t seed;
    uint64_t low, choices; /* of integers; 0 choices stands for 2^64 */
    double real_low, span;
} filling;

static size_t fill_slice(const void *context, size_t first, size_t end)
{
    const filling *fill = context;
    wm_type type = fill->argument->type;
    for (size_t i = first; i < end; i++) {
        uint64_t bits = wm_noise(fill->seed + i);
        if (type.is_float)
            bits = bits_of_real(fill->argument,
                                fill->real_low + fill->span * 0x1p-53 * (double)(bits >> 11));
        else if (fill->choices)
            bits = fill->low + bits % fill->choices;
        wm_set_item(type, fill->content, i, bits);
    }
    return end;
}

void wk_read_items(const wk_argument *argument, const char *setting, void *content)
{
    char *path;
    size_t offset = strtoull(setting, &path, 10), bytes = 0, mark = wm_mark();
    const char *file = wk_map(++path, &bytes);
    if (!file || bytes < offset + argument->bytes)
        wm_crash("cannot read %zu items from %s", argument->count, path);
    memcpy(content, file + offset, argument->bytes);
    wm_release_to(mark);
}

void wk_fill(const wk_argument *argument, void *content)
{
    const char *file = wk_setting(argument, "file"), *range = wk_setting(argument, "range");
    if (file) {
        wk_read_items(argument, file, content);
    } else if (!range) {
        memset(content, wk_poison(argument), argument->bytes);
    } else { /* SEED:LOW:HIGH */
        char *rest;
        filling fill = {argument, content, .seed = wm_noise(strtoull(range, &rest, 10))};
        if (argument->type.is_float) {
            fill.real_low = strtod(rest + 1, &rest);
            double high = strtod(rest + 1, NULL);
            fill.span = high > fill.real_low ? high - fill.real_low : 0;
        } else {
            fill.low = strtoull(rest + 1, &rest, 10);
            fill.choices = strtoull(rest + 1, NULL, 10) - fill.low + 1;
        }
        wm_in_slices(fill_slice, &fill, argument->count, GRAIN);
    }
}
