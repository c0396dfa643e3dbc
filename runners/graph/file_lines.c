#include "runners/graph/file_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FIRST_ROOM = 1 << 18, LONGEST_LINE_MIB = 256, WRITER_WAIT_MS = 2000, DOS_END_MARK = 0x1A };

void wm_lines_refuse(wm_lines *lines, const char *format, ...)
{
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    for (char *c = cause; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = *c == '\t' ? ' ' : '?';
    if (lines->number)
        snprintf(lines->problem, lines->problem_room, "%s:%zu: %s", lines->path, lines->number,
                 cause);
    else
        snprintf(lines->problem, lines->problem_room, "%s: %s", lines->path, cause);
    longjmp(lines->refused, 1);
}

void *wm_lines_resize(wm_lines *lines, void *array, size_t count, size_t size)
{
    void *resized = realloc(array, count * size);
    if (!resized)
        wm_lines_refuse(lines, "the host is out of memory");
    return resized;
}

/* Moves the unread bytes to the front, and fills the rest of the buffer. */
static void refill(wm_lines *lines)
{
    lines->filled -= lines->taken;
    memmove(lines->buffer, lines->buffer + lines->taken, lines->filled);
    lines->taken = 0;
    if (lines->filled == lines->room) {
        if (lines->room >= (size_t)LONGEST_LINE_MIB << 20)
            wm_lines_refuse(lines, "the line is longer than the limit of %d MiB", LONGEST_LINE_MIB);
        lines->room *= 2;
        lines->buffer = wm_lines_resize(lines, lines->buffer, lines->room + 1, 1);
    }
    while (lines->filled < lines->room && !lines->exhausted) {
        ssize_t got =
            read(lines->descriptor, lines->buffer + lines->filled, lines->room - lines->filled);
        if (got < 0 && errno != EINTR)
            wm_lines_refuse(lines, "%s", errno == EISDIR ? "this is a folder" : strerror(errno));
        lines->filled += got > 0 ? (size_t)got : 0;
        lines->exhausted = got == 0;
    }
}

static void refuse_other_contents(wm_lines *lines)
{
    static const struct {
        const char *start, *cause;
    } KINDS[] = {
        {"\x1F\x8B", "this is compressed with gzip; unpack it first"},
        {"BZh", "this is compressed with bzip2; unpack it first"},
        {"\3757zXZ", "this is compressed with xz; unpack it first"},
        {"\x28\xB5\x2F\xFD", "this is compressed with zstd; unpack it first"},
        {"PK\3\4", "this is a zip archive or a workbook; unpack it, or save it as text"},
        {"\xFF\xFE", "this is UTF-16 text; save it as UTF-8"},
        {"\xFE\xFF", "this is UTF-16 text; save it as UTF-8"},
    };
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        size_t length = strlen(KINDS[i].start);
        if (lines->filled >= length && memcmp(lines->buffer, KINDS[i].start, length) == 0)
            wm_lines_refuse(lines, "%s", KINDS[i].cause);
    }
}

void wm_lines_open(wm_lines *lines)
{
    /* A plain open would wait for ever on a pipe that nothing writes to. */
    lines->descriptor = open(lines->path, O_RDONLY | O_NONBLOCK);
    if (lines->descriptor < 0)
        wm_lines_refuse(lines, "%s", strerror(errno));
    int ready = poll(&(struct pollfd){lines->descriptor, POLLIN, 0}, 1, WRITER_WAIT_MS);
    fcntl(lines->descriptor, F_SETFL, 0);

    lines->room = FIRST_ROOM;
    lines->buffer = wm_lines_resize(lines, NULL, lines->room + 1, 1);
    refill(lines);
    if (!lines->filled)
        wm_lines_refuse(lines, ready ? "the file is empty" : "nothing writes to this pipe");
    refuse_other_contents(lines);
    bool returns_only = !memchr(lines->buffer, '\n', lines->filled - 1) &&
                        memchr(lines->buffer, '\r', lines->filled - 1);
    lines->line_end = returns_only ? '\r' : '\n';
}

void wm_lines_close(wm_lines *lines)
{
    if (lines->descriptor >= 0)
        close(lines->descriptor);
    free(lines->buffer);
}

/* The bytes of the blank at `at`, or 0. A byte order mark counts, since `cat` leaves them inside
 * files, and so does the no-break space of text that was copied from a page. */
