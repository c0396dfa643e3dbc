#include "runners/histogram/sample_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "runners/common/point.h"
#include "runners/histogram/number.h"

enum { SHOWN_CHARACTERS = 60, END_OF_FILE_MARK = 0x1A };

typedef struct {
    unsigned char *bytes; /* with room for one more */
    size_t size;
} contents;

/* Reads to the end rather than asking for a size, so that pipes work too. */
static contents read_all(const char *path, const char *name)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        wm_crash("cannot read %s: %s", name, strerror(errno));
    contents all = {NULL, 0};
    for (size_t room = 1 << 16; !all.bytes || !feof(file); room *= 2) {
        unsigned char *grown = realloc(all.bytes, room + 1);
        if (!grown)
            wm_crash("the host is out of memory reading %s", name);
        all.bytes = grown;
        all.size += fread(all.bytes + all.size, 1, room - all.size, file);
        if (ferror(file))
            wm_crash("cannot read %s: %s", name, strerror(errno));
    }
    fclose(file);
    wm_defer(free, all.bytes);
    return all;
}

static wh_samples read_raw(const char *path, const char *name, wm_type type)
{
    contents all = read_all(path, name);
    if (all.size % type.bytes != 0)
        wm_crash("%s has %zu bytes, which is no multiple of %u, the size of one %s", name, all.size,
                 type.bytes, type.name);
    return (wh_samples){all.bytes, all.size / type.bytes};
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
            wm_crash("%s holds %s, and as %s its element %zu, %s, %s", name, from.name, to.name, i,
                     wm_show(from, item).text, problem);
        wm_set_item(to, items, i, bits);
    }
    return (wh_samples){items, given.count};
}

/* Rewrites UTF-8 text in place as a string of ASCII. Word processors and spreadsheets have spaces
 * and a minus sign of their own; each other byte that is not ASCII becomes a question mark. */
static char *plain_text(contents text)
{
    static const struct {
        const char *typed;
        char plain;
    } SIGNS[] = {{"\u00A0", ' '}, {"\u202F", ' '}, {"\u200B", ' '}, {"\u2212", '-'}};
    char *plain = (char *)text.bytes, *end = plain;
    text.size -= text.size > 0 && text.bytes[text.size - 1] == END_OF_FILE_MARK;
    plain[text.size] = '\0';
    for (const char *at = plain; at < plain + text.size; at++) {
        bool printable = (*at >= ' ' && *at < 0x7F) || *at == '\t' || *at == '\n';
        char character = (char)(printable ? *at : '?');
        for (size_t i = 0; character == '?' && i < sizeof SIGNS / sizeof *SIGNS; i++) {
            if (strncmp(at, SIGNS[i].typed, strlen(SIGNS[i].typed)) == 0) {
                character = SIGNS[i].plain;
                at += strlen(SIGNS[i].typed) - 1;
            }
        }
        *end++ = character;
    }
    *end = '\0';
    return plain;
}

/* Strips spaces, the empty cells that a spreadsheet adds on the right, and a cell's quotes. */
static char *cell_of(char *line)
{
    line += strspn(line, " \t");
    char *end = line + strlen(line);
    while (end > line && strchr(" \t,;", end[-1]))
        end--;
    *end = '\0';
    if (end - line < 2 || *line != '"' || end[-1] != '"')
        return line;
    for (end--; end > line + 1 && end[-1] == ' ';)
        end--;
    *end = '\0';
    return line + 1 + strspn(line + 1, " ");
}

static wh_samples read_lines(const char *path, const char *name, wm_type type)
{
    char *rest = plain_text(read_all(path, name));
    size_t lines = 1;
    for (const char *c = rest; *c; c++)
        lines += *c == '\n';
    wh_samples samples = {wm_host_alloc(lines * type.bytes), 0};
    for (size_t number = 1; rest; number++) {
        const char *cell = cell_of(strsep(&rest, "\n"));
        /* Without a space after it, # starts a spreadsheet's error value, such as #N/A. */
        if (!*cell || (*cell == '#' && (cell[1] == ' ' || !cell[1])))
            continue;
        wm_u128 bits;
        const char *problem = wh_parse_sample(type, cell, &bits);
        if (problem)
            wm_crash("%s:%zu: the %s sample \"%.*s\" on line %zu %s%s", name, number, type.name,
                     SHOWN_CHARACTERS, cell, number, problem,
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
            wm_crash("%s: as %s, pixel %zu, %s, %s", name, type.name, samples.count, word, problem);
        wm_set_item(type, samples.items, samples.count++, bits);
    }
    return samples;
}

wh_samples wh_read_samples(wm_type type, size_t channels)
{
    const char *path = wm_text("file"), *name = wm_text("file_name");
    wm_type stored = wm_has("file_type") ? wm_type_named(wm_text("file_type")) : type;
    wh_samples samples = wm_is("file_form", "lines") ? read_lines(path, name, type)
                         : wm_is("file_form", "pixels")
                             ? read_pixels(path, name, type)
                             : convert(read_raw(path, name, stored), name, stored, type);
    if (samples.count % channels != 0)
        wm_crash("%s has %zu samples, which is no multiple of %zu channels", name, samples.count,
                 channels);
    return samples;
}
