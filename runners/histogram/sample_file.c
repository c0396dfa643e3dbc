#include "runners/histogram/sample_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/histogram/number.h"

enum { SHOWN_CHARACTERS = 60, MOST_DIMENSIONS = 64 };

typedef struct {
    unsigned char *bytes; /* with room for one more */
    size_t size;
} contents;

/* Reads to the end rather than asking for a size, so that pipes work too. */
static contents read_all(const char *path, const char *name)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        wm_blame_host("cannot read %s: %s", name, strerror(errno));
    contents all = {NULL, 0};
    for (size_t room = 1 << 16; !all.bytes || !feof(file); room *= 2) {
        unsigned char *grown = realloc(all.bytes, room + 1);
        if (!grown)
            wm_blame_host("the host is out of memory reading %s", name);
        all.bytes = grown;
        all.size += fread(all.bytes + all.size, 1, room - all.size, file);
        if (ferror(file))
            wm_blame_host("cannot read %s: %s", name, strerror(errno));
    }
    fclose(file);
    wm_defer(free, all.bytes);
    return all;
}

static wh_samples read_raw(const char *path, const char *name, wm_type type)
{
    contents all = read_all(path, name);
    if (all.size % type.bytes != 0)
        wm_blame_host("%s has %zu bytes, which is not a multiple of %u, the size of one %s", name,
                      all.size, type.bytes, type.name);
    return (wh_samples){all.bytes, all.size / type.bytes};
}

/* The extents of an array in Fortran's order, or else its count as the only one. */
static size_t read_shape(size_t count, size_t extents[MOST_DIMENSIONS])
{
    extents[0] = count;
    if (!wm_has("file_fortran_shape"))
        return 1;
    size_t dimensions = 0;
    char *end;
    for (const char *at = wm_text("file_fortran_shape"); *at && dimensions < MOST_DIMENSIONS;
         at = end + (*end != '\0'))
        extents[dimensions++] = strtoull(at, &end, 10);
    return dimensions;
}

/* Gives the items in C's order, and in the host's byte order. */
static wh_samples read_array(const char *path, const char *name, wm_type type)
{
    contents all = read_all(path, name);
    size_t offset = wm_number("file_offset"), count = wm_number("file_count");
    if (all.size < offset + count * type.bytes)
        wm_blame_host("%s is cut short: it should hold %zu items", name, count);
    size_t extents[MOST_DIMENSIONS], dimensions = read_shape(count, extents);
    bool swapped = wm_is("file_order", "big") != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    if (dimensions == 1 && !swapped)
        return (wh_samples){memmove(all.bytes, all.bytes + offset, count * type.bytes), count};
    unsigned char *items = wm_host_alloc(count * type.bytes);
    for (size_t stored = 0; stored < count; stored++) {
        size_t place = 0;
        for (size_t d = 0, rest = stored; d < dimensions; rest /= extents[d++])
            place = place * extents[d] + rest % extents[d];
        const unsigned char *item = all.bytes + offset + stored * type.bytes;
        for (size_t byte = 0; byte < type.bytes; byte++)
            items[place * type.bytes + byte] = item[swapped ? type.bytes - 1 - byte : byte];
    }
    return (wh_samples){items, count};
}

/* By way of text that loses nothing, so that the rules are those for a text file. */
static wh_samples convert(wh_samples given, const char *name, wm_type from, wm_type to)
{
    if (strcmp(from.name, to.name) == 0)
        return given;
    void *items = wm_host_alloc(given.count * to.bytes);
    for (size_t i = 0; i < given.count; i++) {
        wm_u128 item = wm_item(from, given.items, i), bits;
        char exact[WH_MAX_DIGITS];
        double real = from.is_float ? wm_real_of(from, item) : 0;
        if (!from.is_float)
            snprintf(exact, sizeof exact, "%s", wm_show(from, item).text);
        else
            snprintf(exact, sizeof exact,
                     to.is_float           ? "%a"
                     : real == floor(real) ? "%.0f"
                                           : "%.17g",
                     real);
        const char *problem = wh_parse_sample(to, exact, &bits);
        if (problem)
            wm_blame_host("%s holds %s, and as %s its element %zu, %s, %s", name, from.name,
                          to.name, i, wm_show(from, item).text, problem);
        wm_set_item(to, items, i, bits);
    }
    return (wh_samples){items, given.count};
}

/* Makes a string of the text, in place. Each byte that a message could not show becomes a question mark. */
static char *plain_text(contents text)
{
    for (unsigned char *at = text.bytes; at < text.bytes + text.size; at++)
        if ((*at < ' ' || *at > '~') && *at != '\t' && *at != '\n')
            *at = '?';
    text.bytes[text.size] = '\0';
    return (char *)text.bytes;
}

static wh_samples read_lines(const char *path, const char *name, wm_type type)
{
    char *rest = plain_text(read_all(path, name));
    size_t lines = 1;
    for (const char *c = rest; *c; c++)
        lines += *c == '\n';
    wh_samples samples = {wm_host_alloc(lines * type.bytes), 0};
    for (size_t number = 1; rest; number++) {
        const char *cell = strsep(&rest, "\n");
        if (!*cell)
            continue;
        wm_u128 bits;
        const char *problem = wh_parse_sample(type, cell, &bits);
        if (problem)
            wm_blame_host("%s:%zu: the %s sample \"%.*s\" on line %zu %s%s", name, number,
                          type.name, SHOWN_CHARACTERS, cell, number, problem,
                          strchr(cell, '?') ? "; a file of raw samples must be named *.bin"
                          : number == 1     ? "; a table must be named *.csv, or be given a column"
                                            : "");
        wm_set_item(type, samples.items, samples.count++, bits);
    }
    return samples;
}

static wh_samples read_pixels(const char *path, const char *name, wm_type type)
{
    contents all = read_all(path, name);
    wh_samples samples = {wm_host_alloc((all.size / 2 + 1) * type.bytes), 0};
    char *rest = plain_text(all);
    for (char *word; (word = strtok_r(rest, " \n", &rest));) {
        wm_u128 bits;
        const char *problem = wh_parse_sample(type, word, &bits);
        if (problem)
            wm_blame_host("%s: as %s, pixel %zu, %s, %s", name, type.name, samples.count, word,
                          problem);
        wm_set_item(type, samples.items, samples.count++, bits);
    }
    return samples;
}

wh_samples wh_read_samples(wm_type type, size_t channels)
{
    const char *path = wm_text("file"), *name = wm_text("file_name");
    wh_samples samples;
    if (wm_is("file_form", "array")) {
        wm_type stored = wm_type_named(wm_text("file_type"));
        samples = convert(read_array(path, name, stored), name, stored, type);
    } else if (wm_is("file_form", "lines")) {
        samples = read_lines(path, name, type);
    } else if (wm_is("file_form", "pixels")) {
        samples = read_pixels(path, name, type);
    } else {
        samples = read_raw(path, name, type);
    }
    if (samples.count % channels != 0)
        wm_blame_host("%s has %zu samples, which is not a multiple of %zu channels", name,
                      samples.count, channels);
    return samples;
}