static inline size_t blank_bytes(const char *at)
{
    if (*at > ' ' && *at <= '~')
        return 0;
    if (*at == ' ' || (*at >= '\t' && *at <= '\r') || *at == DOS_END_MARK)
        return 1;
    return strncmp(at, "\xC2\xA0", 2) == 0 ? 2 : strncmp(at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static inline const char *past_blanks(const char *at)
{
    for (size_t bytes; (bytes = blank_bytes(at));)
        at += bytes;
    return at;
}

bool wm_lines_next(wm_lines *lines)
{
    if (lines->taken == lines->filled && !lines->exhausted)
        refill(lines);
    if (lines->taken >= lines->filled)
        return false;
    lines->number++;
    for (;; refill(lines)) {
        char *start = lines->buffer + lines->taken;
        size_t unread = lines->filled - lines->taken;
        char *end = memchr(start, lines->line_end, unread);
        size_t length = end ? (size_t)(end - start) : unread;
        if (memchr(start, '\0', length))
            wm_lines_refuse(lines, "this is not plain text (UTF-16 or an archive, perhaps)");
        if (end || lines->exhausted) {
            start[length] = '\0';
            lines->taken += length + 1;
            lines->at = past_blanks(start);
            return true;
        }
    }
}

void wm_lines_refuse_error_value(wm_lines *lines)
{
    wm_word first = {lines->at, strcspn(lines->at, " \t\r,;")};
    if (wm_word_among(first, "#N/A #VALUE! #REF! #DIV/0! #NAME? #NUM! #NULL!"))
        wm_lines_refuse(lines, "%.*s is a spreadsheet's error value", WM_WORD_SHOWN(first));
}

bool wm_lines_next_filled(wm_lines *lines)
{
    while (wm_lines_next(lines)) {
        if (!wm_lines_at_end(lines))
            return true;
        wm_lines_refuse_error_value(lines);
    }
    return false;
}

wm_word wm_lines_word(wm_lines *lines, char delimiter)
{
    const char *start = lines->at, *end = start, *at = start;
    for (bool quoted = false; *at && (quoted || *at != delimiter);) {
        /* A comment may touch a number, but a name such as C# keeps its mark. */
        if (*at == '#' && !quoted && (at != end || at == start || (at[-1] >= '0' && at[-1] <= '9')))
            break;
        size_t blank = blank_bytes(at);
        if (blank && !delimiter && !quoted)
            break;
        quoted ^= *at == '"';
        at += blank ? blank : 1;
        end = blank ? end : at;
    }
    lines->at = past_blanks(at + (*at && *at == delimiter));
    if (end - start >= 2 && *start == '"' && end[-1] == '"')
        start++, end--;
    return (wm_word){start, (size_t)(end - start)};
}

/* Reads a whole number that was saved as a float: pandas's 7.0, NumPy's 7.000e+00 or R's 1e+05.
 * Not 7.000, whose point may mark thousands, nor 1.23E+11, from which a spreadsheet cut digits. */
static bool read_float(wm_word word, uint64_t *value)
{
    char *end;
    double number = strtod(word.text, &end);
    size_t whole = strspn(word.text, "0123456789");
    size_t decimals = word.text[whole] == '.' ? strspn(word.text + whole + 1, "0123456789") : 0;
    const char *after = word.text + whole + (decimals ? decimals + 1 : 0);
    if (!whole || end != word.text + word.length || !(number < 0x1p53))
        return false;
    *value = (uint64_t)number;
    if ((double)*value != number || after == end)
        return (double)*value == number && decimals != 3;
    return (*after == 'e' || *after == 'E') &&
           (decimals ? strtol(after + 1, NULL, 10) <= (long)decimals : number < 1e11);
}

uint64_t wm_lines_value(wm_lines *lines, wm_word word, const char *what, uint64_t least,
                        uint64_t most)
{
    if (!word.length)
        wm_lines_refuse(lines, "%s is missing", what);
    uint64_t value = 0;
    bool bad = false;
    for (size_t i = 0; i < word.length && !bad; i++) {
        unsigned digit = (unsigned)(word.text[i] - '0');
        bad = digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
              __builtin_add_overflow(value, digit, &value);
    }
    if ((bad && !read_float(word, &value)) || value < least || value > most)
        wm_lines_refuse(lines,
                        "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%.*s\"",
                        what, least, most, WM_WORD_SHOWN(word));
    return value;
}

uint64_t wm_lines_number(wm_lines *lines, const char *what, uint64_t least, uint64_t most)
{
    return wm_lines_value(lines, wm_lines_word(lines, 0), what, least, most);
}

bool wm_word_among(wm_word word, const char *choices)
{
    for (size_t length; *choices; choices += length + (choices[length] == ' ')) {
        length = strcspn(choices, " ");
        if (length == word.length && strncasecmp(choices, word.text, length) == 0)
            return true;
    }
    return false;
}

bool wm_word_is_numeric(wm_word word)
{
    return word.length && strchr("0123456789+-.", *word.text);
}

bool wm_word_is_number(wm_word word)
{
    char *end;
    return wm_word_is_numeric(word) && (strtod(word.text, &end), end == word.text + word.length);
}
